/* What the kernels may call. Each runs in 16 threads, and owns 16 words of each buffer. */
#pragma once

#include <stddef.h>
#include <stdint.h>

size_t get_global_id(unsigned axis);
size_t get_local_id(unsigned axis);
size_t get_group_id(unsigned axis);
size_t get_local_size(unsigned axis);
__attribute__((convergent)) void barrier(unsigned flags);

enum { OWN_WORDS = 16 };
#define OWN(buffer) ((buffer) + get_global_id(0) * OWN_WORDS * 4 / sizeof *(buffer))
