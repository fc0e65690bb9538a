/* What the lowering of an entry point's inputs and outputs shares. */
#pragma once

#include "hlsl/lower/lowering.h"
#include "model/source.h"
#include "model/stage_properties.h"

/* What a member inherits from the declarations around it. */
struct heritage {
    Token at;
    const char *semantic;
    unsigned *index;   /* Of the next row. */
    int64_t *location; /* Likewise, if one is given. */
    unsigned modifiers;
    const struct annotation *blend_index, *built_in;
    Annotations annotations; /* Of the innermost declaration. */
    unsigned stream;
    bool is_by_vertex; /* Or by control point, or by primitive. */
};

/* One list of a signature. */
struct side {
    struct lowering *l;
    enum stage stage;
    enum signature_point point;
    bool is_output;
    Elements elements;
    VEC(struct declared_element) declared;
    VEC(TypeRef) row_types;
    struct map repeats;        /* For a member of an array of structs, its next index. */
    struct side *patch;        /* Beside a domain shader's inputs. */
    bool is_in_patch_function; /* Which shares the elements that its hull shader has. */
    Value position;            /* The last SV_Position that was written whole. */
};

struct port_row {
    unsigned position, row;
};

/* Where the parts of a parameter's type lie in a signature. An array has the port of its items, so
 * a port's rows are those of each item in turn, counted through all the arrays around it. */
struct port {
    enum { PORT_NOTHING, PORT_ROWS, PORT_INDICES, PORT_THREAD_ID, PORT_BUILT_IN, PORT_ZERO } kind;
    struct port **members;
    struct side *side;
    struct heritage heritage;
    TypeRef type;    /* Of an item: a scalar, a vector or a matrix. */
    bool by_columns; /* The rows are a matrix's columns. */
    VEC(struct port_row) rows;
};

/* A patch or a stream, whose value is its position among these. */
struct stage_object {
    TypeRef type;
    const struct port *port;
    unsigned stream;
};

/* An entry point's lists, and what its parameters say of its stage. */
struct interface {
    struct lowering *l;
    enum stage stage;
    struct side inputs, outputs, patch_or_primitive;
    const struct label *primitive, *input_patch, *output_patch, *stream;
    const struct label *vertices, *primitives, *indices, *payload;
    unsigned streams;
    bool has_late_patch; /* The patch constant function has its InputPatch. */
    bool has_primitives_first;
};

/* In elements.c. */
struct heritage inherit_label(struct side *d, struct heritage h, const struct label *label);
const char *modern_semantic(const struct side *d, const char *name);
int declare_element(struct side *d, struct heritage h, struct declared_element e, TypeRef row);
TypeRef row_type_for(struct side *d, enum semantic semantic, TypeRef declared);
void add_rows(struct side *d, size_t position, unsigned *index, unsigned rows);
void declare_side(struct side *d, Value entry, const char *list);

/* In ports.c and port_places.c. */
struct port *declare_port(struct side *d, const struct label *, TypeRef, struct heritage);
unsigned lanes_in_row(const struct port *);
struct place port_place(struct lowering *, const struct port *, TypeRef);
void move_through(struct lowering *, const struct port *, struct place); /* All of it. */
struct place new_stage_object(struct lowering *, struct stage_object);

/* In signatures.c, stage_parameters.c, stage_attributes.c and mesh_payloads.c. */
void run_with_signature(struct interface *, const struct function *);
bool take_stage_parameter(struct interface *, const struct variable *, struct place *out);
void write_clip_planes(struct interface *, const struct annotation *);
void set_stage_properties(struct interface *, const struct function *, Value code);
struct place receive_mesh_payload(struct lowering *, const struct label *);

/* In built_ins.c. */
Value adjusted_by_flags(struct side *d, enum semantic semantic, Value value);
bool read_thread_id(struct side *d, struct place place, enum semantic semantic, Token at);
void move_built_in(struct side *d, struct place place, const struct annotation *annotation);
