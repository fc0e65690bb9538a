/* Reads the metadata. root_signature_rules.c judges the values. */
#include "model/root_signature.h"

enum { MAX_ELEMENTS = 4096 };

#define KNOWN_FLAGS 0x80000F7FU

const char *range_name(enum resource_class class)
{
    static const char *const names[] = {"SRV", "UAV", "CBV", "Sampler"};
    return names[class];
}

bool is_root_signature_module(Module module)
{
    const char *last = strrchr(LLVMGetTarget(module), '-');
    return last && same_text(last, "-rootsignature");
}

Value root_signature_node(struct arena *arena, Module module)
{
    Values nodes = named_metadata(arena, module, ROOT_SIGNATURES);
    return nodes.count ? nodes.at[0] : NULL;
}

static bool refuse(struct faults *faults, const char *message)
{
    fault(faults, NULL, "%s", message);
    return false;
}

/* The operands after the name, one for each of `names`. A float gives its bits. */
static bool read_words(struct faults *faults, Values fields, const char *names, uint32_t *out)
{
    Words wanted = split_text(faults->arena, names, ',');
    for (size_t i = 0; i < wanted.count; i++) {
        Value field = i + 1 < fields.count ? fields.at[i + 1] : NULL;
        if (!field || !(is_constant_int(field) || LLVMIsAConstantFP(field)) ||
            scalar_bits(LLVMTypeOf(field)) != 32 || is_vector(LLVMTypeOf(field)))
            return refuse(faults, format(faults->arena,
                                         "Invalid value for %s; it must be a constant of 32 bits",
                                         wanted.at[i]));
        out[i] = (uint32_t)constant_bits(field);
    }
    return true;
}

static const char *name_in(struct arena *arena, Values fields)
{
    return metadata_text(arena, fields.count ? fields.at[0] : NULL);
}

static enum resource_class class_named(const char *name)
{
    enum resource_class class = 0;
    while (class < CLASS_COUNT && !(name && same_text(range_name(class), name)))
        class++;
    return class;
}

static bool read_table(struct faults *faults, Values fields, struct root_element *out)
{
    if (!read_words(faults, fields, "ShaderVisibility", &out->visibility))
        return false;
    for (size_t i = 2; i < fields.count; i++) {
        uint32_t w[5] = {0};
        Values range = metadata_operands(faults->arena, fields.at[i]);
        enum resource_class class = class_named(name_in(faults->arena, range));
        if (class == CLASS_COUNT)
            return refuse(faults, "Invalid Descriptor Range type. It must be SRV, UAV, CBV or "
                                  "Sampler");
        if (!read_words(faults, range,
                        "NumDescriptors,BaseShaderRegister,RegisterSpace,"
                        "OffsetInDescriptorsFromTableStart,Descriptor Range Flags",
                        w))
            return false;
        PUSH(faults->arena, out->ranges, (struct root_range){class, w[0], w[1], w[2], w[3], w[4]});
    }
    return true;
}

/* Its flags, the last field, may be left out. */
static bool read_sampler(struct faults *faults, Values fields, struct root_element *out)
{
    enum { REGISTER = SAMPLER_STATE_WORDS, SPACE, VISIBILITY, FLAGS };
    uint32_t w[FLAGS + 1] = {0};
    if (!read_words(faults, fields,
                    format(faults->arena,
                           "Filter,AddressU,AddressV,AddressW,MipLODBias,MaxAnisotropy,"
                           "ComparisonFunc,BorderColor,MinLOD,MaxLOD,ShaderRegister,RegisterSpace,"
                           "ShaderVisibility%s",
                           fields.count > FLAGS + 1 ? ",Static Sampler Flags" : ""),
                    w))
        return false;
    *out = (struct root_element){STATIC_SAMPLER, .visibility = w[VISIBILITY]};
    memcpy(out->state, w, sizeof out->state);
    PUSH(faults->arena, out->ranges,
         (struct root_range){CLASS_SAMPLER, 1, w[REGISTER], w[SPACE], .flags = w[FLAGS]});
    return true;
}

static bool read_element(struct faults *faults, Values fields, struct root_element *out)
{
    static const enum root_kind kinds[] = {ROOT_SRV, ROOT_UAV, ROOT_CBV};
    const char *name = name_in(faults->arena, fields);
    enum resource_class class = class_named(after_prefix(name, "Root"));
    bool is_constants = same_text(name, "RootConstants");
    uint32_t w[4] = {0};
    if (same_text(name, "DescriptorTable"))
        return read_table(faults, fields, out);
    if (same_text(name, "StaticSampler"))
        return read_sampler(faults, fields, out);
    if (!*name)
        return refuse(faults, "Invalid format for Root Element; it must start with its kind");
    if (!is_constants && class >= CLASS_SAMPLER)
        return refuse(faults, format(faults->arena, "Invalid Root Signature Element: %s",
                                     escaped(faults->arena, name)));
    if (!read_words(faults, fields,
                    format(faults->arena, "ShaderVisibility,ShaderRegister,RegisterSpace,%s",
                           is_constants ? "Num32BitValues" : "Root Descriptor Flags"),
                    w))
        return false;
    *out = (struct root_element){is_constants ? ROOT_CONSTANTS : kinds[class], w[0],
                                 .constants = w[3]};
    PUSH(faults->arena, out->ranges,
         (struct root_range){is_constants ? CLASS_CBUFFER : class, 1, w[1], w[2],
                             .flags = is_constants ? 0 : w[3]});
    return true;
}

static void read_flags(struct faults *faults, Values fields, struct root_signature *out)
{
    if (read_words(faults, fields, "RootFlag", &out->flags) && out->flags & ~KNOWN_FLAGS)
        fault(faults, NULL, "Invalid value for RootFlags: %u; a shader's has no such flag",
              out->flags);
}

static void read_elements(struct faults *faults, Values nodes, struct root_signature *out)
{
    unsigned flag_lists = 0;
    size_t ranges = 0;
    EACH (each, nodes) {
        Values fields = metadata_operands(faults->arena, *each);
        struct root_element e = {0};
        if (same_text(name_in(faults->arena, fields), "RootFlags")) {
            read_flags(faults, fields, out);
            flag_lists++;
        } else if (!fields.count) {
            refuse(faults, "Missing Root Element Metadata Node.");
        } else if (read_element(faults, fields, &e)) {
            check_root_element(faults, out->version, &e);
            PUSH(faults->arena, out->elements, e);
            ranges += e.ranges.count + 1;
        }
    }
    if (flag_lists > 1)
        refuse(faults, "a root signature can have one RootFlags");
    if (ranges > MAX_ELEMENTS)
        fault(faults, NULL, "a root signature can have %d elements and ranges", MAX_ELEMENTS);
}

static const char *function_problem(Value function)
{
    if (!function)
        return "Function associated with Root Signature definition is null.";
    if (!LLVMIsAConstant(function))
        return "First element of root signature is not a Value";
    return LLVMIsAFunction(function) ? NULL : "First element of root signature is not a Function";
}

/* A definition without a version is of 1.1. */
static const char *head_problem(Values head, bool needs_function)
{
    if (head.count != 3 && (head.count != 2 || (head.at[1] && LLVMIsAConstant(head.at[1]))))
        return "Invalid Root Signature metadata - expected function, signature, and version.";
    if (needs_function && function_problem(head.at[0]))
        return function_problem(head.at[0]);
    if (!head.at[1])
        return "Root Element mdnode is null.";
    if (LLVMIsAConstant(head.at[1]) || !LLVMIsAMDNode(head.at[1]))
        return "Root Element is not a metadata node.";
    return head.count == 3 && !(head.at[2] && is_constant_int(head.at[2]))
               ? "Invalid RSDefNode value, expected constant int"
               : NULL;
}

static bool read_definition(struct faults *faults, Value node, bool needs_function,
                            struct root_signature *out)
{
    struct faults own = {.arena = faults->arena};
    Values head = metadata_operands(faults->arena, node);
    const char *problem = head_problem(head, needs_function);
    *out = (struct root_signature){0};
    if (problem)
        return refuse(faults, problem);
    uint64_t version = head.count == 3 ? metadata_number(head, 2) : ROOT_VERSION_1_1;
    out->function = LLVMIsAFunction(head.at[0]);
    out->version = (uint32_t)version;
    if (!version || version > ROOT_VERSION_1_2)
        fault(&own, NULL, "Invalid value for Version: %llu; it must be from 1 to 3",
              (unsigned long long)version);
    read_elements(&own, metadata_operands(faults->arena, head.at[1]), out);
    faults_merge(faults, &own);
    return !own.lines.count;
}

RootSignatures read_root_signatures(struct faults *faults, Module module)
{
    RootSignatures all = {0};
    Values nodes = named_metadata(faults->arena, module, ROOT_SIGNATURES);
    EACH (node, nodes) {
        struct root_signature signature;
        if (read_definition(faults, *node, !is_root_signature_module(module), &signature))
            PUSH(faults->arena, all, signature);
    }
    return all;
}

bool read_checked_root_signature(struct faults *faults, Value node, struct root_signature *out)
{
    struct faults own = {.arena = faults->arena};
    if (read_definition(&own, node, false, out))
        check_root_overlaps(&own, out);
    faults_merge(faults, &own);
    return !own.lines.count;
}

const char *read_root_signature(struct arena *arena, Value node, struct root_signature *out)
{
    struct faults faults = {.arena = arena};
    if (!read_checked_root_signature(&faults, node, out))
        return faults.lines.at[0];
    return out->version == ROOT_VERSION_1_2 ? UNSIGNABLE_ROOT_VERSION : NULL;
}
