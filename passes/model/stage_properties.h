/* What the attributes of a geometry, hull, domain or mesh shader say. See docs/stages.md. */
#pragma once

#include "model/stages.h"
#include "support/pass.h"

#define INPUT_PRIMITIVE_ATTRIBUTE "hlsl.inputprimitive"
#define TOPOLOGY_ATTRIBUTE "hlsl.outputtopology"
#define MOST_VERTICES_ATTRIBUTE "hlsl.maxvertexcount"
#define MOST_PRIMITIVES_ATTRIBUTE "hlsl.maxprimitivecount"
#define INSTANCES_ATTRIBUTE "hlsl.instance"
#define STREAMS_ATTRIBUTE "hlsl.streams"
#define DOMAIN_ATTRIBUTE "hlsl.domain"
#define PARTITIONING_ATTRIBUTE "hlsl.partitioning"
#define INPUT_POINTS_ATTRIBUTE "hlsl.inputcontrolpoints"
#define OUTPUT_POINTS_ATTRIBUTE "hlsl.outputcontrolpoints"
#define MOST_FACTOR_ATTRIBUTE "hlsl.maxtessfactor"

enum { MAX_STREAMS = 4, MAX_CONTROL_POINTS = 32, MAX_TESS_FACTOR = 64 };

/* The numbers of these four are DXIL's. */
enum input_primitive {
    NO_PRIMITIVE,
    POINT_PRIMITIVE,
    LINE_PRIMITIVE,
    TRIANGLE_PRIMITIVE,
    ADJACENT_LINE_PRIMITIVE = 6,
    ADJACENT_TRIANGLE_PRIMITIVE,
    PATCH_PRIMITIVE, /* DXIL adds 1 for each control point after the first. */
};

/* As a tessellator's. DXIL numbers those of streams and of meshes in other ways. */
enum topology {
    NO_TOPOLOGY,
    POINT_TOPOLOGY,
    LINE_TOPOLOGY,
    CLOCKWISE_TOPOLOGY,
    COUNTERCLOCKWISE_TOPOLOGY,
    TRIANGLE_TOPOLOGY, /* Of a stream or a mesh. */
};

enum patch_domain { NO_DOMAIN, ISOLINE_DOMAIN, TRIANGLE_DOMAIN, QUAD_DOMAIN };

enum partitioning {
    NO_PARTITIONING,
    INTEGER_PARTITIONING,
    POWER_OF_2_PARTITIONING,
    ODD_PARTITIONING,
    EVEN_PARTITIONING,
};

/* What does not apply to the stage is 0. */
struct stage_properties {
    enum input_primitive primitive;
    enum topology topology;
    enum patch_domain domain;
    enum partitioning partitioning;
    unsigned input_vertices; /* Of the primitive or the patch. */
    unsigned output_points;  /* Of a hull shader. */
    unsigned most_vertices, most_primitives;
    unsigned instances, streams;
    float most_factor;
    Value patch_function;
};

/* Of an entry point, or of a patch constant function's. An attribute that is missing or malformed
 * is a fault. */
struct stage_properties stage_properties(struct faults *, Value function);

/* The same, but it gives the first fault; or null. */
const char *read_stage_properties(struct arena *, Value function, struct stage_properties *out);

enum partitioning partitioning_named(const char *);   /* In any case. */
unsigned vertices_of_primitive(enum input_primitive); /* 0 for a patch. */
unsigned vertices_of_topology(enum topology);         /* In one primitive. */
unsigned edge_factors(enum patch_domain);
unsigned inside_factors(enum patch_domain);

bool names_payload(Value call); /* Whether it is a `mesh.dispatch` or a `mesh.payload`. */

/* The variable that such a call in an entry point names; or null. */
Value payload_of(Value function);
