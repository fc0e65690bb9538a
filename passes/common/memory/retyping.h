/* Gives a variable another type with the same bytes, so that every access keeps its meaning. */
#pragma once

#include "common/base/address.h"

/* The allocas, and the globals that are a thread's or a group's, if they hold arrays or vectors of
 * one kind of number. */
Values arrays_of_numbers(struct pass *);

Type innermost_element(Type); /* Of arrays; any other type is its own. */

/* False, with nothing changed, if the initializer holds more than numbers. */
bool retype_variable(struct pass *, Value variable, Type, const char *suffix);

/* An instruction, or a constant that no other GEP's replacement can destroy through its indices. */
bool is_plain_gep(struct pass *, Value);

/* Builds a GEP with the flags of an old one, in its place. It is a constant if it can be. */
void replace_gep(struct pass *, Value old, Type, Value variable, const Value *indices,
                 size_t count);
