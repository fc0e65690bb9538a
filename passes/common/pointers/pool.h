/* Joins the constants that initializers point to, such as the strings of a table, into one. An
 * access through the table then needs no switch over all of them. */
#pragma once

#include "support/pass.h"

void pool_constants(struct pass *);
