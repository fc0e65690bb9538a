/* The part of `dxil-verify` about the properties of geometry, hull, domain, mesh and amplification
 * shaders, and how much they may put out. */
#include "dxil/verify.h"

enum {
    MAX_GEOMETRY_VERTICES = 1024,
    MAX_GEOMETRY_SCALARS = 1024,
    MAX_INSTANCES = 32,
    MAX_MESH_ITEMS = 256,
    MAX_MESH_BYTES = 32 * 1024,
    MAX_MESH_AND_PAYLOAD_BYTES = 47 * 1024,
    MAX_PAYLOAD_BYTES = 16 * 1024,
};

static uint64_t scalars_in(PackedElements elements)
{
    uint64_t count = 0;
    EACH (packed, elements)
        count += (uint64_t)packed->element.rows * packed->element.lanes;
    return count;
}

static void verify_count(struct pass *p, const struct entry_point *entry, const char *what,
                         uint64_t count, unsigned least, unsigned most)
{
    if (count < least || count > most)
        report(p, entry->function, "it has %llu %s, but DXIL allows %u to %u",
               (unsigned long long)count, what, least, most);
}

static void verify_geometry(struct pass *p, const struct entry_point *entry)
{
    const struct stage_properties *s = &entry->properties;
    if (!s->topology || !entry->stream_mask || entry->stream_mask >> MAX_STREAMS)
        report(p, entry->function, "a geometry shader needs output streams with a topology");
    verify_count(p, entry, "input vertices", s->input_vertices, s->primitive != NO_PRIMITIVE,
                 MAX_CONTROL_POINTS);
    verify_count(p, entry, "instances", s->instances, 1, MAX_INSTANCES);
    if (s->most_vertices > MAX_GEOMETRY_VERTICES)
        verify_count(p, entry, "output vertices", s->most_vertices, 0, MAX_GEOMETRY_VERTICES);
    else
        verify_count(p, entry, "scalars in all its output vertices",
                     s->most_vertices * scalars_in(entry->sides[OUTPUT_SIDE]), 0,
                     MAX_GEOMETRY_SCALARS);
    EACH (output, entry->sides[OUTPUT_SIDE])
        if (output->element.stream && s->topology != POINT_TOPOLOGY)
            report_once(p, entry->function, "with several streams, all must have points");
}

static void verify_factors(struct pass *p, const struct entry_point *entry, enum semantic semantic,
                           unsigned wanted)
{
    const char *name = system_value(semantic)->name;
    PackedElements constants = entry->sides[PATCH_OR_PRIMITIVE_SIDE];
    if (wanted && entry->stage == STAGE_HULL && !has_semantic(constants, semantic, semantic))
        report(p, entry->function, "its patch constants must include %s", name);
    EACH (packed, constants) {
        const struct element *e = &packed->element;
        if (e->semantic == semantic && e->index)
            report(p, entry->function, "%s cannot have an index; make it one array", name);
        else if (e->semantic == semantic && (e->rows != wanted || e->lanes != 1))
            report(p, entry->function, "its domain has %u of %s, but the signature has %u", wanted,
                   name, e->rows * e->lanes);
    }
}

static void verify_patch(struct pass *p, const struct entry_point *entry)
{
    const struct stage_properties *s = &entry->properties;
    verify_count(p, entry, "input control points", s->input_vertices, 0, MAX_CONTROL_POINTS);
    if (!s->domain) {
        report(p, entry->function, "a %s shader needs a domain", stage_name(entry->stage));
        return;
    }
    verify_factors(p, entry, SV_TESS_FACTOR, edge_factors(s->domain));
    verify_factors(p, entry, SV_INSIDE_TESS_FACTOR, inside_factors(s->domain));
}

static void verify_hull(struct pass *p, const struct entry_point *entry)
{
    const struct stage_properties *s = &entry->properties;
    verify_patch(p, entry);
    verify_count(p, entry, "output control points", s->output_points, 1, MAX_CONTROL_POINTS);
    if (!s->input_vertices && entry->sides[INPUT_SIDE].count)
        report(p, entry->function, "without input control points it can have no inputs");
    if (!s->topology || !s->partitioning || !s->patch_function ||
        LLVMIsDeclaration(s->patch_function))
        report(p, entry->function,
               "a hull shader needs a topology, a partitioning and a patch constant function");
    if (!(s->most_factor >= 1 && s->most_factor <= MAX_TESS_FACTOR))
        report(p, entry->function, "its greatest tessellation factor must be from 1 to %d",
               MAX_TESS_FACTOR);
    if (s->topology > POINT_TOPOLOGY &&
        (s->topology == LINE_TOPOLOGY) != (s->domain == ISOLINE_DOMAIN))
        report(p, entry->function,
               "its topology does not suit its domain: isolines give lines, and the others "
               "triangles");
}

static void verify_payload(struct pass *p, const struct entry_point *entry)
{
    /* The validator compares what is dispatched with the size of a pointer. */
    unsigned least = entry->stage == STAGE_AMPLIFICATION ? 4 : 0;
    verify_count(p, entry, "bytes in its payload", entry->payload_bytes, least, MAX_PAYLOAD_BYTES);
}

static unsigned mesh_rows(const struct entry_point *entry)
{
    return rows_spanned(entry->sides[OUTPUT_SIDE], 0) +
           rows_spanned(entry->sides[PATCH_OR_PRIMITIVE_SIDE], 0);
}

static void verify_mesh(struct pass *p, const struct entry_point *entry)
{
    const struct stage_properties *s = &entry->properties;
    uint64_t bytes =
        4 * (ROUND_UP((uint64_t)s->most_vertices, 32) * scalars_in(entry->sides[OUTPUT_SIDE]) +
             ROUND_UP((uint64_t)s->most_primitives, 32) *
                 scalars_in(entry->sides[PATCH_OR_PRIMITIVE_SIDE]));
    verify_count(p, entry, "vertices", s->most_vertices, 0, MAX_MESH_ITEMS);
    verify_count(p, entry, "primitives", s->most_primitives, 0, MAX_MESH_ITEMS);
    verify_count(p, entry, "registers for a vertex and a primitive", mesh_rows(entry), 0,
                 SIGNATURE_ROWS);
    verify_payload(p, entry);
    if (bytes > MAX_MESH_BYTES)
        verify_count(p, entry, "bytes of output", bytes, 0, MAX_MESH_BYTES);
    else if (entry->payload_bytes <= MAX_PAYLOAD_BYTES)
        verify_count(p, entry, "bytes of output and payload", bytes + entry->payload_bytes, 0,
                     MAX_MESH_AND_PAYLOAD_BYTES);
}

void verify_stage_properties(struct pass *p, const struct entry_point *entry)
{
    static void (*const rules[STAGE_COUNT])(struct pass *, const struct entry_point *) = {
        [STAGE_GEOMETRY] = verify_geometry,
        [STAGE_HULL] = verify_hull,
        [STAGE_DOMAIN] = verify_patch,
        [STAGE_MESH] = verify_mesh,
        [STAGE_AMPLIFICATION] = verify_payload};
    if (entry->stage >= STAGE_COUNT || !rules[entry->stage])
        return;
    if (entry->has_state)
        rules[entry->stage](p, entry);
    else
        report(p, entry->function, "it lacks the attributes of a %s shader",
               stage_name(entry->stage));
}
