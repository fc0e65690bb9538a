/* What Vulkan asks of ray operations, beyond model/ray_calls.h. */
#pragma once

#include "model/ray_calls.h"
#include "support/pass.h"

/* Whether SPV_NV_ray_tracing stands in for SPV_KHR_ray_tracing. */
bool has_older_rays(struct arena *, Module);

/* Whether a query's number goes anywhere but straight to its operations. */
bool is_chosen_query(Value allocation);

/* Null if Vulkan can do it, as for any other call. */
const char *vulkan_ray_problem(struct arena *, Value call);

/* Only a ray shader has one, and only one. */
void verify_shader_record(struct pass *, Value global);
