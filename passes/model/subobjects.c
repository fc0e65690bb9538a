#include "model/subobjects.h"

enum { NAME, KIND, FIRST_FIELD, LOCAL_ROOT_FLAG = 0x80 };

/* Each field is `n` for a number, `s` for a name, `l` for a list of names or `r` for a root
 * signature. A number may have the bits of its mask. */
static const struct {
    const char *fields;
    uint32_t masks[2];
} rows[] = {[STATE_OBJECT_CONFIG] = {"n", {7}},
            [GLOBAL_ROOT_SIGNATURE] = {"r", {0}},
            [LOCAL_ROOT_SIGNATURE] = {"r", {0}},
            [EXPORTS_ASSOCIATION] = {"sl", {0}},
            [SHADER_CONFIG] = {"nn", {UINT32_MAX, UINT32_MAX}},
            [PIPELINE_CONFIG] = {"n", {UINT32_MAX}},
            [HIT_GROUP] = {"nsss", {1}},
            [PIPELINE_CONFIG_WITH_FLAGS] = {"nn", {UINT32_MAX, 0x300}}};

static const char *read_name(struct arena *arena, Value field, struct subobject *out)
{
    if (!field || !LLVMIsAMDString(field))
        return "a name must be a string";
    PUSH(arena, out->names, metadata_text(arena, field));
    return NULL;
}

static const char *read_field(struct arena *arena, Value field, size_t position,
                              struct subobject *out)
{
    char sort = rows[out->kind].fields[position];
    if (sort == 's')
        return read_name(arena, field, out);
    if (sort == 'r')
        return read_root_signature(arena, field, &out->root_signature);
    if (sort == 'l') {
        Values list = metadata_operands(arena, field);
        const char *problem = field && LLVMIsAMDNode(field) ? NULL : "exports must be a list";
        EACH (name, list)
            problem = problem ? problem : read_name(arena, *name, out);
        return problem;
    }
    if (!field || !is_constant_int(field))
        return "a number must be a constant integer";
    out->numbers[position] = constant_u32(field);
    return out->numbers[position] & ~rows[out->kind].masks[position]
               ? format(arena, "Direct3D does not know the value %#x", out->numbers[position])
               : NULL;
}

const char *read_subobject(struct arena *arena, Value node, struct subobject *out)
{
    Values fields = metadata_operands(arena, node);
    uint64_t kind = metadata_number(fields, KIND);
    *out = (struct subobject){.name = metadata_text(arena, fields.count ? fields.at[NAME] : NULL)};
    if (!*out->name || kind >= COUNT(rows) || !rows[kind].fields ||
        fields.count != FIRST_FIELD + strlen(rows[kind].fields))
        return "it must have a name, a known kind, and the fields of that kind";
    out->kind = kind;
    const char *problem = NULL;
    for (size_t i = FIRST_FIELD; !problem && i < fields.count; i++)
        problem = read_field(arena, fields.at[i], i - FIRST_FIELD, out);
    if (kind == LOCAL_ROOT_SIGNATURE && !problem && out->root_signature.flags)
        return "a local root signature can have no other root flags";
    out->root_signature.flags |= kind == LOCAL_ROOT_SIGNATURE ? LOCAL_ROOT_FLAG : 0;
    if (kind == EXPORTS_ASSOCIATION && !problem && !*out->names.at[0])
        return "an association needs the name of a subobject";
    return problem;
}

Subobjects read_subobjects(struct faults *faults, Module module)
{
    Subobjects all = {0};
    struct map names = {0};
    Values nodes = named_metadata(faults->arena, module, SUBOBJECTS_METADATA);
    EACH (node, nodes) {
        struct subobject subobject;
        const char *problem = read_subobject(faults->arena, *node, &subobject);
        if (!problem &&
            !map_add(faults->arena, &names, metadata_operands(faults->arena, *node).at[NAME]))
            problem = "another has that name";
        if (problem)
            fault(faults, NULL, "in the subobject %s: %s", quoted(faults->arena, subobject.name),
                  problem);
        else
            PUSH(faults->arena, all, subobject);
    }
    return all;
}
