/* Takes the words of a job from standard input. A bad one ends the process. */
#pragma once

#include "job.h"

/* Null at the end of the job. */
char *optional_word(void);
char *next_word(void);
uint32_t next_number(void);
/* A number, or `none` for a dash. */
uint32_t next_number_or(uint32_t none);
uint32_t next_positive(void);
float next_float(void);

/* The index of one more item in an array that has room for `limit`. */
uint32_t claim_slot(uint32_t *count, uint32_t limit);
Object *new_object(Job *job, ObjectKind kind);
/* The object that the next word numbers. An image gains `usage`. */
Object *next_object(Job *job, ObjectKind kind, VkImageUsageFlags usage);
Object *last_object(Job *job, ObjectKind kind);
