/* The methods of textures and typed buffers, and their texels. */
#include "hlsl/lower/intrinsics.h"
#include "model/texture_call.h"

static enum resource_kind kind_of(const struct site *s)
{
    return s->object->object->kind;
}

static Value no_offset(struct lowering *l, enum resource_kind kind)
{
    return LLVMConstNull(sequence_of(l->p->i32, axis_count(kind)));
}

/* A status is 1 if all that was read is mapped, and else 0. */
Value take_status(struct lowering *l, Value loaded)
{
    return resize(l->p,
                  operate_with(l, "resource.is.mapped", l->p->i1, LIST(lane(l->p, loaded, 0))),
                  l->p->i32);
}

static bool has_status(const struct site *s)
{
    return s->count && s->parameters[s->count - 1].passing;
}

/* A `bool` is a word in a texel. */
static Value as_result(struct site *s, Value stored)
{
    return integer_width(s->type) == 1 ? compare_to(s->p, LLVMIntNE, stored, 0) : stored;
}

Value read_texel(struct lowering *l, const struct place *at, Value offset, Value *status)
{
    struct pass *p = l->p;
    enum resource_kind kind = at->holder->object->kind;
    Type type = stored_type(l, at->holder->element);
    Value texel;
    if (is_texture(kind)) {
        texel = operate_with(l, is_multisampled(kind) ? "resource.load.ms" : "resource.load.level",
                             type,
                             LIST(at->base, at->index, at->level ? at->level : u32(p, 0),
                                  offset ? offset : no_offset(l, kind)));
    } else if (l->s->is_for_vulkan) {
        texel = operate_with(l, "resource.load.typedbuffer", type, LIST(at->base, at->index));
    } else {
        texel = operate_with(l, "resource.load.typedbuffer",
                             LLVMStructTypeInContext(p->context, (Type[]){type, p->i1}, 2, false),
                             LIST(at->base, at->index));
        if (status)
            *status = resize(p, member(p, texel, 1), p->i32);
        return member(p, texel, 0);
    }
    if (status)
        *status = take_status(l, texel);
    return texel;
}

/* On Vulkan the image's format may have more lanes than the source's type. */
void write_texel(struct lowering *l, const struct place *at, Value value)
{
    enum resource_kind kind = at->holder->object->kind;
    value = l->s->is_for_vulkan ? resized(l, value, 4) : value;
    if (is_multisampled(kind))
        operate_with(l, "resource.store.ms", l->p->void_type,
                     LIST(at->base, at->index, at->level ? at->level : u32(l->p, 0), value));
    else
        operate_with(l, is_texture(kind) ? "resource.store.texture" : "resource.store.typedbuffer",
                     l->p->void_type, LIST(at->base, at->index, value));
}

Value lower_load_texel(struct site *s)
{
    struct place at = {AT_TEXEL, s->call->type, s->handle, s->a[0], .holder = s->object};
    size_t next = 1;
    Value status;
    if (s->call->intrinsic->families & M_LOAD) {
        unsigned lanes = lane_count(LLVMTypeOf(s->a[0])) - 1;
        at.index = resized(s->l, s->a[0], lanes);
        at.level = lane(s->p, s->a[0], lanes);
    } else if (is_multisampled(kind_of(s))) {
        at.level = s->a[next++];
    }
    Value texel = read_texel(s->l, &at, s->a[next], has_status(s) ? &status : NULL);
    if (has_status(s))
        give(s, s->count - 1, status);
    return as_result(s, texel);
}

Value lower_load_attachment(struct site *s)
{
    Value here = LLVMConstNull(LLVMVectorType(s->p->i32, 2));
    return as_result(s, read_texel(s->l,
                                   &(struct place){AT_TEXEL, s->call->type, s->handle, here,
                                                   s->a[0], .holder = s->object},
                                   NULL, NULL));
}

Value lower_measure_texture(struct site *s)
{
    unsigned sizes = size_count(kind_of(s));
    size_t first = *s->word == 'l';
    const char *name =
        format(s->l->arena, "resource.getdimensions.%s%.*s", s->word, (int)sizes, "xyz");
    unsigned count = sizes + (*s->word != 0);
    Value all = operate_with(s->l, name, sequence_of(s->p->i32, count),
                             (Value[]){s->handle, s->a[0]}, 1 + first);
    for (unsigned i = 0; i < count; i++)
        give(s, first + i, lane(s->p, all, i));
    return NULL;
}

/* Vulkan cannot be asked, so there these are Direct3D's standard patterns, in sixteenths. */
Value lower_sample_position(struct site *s)
{
    static const int8_t patterns[32][2] = {
        {0, 0},  {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},
        {1, -3}, {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
        {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5},
        {-2, 6}, {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8}};
    struct lowering *l = s->l;
    struct pass *p = s->p;
    if (!l->s->is_for_vulkan)
        return operate_with(l, "resource.sampleposition", s->type, LIST(s->handle, s->a[0]));
    Number leaves[2 * COUNT(patterns)];
    for (size_t i = 0; i < COUNT(leaves); i++) {
        double sixteenths = patterns[i >> 1][i & 1];
        leaves[i].real = sixteenths / 16;
    }
    TypeRef table = array_type(l->types, s->call->type, COUNT(patterns));
    unsigned sizes = size_count(kind_of(s));
    Value all = operate_with(
        l, sizes == 2 ? "resource.getdimensions.ms.xy" : "resource.getdimensions.ms.xyz",
        LLVMVectorType(p->i32, sizes + 1), &s->handle, 1);
    Value count = lane(p, all, sizes);
    Value is_known =
        bit_and(p, compare(p, LLVMIntULT, s->a[0], count), compare_to(p, LLVMIntULE, count, 16));
    Value index = choose(p, is_known, add(p, count, s->a[0]), u32(p, 0));
    return read_place(
        l, element_place(l, constant_place(l, table, constant_for(l, table, leaves)), index));
}

/* Starts the operands with the texture, the sampler and the coordinates, and gives the position of
 * the next argument. A texture that has a sampler of its own is given none. */
static size_t begin_sampling(struct site *s, Value operands[3])
{
    bool takes_sampler = !(s->object->object->traits & HAS_A_SAMPLER);
    operands[0] = s->handle;
    operands[1] = takes_sampler ? s->a[0]
                                : LLVMGetPoison(LLVMTargetExtTypeInContext(
                                      s->p->context, "spirv.Sampler", NULL, 0, NULL, 0));
    operands[2] = s->a[takes_sampler];
    return takes_sampler + 1;
}

Value lower_sample(struct site *s)
{
    Value operands[MAX_ARGUMENTS];
    size_t count = 3;
    size_t next = begin_sampling(s, operands);
    bool is_clamped = false;
    for (const char *letter = nth_word(s, 1); *letter != 's'; letter++) {
        bool is_given = next < s->count && !(*letter == 'o' && is_cube(kind_of(s)));
        if (is_given || *letter == 'o')
            operands[count++] = is_given ? s->a[next++] : no_offset(s->l, kind_of(s));
        is_clamped |= is_given && *letter == 'c';
    }
    const char *name =
        format(s->l->arena, "resource.%s%s", nth_word(s, 0), is_clamped ? ".clamp" : "");
    Value texel = operate_with(s->l, name, memory_type(s->p, s->type), operands, count);
    if (has_status(s))
        give(s, s->count - 1, take_status(s->l, texel));
    return as_result(s, texel);
}

Value lower_find_level(struct site *s)
{
    Value operands[3];
    begin_sampling(s, operands);
    return operate_with(s->l, format(s->l->arena, "resource.calculate.lod%s", s->word), s->type,
                        operands, COUNT(operands));
}

/* The words are the operation, and how many arguments it has without a clamp. */
Value lower_write_feedback(struct site *s)
{
    Value operands[MAX_ARGUMENTS + 1] = {s->handle};
    const struct object_row *sampled = s->parameters[0].type->object;
    bool has_layers = is_layered(kind_of(s));
    if (!sampled || sampled->letter != 't' ||
        sampled->kind != (has_layers ? KIND_TEXTURE_2D_ARRAY : KIND_TEXTURE_2D)) {
        cannot(s->l, s->call->at, "a '%s' records the sampling of a 'Texture2D%s'",
               s->object->object->name, has_layers ? "Array" : "");
        return NULL;
    }
    memcpy(operands + 1, s->a, s->count * sizeof *s->a);
    bool is_clamped = s->count > (size_t)(*nth_word(s, 1) - '0');
    return operate_with(
        s->l, format(s->l->arena, "resource.%s%s", nth_word(s, 0), is_clamped ? ".clamp" : ""),
        s->type, operands, s->count + 1);
}

static bool compares(const struct site *s)
{
    return strstr(s->call->intrinsic->name, "Cmp");
}

static Value gather_at(struct site *s, Value offset)
{
    Value operands[6];
    size_t next = begin_sampling(s, operands);
    bool is_raw = *s->word == 'r';
    size_t count = 3;
    if (compares(s))
        operands[count++] = s->a[next];
    if (!is_raw)
        operands[count++] = u32(s->p, (uint32_t)(*s->word - '0'));
    operands[count++] = offset ? offset : no_offset(s->l, kind_of(s));
    const char *name = compares(s) ? "resource.gather.cmp" : "resource.gather";
    return operate_with(s->l, is_raw ? "resource.gather.raw" : name, memory_type(s->p, s->type),
                        operands, count);
}

/* With four offsets, each lane comes from a gather of its own. DXC's SPIR-V, if they are constants,
 * takes the texel at each offset itself, which is the last lane of that gather. */
Value lower_gather(struct site *s)
{
    size_t fixed = 1U + !(s->object->object->traits & HAS_A_SAMPLER) + compares(s);
    size_t offsets = s->count - fixed - has_status(s);
    bool is_by_corner = s->l->s->is_for_vulkan;
    Value lanes[4];
    Value status = u32(s->p, 1);
    Value texels = NULL;
    if (*s->word == 'r' && refuse_on_vulkan(s))
        return LLVMGetPoison(s->type);
    if (*s->word == 'r' &&
        (s->object->element->columns > 1 || scalar_is(s->object->element->scalar, REAL | SIGNED))) {
        cannot(s->l, s->call->at, "GatherRaw needs a texture of one unsigned integer");
        return LLVMGetPoison(s->type);
    }
    for (size_t i = 0; i < offsets; i++)
        is_by_corner &= LLVMIsAConstant(s->a[fixed + i]) != NULL;
    for (unsigned i = 0; i < MAX(offsets, 1); i++) {
        texels = gather_at(s, offsets ? s->a[fixed + i] : NULL);
        lanes[i] = offsets == 4 ? lane(s->p, texels, is_by_corner ? 3 : i) : NULL;
        status = has_status(s) ? bit_and(s->p, status, take_status(s->l, texels)) : status;
    }
    if (has_status(s))
        give(s, s->count - 1, status);
    return as_result(s, offsets == 4 ? from_lanes(s->p, LLVMTypeOf(texels), lanes) : texels);
}

Value lower_test_status(struct site *s)
{
    return compare_to(s->p, LLVMIntNE, s->a[0], 0);
}
