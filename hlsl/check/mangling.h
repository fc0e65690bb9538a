/* The names by which DXC's libraries know functions, resources and types. */
#pragma once

#include "hlsl/check/program.h"

const char *mangled_function(struct arena *, const struct function *);
const char *mangled_variable(struct arena *, const struct variable *);

/* As C++ spells it, such as "Box<vector<unsigned int, 2> >". */
const char *cxx_spelling(struct arena *, TypeRef);
