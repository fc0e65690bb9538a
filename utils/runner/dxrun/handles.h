#pragma once

#include "step.h"

typedef struct {
    const Range *range; /* What the shader declares. */
    const View *view;   /* What the job binds there. */
} Resource;

/* What the handle in the first argument stands for. Making a bad handle is harmless; this, its use,
 * is what stops. */
Resource use_handle(const Step *step);
Resource use_handle_in(const Step *step, unsigned index);
Resource use_handle_to_write(const Step *step);
bool is_texture(const Range *range);
