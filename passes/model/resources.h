/* A module's resources: one record for each, however many calls bind it. */
#pragma once

#include "model/binding.h"
#include "model/operations.h"

struct resource {
    struct binding binding; /* An implicit one has been given its lower bound. */
    unsigned id;            /* Its position within its class; 0 in a heap. */
    unsigned usage;
    Values calls; /* In program order. */
};

struct resources {
    VEC(struct resource *) all; /* By class, then space, then lower bound. */
    struct map by_call;
};

enum register_rule {
    DIRECTX_REGISTERS, /* Each class has its own, and an array takes one for each element. */
    VULKAN_BINDINGS,   /* The classes share them, and an array takes one. */
};

/* The result lives in the arena of `faults`, and leaves out the calls that are at fault. */
struct resources find_resources(struct faults *, Module, enum register_rule);

/* The resource with this binding, wherever an implicit one has been put; or null. */
struct resource *resource_with(const struct resources *, const struct binding *);

/* How the handle that a call makes is used, through any `select` and `phi`. */
unsigned usage_of(struct arena *, Value binding);

/* For a `handlefromheap`, or for the binding that it has become. Else NO_HEAP. */
enum heap heap_indexed_by(Value call);

uint32_t upper_bound(const struct binding *); /* Inclusive. */
/* Tells whether there were any. */
bool assign_implicit_bindings(struct faults *, struct resources *, enum register_rule);

/* Code needs a register to mean one resource within a function; a table of them, in the module. */
enum overlap_scope { WITHIN_A_FUNCTION, ACROSS_THE_MODULE };

void check_overlaps(struct faults *, const struct resources *, enum overlap_scope);

/* Of a structured buffer's element, or of all of a cbuffer. */
uint64_t contents_size(struct arena *, Module, const struct handle_type *);
