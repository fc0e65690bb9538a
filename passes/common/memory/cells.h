/* Serves a load or store of any scalar or vector from memory that has cells of one type only. */
#pragma once

#include "common/base/address.h"

struct cells {
    Type type;
    /* Both are given the address of a whole cell, and do `count` cells from there on. */
    void (*read)(struct pass *, const struct cells *, struct address, unsigned count, Value *out);
    void (*write)(struct pass *, const struct cells *, struct address, unsigned count,
                  const Value *);
    const void *memory; /* For the functions. */
    bool is_unaligned;  /* A cell may start at any byte. */
    /* If not null, it replaces part of a cell, keeping the bits of `kept`, without a race. */
    void (*merge)(struct pass *, const struct cells *, struct address, Value kept, Value bits);
};

uint32_t cell_size(const struct cells *);

/* The size of the largest cells that an access covers exactly. */
uint32_t access_grain(struct pass *, const struct address *, Type accessed);

Value read_cells(struct pass *, const struct cells *, struct address, Type);

/* Writes part of a cell by `merge`, or else by reading it first, which races if it is shared. */
void write_cells(struct pass *, const struct cells *, struct address, Value);

/* Does a load or a store with those two, and returns what replaces it. */
Value access_cells(struct pass *, const struct cells *, struct address, Value access);

/* A copy of an atomic that goes through `pointer`, and exchanges a float as an integer. */
Value retarget_atomic(struct pass *, Value atomic, Value pointer);

/* Gives an instruction another pointer, and erases the GEPs that only it used. */
void set_pointer(Value user, unsigned position, Value pointer);

bool is_own_variable(struct pass *, Value root); /* Each thread has its own. */

/* The same address in a buffer, from a `getpointer` of element 0. */
struct address from_first_element(struct pass *, struct address, int64_t stride);

/* Null if a resource can take this load, store or atomic; else the reason. */
const char *resource_access_problem(struct pass *, Value access, Value handle);

/* Every load, store and atomic that goes through a `getpointer`, in program order. */
Values resource_accesses(struct pass *);

/* What DXIL's load intrinsics return: the value, and whether the memory was mapped. */
Type with_status(struct pass *, Type);
