/* What the parts of the lowering share.
 *
 * A scalar, a vector or a matrix is a scalar or a vector in the IR, with a matrix's lanes along its
 * rows. An object is a handle. Structs and arrays are never values: they stay in their places. */
#pragma once

#include "hlsl/lower/lower.h"
#include "model/layout.h"
#include "support/build.h"

#include <llvm-c/DebugInfo.h>

enum { SHARED_SPACE = 3, STATIC_SPACE = 10, BUFFER_SPACE = 11, CBUFFER_SPACE, PUSH_SPACE };

enum layout_use { FOR_CBUFFER, FOR_TBUFFER, FOR_STRUCTURED, FOR_BYTES, LAYOUT_USES };

/* Where the parts of a type lie in a buffer. */
struct placement {
    uint64_t size, alignment;
    uint64_t stride;                 /* Between an array's elements, or a matrix's rows. */
    uint64_t lane_stride;            /* Within a vector or a row. */
    const struct placement *element; /* Or the row. */
    struct slot_placement {
        uint64_t offset;
        const struct placement *placement;
    } *slots;
};

/* One range of registers, or one binding. */
struct descriptor {
    TypeRef type;
    const char *name;
    const struct variable *variable;
    uint32_t count, space, number, order;
    uint32_t offset; /* On Vulkan, from the first binding of its variable. */
    bool has_number, is_counter, is_counter_used;
    size_t first_use; /* From 1; or 0. */
    Value label;
    Values calls;
    struct descriptor *counter;
};
typedef VEC(struct descriptor *) Descriptors;

/* The resources in a global variable: one range, or a part for each slot or element. */
struct resource_tree {
    struct descriptor *descriptor;
    const struct resource_tree **parts;
};

struct place {
    enum place_kind {
        AT_VALUE,
        AT_MEMORY,
        AT_BUFFER,
        AT_ROWS /* Of a tbuffer in DXIL. */,
        AT_TEXEL,
        AT_STAGE,   /* Among a stage's vertices, or a patch or a stream itself. */
        AT_POINTER, /* Of inline SPIR-V. */
        AT_RAY_DATA,
        AT_RESOURCES
    } kind;
    TypeRef type;
    Value base;  /* The value, a pointer or a handle. */
    Value index; /* An offset in bytes among rows, or a texel's coordinates. */
    Value level;
    Value constant; /* What the memory holds, if that is known. */
    TypeRef holder; /* The object that has the texel. */
    const struct placement *placement;
    const struct resource_tree *resources; /* Else its objects lie with its numbers. */
    Value resource_index;                  /* Or which of a port's items it is. */
    const struct port *port; /* With the vertex as its index. Memory that has one writes through. */
    struct ray_step *ray_step;

    /* It may be only some lanes or bits of what lies there. */
    TypeRef whole;
    uint8_t lanes[MAX_LANES];
    Value varying_lane;
    const struct data_member *bit_field;

    uint32_t alignment; /* That is promised of a device address; 0 for that of each scalar. */
    bool is_private;    /* Only the current function can reach it. */
    bool is_constant;   /* Nothing writes to it. */
    bool is_temporary;  /* Nothing else refers to it. */
    bool is_precise;
    bool is_element; /* Of a structured buffer in DXIL, which no index may leave. */
};

/* A function is lowered once for each way in which its callers pass it places. */
struct version_of_function {
    const struct function *function;
    struct place *parameters; /* `this` comes first. AT_VALUE for one that is passed by value. */
    Value code;
    struct version_of_function *next;
    bool takes_note; /* See hit_endings.c. */
};

struct jump_targets {
    Block exit, next;
    Value selection;
};

/* What belongs to the function that is being built. */
struct activation {
    Value function;
    Block variables;
    struct map places;
    struct place result;
    const struct function *source;
    Value ending_note; /* Null unless the function may end a hit shader. */
    struct jump_targets targets;
    LLVMMetadataRef subprogram;
    const char *path;
};

struct lowering {
    struct session *s;
    struct arena *arena;
    struct pass *p;
    struct program *program;
    struct type_table *types;
    struct activation now;
    struct map memory_types, placements[LAYOUT_USES], handle_types, constants;
    struct map globals, initializers, trees, versions, refusals;
    struct map named_structs;                         /* By name and members. */
    struct map interface_types, interface_placements; /* By record. */
    struct map spirv_types, requirements, inline_variables;
    bool has_required_for_globals;
    Value initialize_once; /* Null unless a library has a constructor. */
    VEC(struct version_of_function *) queue;
    struct map ray_types;
    VEC(const struct stage_object *) stage_objects;
    Variables uninitialized;
    Descriptors descriptors, late_counters;
    struct heaps *heaps; /* Null until one is mentioned. */
    LLVMDIBuilderRef lines;
    Token at;
    size_t copies, parts, used_descriptors;
    size_t lowered_functions, lowered_variables; /* Of `queue` and `uninitialized`. */
    bool flattens_resources;
};

/* In module.c and code.c. */
PRINTF_LIKE(3)
void cannot(struct lowering *, Token, const char *pattern, ...); /* Once for each token. */
bool spend(struct lowering *, uint64_t leaves); /* False once too much is copied one by one. */
void locate(struct lowering *, Token);
void begin_function(struct lowering *, Value function, Token);
void return_no_value(struct lowering *);
void end_function(struct lowering *);
Block new_block(struct lowering *);
void enter_block(struct lowering *, Block);
void jump(struct lowering *, Block); /* What follows cannot be reached. */
void fall_into(struct lowering *, Block);
Value branch(struct lowering *, Value condition, Block if_true, Block if_false);
Value operate_with(struct lowering *, const char *name, Type result, const Value *, size_t count);
Value shuffled(struct lowering *, Value, const uint8_t *lanes, unsigned count);
Value joined(struct lowering *, const Value *parts, unsigned count); /* Which are alike. */
Value resized(struct lowering *, Value, unsigned lanes); /* Cut, or filled with zeros. */

struct counted_loop {
    Block body, exit;
    Value counter;
};
struct counted_loop begin_loop(struct lowering *); /* Its body runs at least once. */
void end_loop(struct lowering *, struct counted_loop, Value count);

/* In types.c, layouts.c and blocks.c. */
Type value_type_of(struct lowering *, TypeRef);
Type stored_type(struct lowering *, TypeRef);
Value constant_for(struct lowering *, TypeRef,
                   const Number *leaves); /* As it is stored; null gives zeros. */
Value constant_value(struct lowering *, TypeRef, const Number *leaves);
bool has_counter(struct lowering *, TypeRef object);
Type handle_type_for(struct lowering *, TypeRef object);
Type counter_type(struct lowering *);
Type spirv_type_for(struct lowering *, TypeRef); /* In inline_types.c. */
const struct placement *placement_for(struct lowering *, TypeRef, enum layout_use);
const char *layout_name(struct lowering *);
enum layout_use layout_use_of(TypeRef object);
Type type_in_buffer(struct lowering *, TypeRef, enum layout_use);
void describe_contents(struct lowering *, Value global, TypeRef, enum layout_use, const char *block,
                       bool is_repeated);
void list_member_names(struct lowering *, const struct descriptor *);
bool is_row_major(struct lowering *, TypeRef);

/* In places.c and copies.c. */
struct place value_place(TypeRef, Value);
Value new_local(struct lowering *, Type);
struct place new_temporary(struct lowering *, TypeRef);
struct place constant_place(struct lowering *, TypeRef, Value constant);
struct place slot_place(struct lowering *, struct place, const struct data_member *);
struct place member_place(struct lowering *, struct place, const struct data_member *);
struct place element_place(struct lowering *, struct place, Value index);
struct place lanes_place(struct lowering *, struct place, TypeRef, const uint8_t *lanes);
Value read_place(struct lowering *, struct place);
void write_place(struct lowering *, struct place, Value);
Value atomic_pointer(struct lowering *, struct place); /* Null if it has none. */
void copy_place(struct lowering *, struct place to, struct place from);
struct place copied(struct lowering *, struct place);
void convert_place(struct lowering *, struct place to,
                   struct place from); /* By slots, if they differ. */
struct place lower_list(struct lowering *, Expr);

/* In expressions.c, operators.c, calls.c and statements.c. */
Value lower_value(struct lowering *, Expr);
struct place lower_place(struct lowering *, Expr);
Value convert_value(struct lowering *, Value, TypeRef from, TypeRef to);
Value apply_binary(struct lowering *, unsigned operator, enum scalar, Value, Value);
Value apply_prefix(struct lowering *, unsigned operator, Value);
bool is_returned_in_memory(TypeRef);
struct place lower_call(struct lowering *, Expr);
struct place call_with_places(struct lowering *, const struct function *, struct place *arguments,
                              Token);
void lower_version(struct lowering *, const struct version_of_function *);
void lower_statement(struct lowering *, Statement);
void declare_local(struct lowering *, const struct variable *);

/* In variables.c, resources.c and bindings.c. */
struct place variable_place(struct lowering *, const struct variable *, Token);
void lower_initializer(struct lowering *, const struct variable *);
void queue_effectful_initializers(struct lowering *);
void call_initializers(struct lowering *, Value entry);
void plant_resource_trees(struct lowering *);
Value bind_descriptor(struct lowering *, struct descriptor *, Value index);
void use_counter(struct lowering *, struct descriptor *);
Value handle_in(struct lowering *, Value object); /* Without its counter. */
struct place contents_place(struct lowering *, TypeRef object, Value);
struct place buffer_place(struct lowering *, TypeRef object, Value, Value index, TypeRef,
                          const struct placement *);
struct place lower_element(struct lowering *, Expr);
Value lower_object(struct lowering *, Expr, bool uses_counter);
void assign_vulkan_bindings(struct lowering *);
void order_implicit_registers(struct lowering *);
Value read_texel(struct lowering *, const struct place *, Value offset, Value *status);
void write_texel(struct lowering *, const struct place *, Value);

/* In port_places.c, stage_objects.c and mesh_payloads.c. */
struct place shared_payload(struct lowering *, TypeRef, const char *name);
const struct port *port_of_slot(const struct port *, unsigned slot);
struct place port_element(struct lowering *, struct place, Value index);
bool pass_port(struct lowering *, const struct label *parameter, struct place given,
               struct place *passed);
Value read_port(struct lowering *, struct place);
void write_port(struct lowering *, struct place, Value);
struct place stage_object_place(struct lowering *, TypeRef, Value number);
Value stage_object_number(struct lowering *, const struct port *);
struct place control_point_place(struct lowering *, TypeRef patch, Value number, Value index);

/* In entry_points.c, built_ins.c and root_signatures.c. */
void lower_entry_point(struct lowering *, const struct function *, Value code);
void lower_export(struct lowering *, const struct function *);
Value read_built_in(struct lowering *, uint32_t built_in, TypeRef);
void lower_root_signature(struct lowering *, Value entry, const char *text, Token);
