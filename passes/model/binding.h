/* The calls that make handles: `resource.handlefrombinding` and its implicit twin. */
#pragma once

#include "model/handle_type.h"
#include "support/fault.h"
#include "support/map.h"

/* The operands that the two have in the same place. */
enum { BINDING_SIZE = 2, BINDING_INDEX, BINDING_NAME };

#define UNBOUNDED UINT32_MAX

struct binding {
    Type handle;
    struct handle_type type;
    const char *name;
    uint32_t space, lower_bound, size;
    bool is_implicit;
    bool is_unbound; /* Left to a linker. Its lower bound is -1, and so is its space if any will do.
                      */
    uint32_t order;  /* Of declaration, among implicit or unbound ones. */
    enum heap heap;
    Value
        label; /* Of one that is unbound or in a heap: its name tells it from those in its place. */
};

#define BINDING_PREFIX "resource.handlefrom"

bool is_binding(Value);
Values binding_calls(struct arena *, Module); /* In no particular order. */
bool has_constant_range(Value binding);
bool binds_an_array(Value binding);

/* Whether it names registers, which no other resource may have. */
bool claims_registers(const struct binding *);

/* True also of a handle that does not come straight from a binding. */
bool may_be_coherent(Value handle);

/* Whether two calls bind the same resource, at any index. */
bool same_resource(Value binding, Value other);

/* Reports whatever is wrong with the call. False if that leaves the resource unknown. */
bool read_binding(struct faults *, Value call, struct binding *out);

/* On the global that is a resource's name: the true name, where the global must hold another. */
#define NAME_METADATA "shader.name"

/* Null if the name is not a constant string. */
const char *resource_name(struct arena *, Value name);
const char *binding_name(struct arena *, Value binding);

/* The resource's name in quotes, or its register if it has none. */
const char *binding_label(struct arena *, const struct binding *);
const char *handle_label(struct arena *, Value handle);

/* Every value computed from a `resource.nonuniformindex`. */
struct map marked_non_uniform(struct arena *, Module);
