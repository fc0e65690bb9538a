/* The metadata that DXIL defines, in the encoding from before strings were pooled. */

#include "dxil/container/bitcode.h"
#include "dxil/program/program.h"

enum metadata_code {
    METADATA_STRING = 1,
    METADATA_VALUE,
    METADATA_NODE,
    METADATA_NAME,
    METADATA_DISTINCT_NODE,
    METADATA_KIND,
    METADATA_NAMED_NODE = 10,
    METADATA_ATTACHMENT
};
enum { MAX_DEPTH = 16 };

static const char *const names[] = {
    "llvm.ident",   "dx.valver",      "dx.shaderModel", "dx.version",
    "dx.resources", "dx.viewIdState", "dx.entryPoints", "dx.dxrPayloadAnnotations"};

/* What an instruction may have. A kind's number is its position. The last is for libraries. */
static const char *const kinds[] = {CONTROL_FLOW_HINTS, LOOP_METADATA, PRECISE_METADATA,
                                    NON_UNIFORM_METADATA};

/* LLVM-C shows a constant operand as the constant, and wraps strings and nodes as values. */
static void number_node(struct bitcode *b, Value node, unsigned depth)
{
    if (!node || map_get(&b->metadata_ids, node))
        return;
    if (depth > MAX_DEPTH) {
        fail(b->pass, NULL, "the module's DXIL metadata is nested too deeply, or refers to itself");
        return;
    }
    Values operands = metadata_operands(b->pass->arena, node);
    EACH (part, operands)
        if (!b->pass->stopped)
            number_node(b, *part, depth + 1);
    if (LLVMIsAConstant(node))
        number_constant(b, node);
    set_number(b, &b->metadata_ids, node, b->metadata.count);
    PUSH(b->pass->arena, b->metadata, node);
}

/* A hint may have itself as its first operand. */
static void number_hint(struct bitcode *b, Value node)
{
    if (!node || map_get(&b->metadata_ids, node))
        return;
    set_number(b, &b->metadata_ids, node, b->metadata.count);
    PUSH(b->pass->arena, b->metadata, node);
    Values operands = metadata_operands(b->pass->arena, node);
    EACH (part, operands)
        number_node(b, *part, 1);
}

void number_metadata(struct bitcode *b)
{
    EACH_ROW (name, names) {
        Values nodes = named_metadata(b->pass->arena, b->pass->module, *name);
        EACH (node, nodes)
            number_node(b, *node, 0);
    }
    EACH_INSTRUCTION (instruction, b->pass->module)
        for (size_t i = 0; i < COUNT(kinds) && LLVMHasMetadata(instruction); i++)
            number_hint(b, attached_metadata(instruction, kinds[i]));
}

static void write_node(struct bitcode *b, Value node)
{
    if (LLVMIsAConstant(node)) {
        RECORD(&b->bits, METADATA_VALUE, type_id_of(b, node), number_in(&b->value_ids, node));
    } else if (LLVMIsAMDString(node)) {
        put_string(&b->bits, metadata_text(b->pass->arena, node));
        end_record(&b->bits, METADATA_STRING);
    } else {
        Values operands = metadata_operands(b->pass->arena, node);
        EACH (part, operands)
            put(&b->bits, *part ? number_in(&b->metadata_ids, *part) + 1 : 0);
        bool is_distinct = operands.count && operands.at[0] == node;
        end_record(&b->bits, is_distinct ? METADATA_DISTINCT_NODE : METADATA_NODE);
    }
}

void write_metadata(struct bitcode *b)
{
    struct open_block block = enter_block(&b->bits, METADATA_BLOCK);
    EACH (node, b->metadata)
        write_node(b, *node);
    EACH_ROW (name, names) {
        Values nodes = named_metadata(b->pass->arena, b->pass->module, *name);
        if (!nodes.count)
            continue;
        put_string(&b->bits, *name);
        end_record(&b->bits, METADATA_NAME);
        EACH (node, nodes)
            put(&b->bits, number_in(&b->metadata_ids, *node));
        end_record(&b->bits, METADATA_NAMED_NODE);
    }
    for (size_t i = 0; i < COUNT(kinds) - (module_stage(b->pass->module) != STAGE_LIBRARY); i++) {
        put(&b->bits, i);
        put_string(&b->bits, kinds[i]);
        end_record(&b->bits, METADATA_KIND);
    }
    exit_block(&b->bits, block);
}

static void write_attachments_of(struct bitcode *b, Value instruction, size_t position)
{
    bool has_any = false;
    EACH_ROW (kind, kinds) {
        Value node = attached_metadata(instruction, *kind);
        if (!node)
            continue;
        if (!has_any)
            put(&b->bits, position);
        put(&b->bits, (uint64_t)(kind - kinds));
        put(&b->bits, number_in(&b->metadata_ids, node));
        has_any = true;
    }
    if (has_any)
        end_record(&b->bits, METADATA_ATTACHMENT);
}

void write_attachments(struct bitcode *b, Value function)
{
    struct open_block block = enter_block(&b->bits, ATTACHMENT_BLOCK);
    size_t position = 0;
    EACH_IN_FUNCTION (instruction, function) {
        if (LLVMHasMetadata(instruction))
            write_attachments_of(b, instruction, position);
        position++;
    }
    exit_block(&b->bits, block);
}
