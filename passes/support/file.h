#pragma once

#include "bridge/arena.h"

/* Replaces a file whole or not at all; "-" is standard output. Null on success, else a message. */
const char *write_file(struct arena *, const char *path, const void *bytes, size_t size);
