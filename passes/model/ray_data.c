#include "model/ray_data.h"

#include "model/contents.h"
#include "model/source.h"

#include <stdlib.h>

enum { MAX_DEPTH = 200, MAX_MEMBERS = 1 << 12 };

static const struct {
    const char *word, *title;
} kinds[] = {[RAY_PAYLOAD] = {"payload", "a payload"},
             [HIT_ATTRIBUTES] = {"attributes", "hit attributes"},
             [CALLABLE_DATA] = {"callable", "callable data"}};

const char *ray_data_word(enum ray_data_kind kind)
{
    return kinds[kind].word;
}

const char *ray_data_title(enum ray_data_kind kind)
{
    return kinds[kind].title;
}

struct measurer {
    unsigned least_scalar; /* In bytes. */
    unsigned members_left;
};

/* The alignment is 0 for a type that ray data cannot have. */
struct room {
    uint64_t size, alignment;
};

static struct room room_of_numbers(const struct measurer *m, Type type)
{
    unsigned bits = scalar_bits(type);
    bool is_known = bits == 1 || bits == 16 || bits == 32 || bits == 64;
    if (!is_known || lane_count(type) > 4 || foreign_float_problem(scalar_of(type)))
        return (struct room){0};
    uint64_t scalar = bits == 1 ? 4 : MAX(bits / 8, m->least_scalar);
    return (struct room){scalar * lane_count(type), scalar};
}

static struct room room_of(struct measurer *m, Type type, unsigned depth)
{
    if (depth > MAX_DEPTH || !m->members_left)
        return (struct room){0};
    m->members_left--;
    if (!is_aggregate(type))
        return room_of_numbers(m, type);
    if (is_array(type)) {
        struct room element = room_of(m, member_type(type, 0), depth + 1);
        bool fits = member_count(type) && member_count(type) <= MAX_RAY_DATA_SIZE &&
                    element.size * member_count(type) <= MAX_RAY_DATA_SIZE;
        return (struct room){element.size * member_count(type), fits ? element.alignment : 0};
    }
    struct room whole = {0, !LLVMIsOpaqueStruct(type) && !LLVMIsPackedStruct(type)};
    for (unsigned i = 0; whole.alignment && i < member_count(type); i++) {
        struct room member = room_of(m, member_type(type, i), depth + 1);
        if (!member.alignment)
            return member;
        whole.size = ROUND_UP(whole.size, member.alignment) + member.size;
        whole.alignment = MAX(whole.alignment, member.alignment);
    }
    whole.size = ROUND_UP(whole.size, MAX(whole.alignment, 1));
    return whole.size <= MAX_RAY_DATA_SIZE ? whole : (struct room){0};
}

static struct room room_of_whole(Type type, bool has_minimum_precision)
{
    return room_of(&(struct measurer){has_minimum_precision ? 4 : 2, MAX_MEMBERS}, type, 0);
}

uint32_t ray_data_size(Type type, bool has_minimum_precision)
{
    return (uint32_t)room_of_whole(type, has_minimum_precision).size;
}

struct ray_data ray_data_at(struct arena *arena, Module module, uint64_t position)
{
    Values nodes = named_metadata(arena, module, RAY_DATA_METADATA);
    Values words =
        position < nodes.count ? metadata_operands(arena, nodes.at[position]) : (Values){0};
    if (words.count < 2 || !words.at[1] || !is_kind(LLVMTypeOf(words.at[1]), LLVMStructTypeKind))
        return (struct ray_data){0};
    struct room room =
        room_of_whole(LLVMTypeOf(words.at[1]), module_option(arena, module, MINIMUM_PRECISION));
    for (enum ray_data_kind kind = RAY_PAYLOAD; room.alignment && kind < COUNT(kinds); kind++)
        if (same_text(metadata_text(arena, words.at[0]), kinds[kind].word))
            return (struct ray_data){kind, (uint32_t)position, LLVMTypeOf(words.at[1]),
                                     words.count > 2 ? words.at[2] : NULL, (uint32_t)room.size};
    return (struct ray_data){0};
}

static bool describes(const struct contents *c, Type type)
{
    if (is_array(type))
        return c->element && c->count == member_count(type) &&
               describes(c->element, member_type(type, 0));
    if (!is_aggregate(type))
        return c->kind == HOLDS_NUMBERS && lane_count(c->type) == lane_count(type) &&
               scalar_of(c->type) ==
                   (scalar_bits(type) == 1 ? integer_type(type, 32) : scalar_of(type));
    bool is_alike = c->kind == HOLDS_STRUCT && c->members.count == member_count(type);
    for (unsigned i = 0; is_alike && i < member_count(type); i++)
        is_alike = describes(c->members.at[i].contents, member_type(type, i));
    return is_alike;
}

const struct contents *ray_data_contents(struct arena *arena, struct ray_data data)
{
    const struct contents *c = data.contents ? read_contents(arena, data.contents) : NULL;
    return c && describes(c, data.type) ? c : NULL;
}

bool holds_scalars_of(Type type, unsigned bits)
{
    bool holds = scalar_bits(type) == bits;
    for (unsigned i = 0; is_aggregate(type) && i < (is_array(type) ? 1 : member_count(type)); i++)
        holds |= holds_scalars_of(member_type(type, i), bits);
    return holds;
}

enum ray_data_kind ray_parameter_kind(enum stage stage, unsigned position)
{
    static const enum ray_data_kind by_stage[STAGE_COUNT][MAX_RAY_PARAMETERS] = {
        [STAGE_ANY_HIT] = {RAY_PAYLOAD, HIT_ATTRIBUTES},
        [STAGE_CLOSEST_HIT] = {RAY_PAYLOAD, HIT_ATTRIBUTES},
        [STAGE_MISS] = {RAY_PAYLOAD},
        [STAGE_CALLABLE] = {CALLABLE_DATA}};
    return stage < STAGE_COUNT && position < MAX_RAY_PARAMETERS ? by_stage[stage][position]
                                                                : NO_RAY_DATA;
}

struct ray_parameters ray_parameters_of(struct arena *arena, Value function)
{
    struct ray_parameters found = {0};
    const char *text = function ? function_attribute(function, RAY_PARAMETERS_ATTRIBUTE) : NULL;
    Words numbers = text ? split_text(arena, text, ',') : (Words){0};
    for (; found.count < MIN(numbers.count, MAX_RAY_PARAMETERS); found.count++) {
        char *end;
        uint64_t position = strtoull(numbers.at[found.count], &end, 10);
        if (!*end)
            found.at[found.count] = ray_data_at(arena, LLVMGetGlobalParent(function), position);
    }
    return found;
}

bool is_ray_parameter(const struct ray_parameters *parameters, uint32_t position)
{
    for (unsigned i = 0; i < parameters->count; i++)
        if (parameters->at[i].kind && parameters->at[i].position == position)
            return true;
    return false;
}

bool is_shader_record(Value value)
{
    const char *section = LLVMIsAGlobalVariable(value) ? LLVMGetSection(value) : NULL;
    return section && same_text(section, SHADER_RECORD_SECTION);
}
