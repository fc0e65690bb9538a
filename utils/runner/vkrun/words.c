#include "words.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WORD = 4096 };

static const char *const NAMES[] = {"buffer", "image", "sampler", "bottom level", "top level"};

char *optional_word(void)
{
    char word[MAX_WORD];
    if (scanf("%4095s", word) != 1)
        return NULL;
    size_t size = strlen(word) + 1;
    return memcpy(allocate(size, 1), word, size);
}

char *next_word(void)
{
    char *word = optional_word();
    if (!word)
        die("the job ends early");
    return word;
}

static uint32_t as_number(const char *word)
{
    char *end;
    unsigned long long number = strtoull(word, &end, 10);
    if (*end || number > UINT32_MAX)
        die("expected a number in the job, not %s", word);
    return number;
}

uint32_t next_number(void)
{
    return as_number(next_word());
}

uint32_t next_number_or(uint32_t none)
{
    const char *word = next_word();
    return strcmp(word, "-") != 0 ? as_number(word) : none;
}

uint32_t next_positive(void)
{
    uint32_t number = next_number();
    if (!number)
        die("a size or a count in the job is 0");
    return number;
}

float next_float(void)
{
    char *word = next_word(), *end;
    float number = strtof(word, &end);
    if (*end)
        die("expected a number in the job, not %s", word);
    return number;
}

uint32_t claim_slot(uint32_t *count, uint32_t limit)
{
    if (*count == limit)
        die("the job is too large");
    return (*count)++;
}

Object *new_object(Job *job, ObjectKind kind)
{
    Object *object = &job->objects[claim_slot(&job->object_count, MAX_OBJECTS)];
    object->kind = kind;
    return object;
}

Object *next_object(Job *job, ObjectKind kind, VkImageUsageFlags usage)
{
    uint32_t number = next_number();
    if (number >= job->object_count || job->objects[number].kind != kind)
        die("there is no %s %u", NAMES[kind], number);
    job->objects[number].shape.usage |= usage;
    return &job->objects[number];
}

Object *last_object(Job *job, ObjectKind kind)
{
    if (!job->object_count || job->objects[job->object_count - 1].kind != kind)
        die("the last object is no %s", NAMES[kind]);
    return &job->objects[job->object_count - 1];
}
