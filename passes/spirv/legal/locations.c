#include "spirv/legal/locations.h"

#include "model/source.h"

#include <string.h>

typedef VEC(const struct element *) Order;

static bool is_for_rasterizer(const struct element *element)
{
    return element->built_in == NO_BUILT_IN &&
           (element->semantic == SV_LAYER || element->semantic == SV_VIEWPORT);
}

bool never_arrives(const struct element *element)
{
    return is_for_rasterizer(element) &&
           (element->point == HULL_POINT_INPUT || element->point == GEOMETRY_VERTEX_INPUT);
}

/* From a hull to a domain shader, what is for the rasterizer is a plain number. */
SpvBuiltIn built_in_of(const struct element *element)
{
    if (element->built_in != NO_BUILT_IN)
        return element->built_in;
    if (is_for_rasterizer(element) &&
        (element->point == HULL_POINT_OUTPUT || element->point == DOMAIN_POINT_INPUT))
        return NO_BUILT_IN;
    return built_in_at(element->semantic, element->point);
}

bool has_location(const struct element *element)
{
    return built_in_of(element) == NO_BUILT_IN && element->semantic != SV_CULL_PRIMITIVE;
}

static void add_list(struct arena *arena, Order *order, Elements list, bool is_output)
{
    EACH (element, list)
        if (has_location(element) && point_row(element->point)->is_output == is_output)
            PUSH(arena, *order, element);
}

static const char *whole_semantic(struct arena *arena, const struct element *element)
{
    return element->index ? format(arena, "%s%u", element->name, element->index) : element->name;
}

/* Equal names keep their order. */
static void sort_by_name(struct arena *arena, Order order)
{
    for (size_t i = 1; i < order.count; i++) {
        const struct element *moved = order.at[i];
        const char *name = whole_semantic(arena, moved);
        size_t at = i;
        for (; at && strcmp(whole_semantic(arena, order.at[at - 1]), name) > 0; at--)
            order.at[at] = order.at[at - 1];
        order.at[at] = moved;
    }
}

static void place(struct arena *arena, struct map *locations, const struct element *element,
                  struct location location)
{
    struct location *kept = NEW(arena, struct location, 1);
    *kept = location;
    map_put(arena, locations, element, kept);
}

static void place_in_turn(struct arena *arena, struct map *locations, Order order)
{
    uint32_t next = 0;
    EACH (each, order) {
        const struct element *element = *each;
        uint32_t first = element->semantic == SV_TARGET ? element->index : next;
        place(arena, locations, element,
              (struct location){element->location < 0 ? first : (uint32_t)element->location, 0});
        next += locations_in(element);
    }
}

typedef VEC(uint32_t) Fillings; /* For each location, how many components are taken. */

static uint32_t components_in(const struct element *element)
{
    return MIN(element->lanes * (bits_of_element(element) == 64 ? 2 : 1), 4);
}

/* A number of 64 bits takes an aligned pair. */
static struct location first_gap(Fillings taken, const struct element *element)
{
    uint32_t count = locations_in(element);
    for (uint32_t first = 0; first + count <= taken.count; first++) {
        uint32_t component = 0;
        for (uint32_t i = 0; i < count; i++)
            component = MAX(component, taken.at[first + i]);
        if (component + components_in(element) <= 4)
            return (struct location){first, bits_of_element(element) == 64 ? 2 : component};
    }
    return (struct location){(uint32_t)taken.count, 0};
}

static void place_tightly(struct arena *arena, struct map *locations, Order order)
{
    Fillings taken = {0};
    EACH (element, order) {
        struct location gap = first_gap(taken, *element);
        uint32_t end = gap.first + locations_in(*element);
        while (taken.count < end)
            PUSH(arena, taken, 0);
        for (uint32_t i = gap.first; i < end; i++)
            taken.at[i] = gap.component + components_in(*element);
        place(arena, locations, *element, gap);
    }
}

/* Drivers interpolate a location as a whole, and keep it either by vertex or by primitive. */
static bool can_share(const struct element *a, const struct element *b)
{
    if (a->location >= 0)
        return false;
    if (a->point == PIXEL_INPUT)
        return a->interpolation == b->interpolation;
    return (a->point == MESH_PRIMITIVE_OUTPUT) == (b->point == MESH_PRIMITIVE_OUTPUT);
}

/* `add_element` has checked the explicit locations within one list. */
static const char *clash(const struct map *locations, const struct element *a,
                         const struct element *b)
{
    const struct location *first = map_get(locations, a);
    const struct location *second = map_get(locations, b);
    if (a->point == b->point && (a->location >= 0 || b->location >= 0))
        return NULL;
    if ((a->location < 0) != (b->location < 0))
        return "differ in having a vk::location; give one to all or to none";
    if (first->first >= second->first + locations_in(b) ||
        second->first >= first->first + locations_in(a) || can_share(a, b))
        return NULL;
    return a->location >= 0 ? "have the same location"
                            : "are packed into one location, but are not interpolated alike; "
                              "leave out -pack-optimized";
}

static void check_clashes(struct faults *faults, Value function, const struct map *locations,
                          Order order)
{
    EACH (element, order)
        for (const struct element **other = order.at; other < element; other++) {
            const char *problem = clash(locations, *other, *element);
            if (!problem)
                continue;
            fault(faults, function, "the semantics %s and %s %s",
                  quoted(faults->arena, whole_semantic(faults->arena, *other)),
                  quoted(faults->arena, whole_semantic(faults->arena, *element)), problem);
            return;
        }
}

static void place_side(struct faults *faults, Value function, const struct signature *signature,
                       bool is_output, struct map *locations)
{
    struct arena *arena = faults->arena;
    Module module = LLVMGetGlobalParent(function);
    Elements first = is_output ? signature->outputs : signature->inputs;
    bool goes_by_name = module_option(arena, module, LOCATIONS_BY_NAME);
    bool is_tight = !goes_by_name && module_option(arena, module, TIGHT_SIGNATURES) &&
                    signature->stage != (is_output ? STAGE_PIXEL : STAGE_VERTEX);
    bool has_patch = signature->stage == (is_output ? STAGE_HULL : STAGE_DOMAIN);
    bool is_reversed =
        has_patch ? is_tight : function_attribute(function, PRIMITIVES_FIRST_ATTRIBUTE) != NULL;
    Order order = {0};
    add_list(arena, &order, is_reversed ? signature->patch_or_primitive : first, is_output);
    add_list(arena, &order, is_reversed ? first : signature->patch_or_primitive, is_output);
    if (goes_by_name || (has_patch && !is_tight))
        sort_by_name(arena, order);
    if (is_tight && order.count && order.at[0]->location < 0)
        place_tightly(arena, locations, order);
    else
        place_in_turn(arena, locations, order);
    check_clashes(faults, function, locations, order);
}

struct map assign_locations(struct faults *faults, Value function,
                            const struct signature *signature)
{
    struct map locations = {0};
    place_side(faults, function, signature, false, &locations);
    place_side(faults, function, signature, true, &locations);
    return locations;
}
