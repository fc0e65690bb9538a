#pragma once

#include "model/resources.h"
#include "support/build.h"

/* Adds a word to the section of a resource's name, where the resource model reads it. */
void add_keyword(struct pass *, const struct resource *, const char *word);

/* Makes a global the resource's name, with the keywords and the contents of the old one. */
void set_resource_name(const struct resource *, Value name);
