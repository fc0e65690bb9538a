/* The named metadata that DXIL defines, in the encoding from before strings were pooled. */
#include "dxil/container/bitcode.h"

enum metadata_code {
    METADATA_STRING = 1,
    METADATA_VALUE,
    METADATA_NODE,
    METADATA_NAME,
    METADATA_NAMED_NODE = 10
};
enum { MAX_DEPTH = 16 };

static const char *const names[] = {"llvm.ident",     "dx.version",   "dx.valver",
                                    "dx.shaderModel", "dx.resources", "dx.viewIdState",
                                    "dx.entryPoints"};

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

void number_metadata(struct bitcode *b)
{
    EACH_ROW (name, names) {
        Values nodes = named_metadata(b->pass->arena, b->pass->module, *name);
        EACH (node, nodes)
            number_node(b, *node, 0);
    }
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
        end_record(&b->bits, METADATA_NODE);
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
    exit_block(&b->bits, block);
}
