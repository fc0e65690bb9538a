/* The operations that read or write a lane of a signature's element. */
#pragma once

#include "dxil/program/dx_ops.h"
#include "dxil/program/program.h"

struct element_access {
    enum side side;
    const struct packed_element *packed; /* Null if the call names none. */
    Value row, column;
    Value vertex; /* Or control point, or primitive. Null if the operation takes none. */
    bool stores;
};

/* False for any other operation. */
bool read_element_access(const struct entry_point *, const struct dx_op *, Value call,
                         struct element_access *out);

/* Null if the element has that row and column, else what is wrong with the call. */
const char *element_access_problem(const struct element_access *);
