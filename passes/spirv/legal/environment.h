/* What a module may use of SPIR-V: the version that its triple names, and its extensions. */
#pragma once

#include "support/ir.h"

unsigned spirv_minor_version(Module);

/* Whether `!shader.extensions` lists it by name. */
bool names_extension(struct arena *, Module, const char *);

/* Without that list, all are allowed. In it, "KHR" stands for all of Khronos's. */
bool allows_extension(struct arena *, Module, const char *);

/* Whether a discarded thread goes on as a helper, which before Vulkan 1.3 must be asked for. */
bool discards_by_demotion(struct arena *, Module);

/* Whether SPV_NV_mesh_shader stands in for SPV_EXT_mesh_shader, which needs SPIR-V 1.4. */
bool has_older_meshes(struct arena *, Module);

/* Whether the device must store 16 bits anyway: a structured buffer has such a number, or the
 * extension is named. */
bool has_16_bit_storage(struct arena *, Module);
