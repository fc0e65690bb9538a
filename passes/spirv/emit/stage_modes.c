/* The execution modes of geometry, hull, domain and mesh shaders. */
#include "spirv/emit/interface.h"

void add_mode_with(struct emitter *e, SpvExecutionMode mode, uint32_t operand)
{
    spv_put(e->module, &e->module->sections[MODES], SpvOpExecutionMode,
            WORDS(e->function_id, mode, operand));
}

static void add_geometry_modes(struct emitter *e, const struct stage_properties *properties)
{
    static const SpvExecutionMode inputs[] = {
        [POINT_PRIMITIVE] = SpvExecutionModeInputPoints,
        [LINE_PRIMITIVE] = SpvExecutionModeInputLines,
        [TRIANGLE_PRIMITIVE] = SpvExecutionModeTriangles,
        [ADJACENT_LINE_PRIMITIVE] = SpvExecutionModeInputLinesAdjacency,
        [ADJACENT_TRIANGLE_PRIMITIVE] = SpvExecutionModeInputTrianglesAdjacency};
    static const SpvExecutionMode outputs[] = {[POINT_TOPOLOGY] = SpvExecutionModeOutputPoints,
                                               [LINE_TOPOLOGY] = SpvExecutionModeOutputLineStrip,
                                               [TRIANGLE_TOPOLOGY] =
                                                   SpvExecutionModeOutputTriangleStrip};
    add_mode_with(e, SpvExecutionModeOutputVertices, MAX(properties->most_vertices, 1));
    add_mode_with(e, SpvExecutionModeInvocations, properties->instances);
    add_mode(e, inputs[properties->primitive]);
    add_mode(e, outputs[properties->topology]);
}

static void add_domain(struct emitter *e, const struct stage_properties *properties)
{
    static const SpvExecutionMode domains[] = {[ISOLINE_DOMAIN] = SpvExecutionModeIsolines,
                                               [TRIANGLE_DOMAIN] = SpvExecutionModeTriangles,
                                               [QUAD_DOMAIN] = SpvExecutionModeQuads};
    if (properties->domain)
        add_mode(e, domains[properties->domain]);
}

/* The domain shader may give the modes that are left out. A patch without control points still
 * needs a thread for its constants. */
static void add_hull_modes(struct emitter *e, const struct stage_properties *properties)
{
    static const SpvExecutionMode spacings[] = {
        [INTEGER_PARTITIONING] = SpvExecutionModeSpacingEqual,
        [ODD_PARTITIONING] = SpvExecutionModeSpacingFractionalOdd,
        [EVEN_PARTITIONING] = SpvExecutionModeSpacingFractionalEven};
    static const SpvExecutionMode outputs[] = {[POINT_TOPOLOGY] = SpvExecutionModePointMode,
                                               [CLOCKWISE_TOPOLOGY] = SpvExecutionModeVertexOrderCw,
                                               [COUNTERCLOCKWISE_TOPOLOGY] =
                                                   SpvExecutionModeVertexOrderCcw};
    add_domain(e, properties);
    if (properties->partitioning)
        add_mode(e, spacings[properties->partitioning]);
    if (properties->topology && properties->topology != LINE_TOPOLOGY)
        add_mode(e, outputs[properties->topology]);
    add_mode_with(e, SpvExecutionModeOutputVertices, MAX(properties->output_points, 1));
}

static void add_mesh_modes(struct emitter *e, const struct stage_properties *properties)
{
    static const SpvExecutionMode outputs[] = {[POINT_TOPOLOGY] = SpvExecutionModeOutputPoints,
                                               [LINE_TOPOLOGY] = SpvExecutionModeOutputLinesEXT,
                                               [TRIANGLE_TOPOLOGY] =
                                                   SpvExecutionModeOutputTrianglesEXT};
    add_mode(e, outputs[properties->topology]);
    add_mode_with(e, SpvExecutionModeOutputVertices, MAX(properties->most_vertices, 1));
    add_mode_with(e, SpvExecutionModeOutputPrimitivesEXT, MAX(properties->most_primitives, 1));
}

void add_stage_modes(struct emitter *e)
{
    static void (*const adders[STAGE_COUNT])(struct emitter *, const struct stage_properties *) = {
        [STAGE_GEOMETRY] = add_geometry_modes,
        [STAGE_HULL] = add_hull_modes,
        [STAGE_DOMAIN] = add_domain,
        [STAGE_MESH] = add_mesh_modes};
    if (adders[stage_of(e->function)])
        adders[stage_of(e->function)](e, &e->stage->properties);
}
