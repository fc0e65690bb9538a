/* A resource as DXIL describes it, in metadata, in `annotateHandle` and in the container. */
#pragma once

#include "model/resources.h"

struct record {
    const char *name;
    enum resource_class class;
    enum resource_kind kind;
    uint32_t id, space, lower_bound, size;
    enum component_type component; /* As stored: 64 bits are two words. */
    unsigned lanes;
    uint32_t bytes;   /* The stride, or a cbuffer's size. */
    unsigned variant; /* As in `struct handle_type`. */
    bool is_rov, is_coherent, has_counter, has_atomic_64, is_in_heap, is_unbound;
    Type contents; /* Null if it was read from metadata. */
    Value symbol;  /* Null unless it was. */
};

typedef VEC(struct record) Records;

/* The positions in a record's metadata. */
enum {
    RECORD_ID,
    RECORD_SYMBOL,
    RECORD_NAME,
    RECORD_SPACE,
    RECORD_LOWER_BOUND,
    RECORD_SIZE,
    RECORD_REST
};
enum { TAG_COMPONENT, TAG_STRIDE, TAG_FEEDBACK, TAG_ATOMIC_64 };

struct record record_of(struct arena *, Module, const struct resource *);
Records records_of(struct arena *, Module, const struct resources *); /* A heap has none. */
uint32_t last_register(const struct record *);

/* What a handle's index is for the first element: its register, or 0 if it is unbound. */
uint32_t first_index(const struct record *);
const char *record_label(struct arena *, const struct record *);

/* The two words of `dx.types.ResourceProperties`. */
void encode_properties(const struct record *, uint32_t words[2]);

/* What its annotation says of a handle from a heap. False for any other handle. */
bool read_heap_record(Value handle, struct record *out);

/* The position of a class in the container and in the table: cbuffers, samplers, SRVs, UAVs. */
enum resource_class class_in_binding_order(unsigned position);

/* The table that `dxc -Fc` prints. */
const char *binding_table(struct arena *, Records);
