/* A pointer as a root plus a constant plus scaled indices, whichever GEPs spell it. */
#pragma once

#include "support/build.h"

/* On an `inttoptr` that runs only if its number is an address, though it may never be one. */
#define SPECULATED_METADATA "shader.speculated"

struct term {
    Value index;
    int64_t scale;
};

struct address {
    Value root;
    int64_t offset;
    VEC(struct term) terms;
};

/* The pointer that a GEP or an address space cast starts from; else null. */
Value derived_from(Value pointer);
Value root_of(Value pointer);
bool is_variable(Value root);   /* An alloca or a global. */
Type variable_type(Value root); /* What such a one holds; else null. */
bool is_resource_pointer(Value root);
bool is_in_block(Value pointer); /* In a resource or in the push constants. */

/* Whether it is a pointer, but no device address, which is a number to Vulkan itself. */
bool is_logical_pointer(struct pass *, Type);

/* The bytes from the start of a resource to one of its `getpointer`s, if they can be told. */
bool has_element_offset(struct pass *, Value root);
Value offset_of_element(struct pass *, Value root, Type integer);

/* Takes the steps of a GEP from a number, in the whole width of that. */
Value add_gep_offset(struct pass *, Value number, Value gep);

struct address address_of(struct pass *, Value pointer);
bool same_address(struct address, struct address);
struct address advanced(struct address, int64_t bytes);
struct address with_term(struct pass *, struct address, Value index, int64_t scale);

/* The same address, with the sums and the constant factors in its indices taken apart. */
struct address peeled(struct pass *, struct address);

/* The largest power of two, up to 2^30, known to divide the distance from the root. */
uint32_t address_factor(struct pass *, const struct address *);
uint32_t power_of_two_in(uint64_t);

/* The distance from the root as an i32, in a power of two that must divide it. */
Value distance_in(struct pass *, const struct address *, uint32_t unit);

/* Rounds down to a power of two, and sets `rest` to the remainder in units of `rest_unit`. */
struct address round_down(struct pass *, const struct address *, uint32_t unit, Value *rest,
                          uint32_t rest_unit);

/* Takes whole steps of `stride` bytes off the address, and gives their number, without a root. */
struct address take_steps(struct pass *, struct address *, int64_t stride);
bool steps_by(const struct address *, int64_t stride); /* Whether each of its indices does. */

/* Everything but GEPs and casts that uses a pointer derived from `root`. */
Values final_users(struct arena *, Value root);

/* Erases an access, and the address computation that only it used. */
void replace_access(Value access, Value replacement);
