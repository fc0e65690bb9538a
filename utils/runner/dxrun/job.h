/* What the command line asks for: a shader, a dispatch, and the memory behind each register. */
#pragma once

#include "support.h"

/* In DXIL's numbers, which are also places in REGISTER_LETTERS. */
enum register_class { CLASS_SRV, CLASS_UAV, CLASS_CBUFFER, CLASS_SAMPLER };
#define REGISTER_LETTERS "tubs"

enum number_kind { NUMBER_UINT, NUMBER_SINT, NUMBER_FLOAT, NUMBER_UNORM };

typedef struct {
    enum number_kind kind;
    uint32_t width;
    uint32_t channels; /* 0 for a raw, structured or constant buffer. */
} Format;

typedef struct {
    uint32_t extent[3]; /* 0 for a buffer. */
    uint32_t slices, levels, samples;
} Shape;

/* These are numbered as in Vulkan. */
enum address_mode {
    ADDRESS_REPEAT,
    ADDRESS_MIRROR,
    ADDRESS_CLAMP,
    ADDRESS_BORDER,
    ADDRESS_MIRROR_ONCE
};

typedef struct {
    bool minifies_linearly, magnifies_linearly, blends_levels;
    enum address_mode address;
    unsigned comparison; /* A bit each for less, equal and greater. */
    double min_level, max_level, bias;
} Sampler;

typedef struct {
    const char *path;
    Blob data;
} File;

typedef struct {
    enum register_class class;
    uint32_t space, number;
    bool is_in_heap; /* Then the number is its index there. */
    File contents, counter;
    Format format;
    Shape shape;
    Sampler sampler;
} View;

typedef struct {
    const char *shader;
    uint32_t groups[3];
    uint32_t wave_size;
    uint32_t step_limit;
    View *views;
    size_t view_count;
} Job;

enum { MIN_WAVE_SIZE = 4, MAX_WAVE_SIZE = 128 };

bool is_wave_size(uint32_t lanes);
Job read_job(char **arguments);
void write_results(const Job *job);
