/* Adds the shader flags, as the validator works them out, to the first entry point.
 * Needs the final instructions and the metadata. */
#include "dxil/shader_flags.h"

#include "dxil/passes.h"
#include "support/build.h"

static Value with_flags(struct pass *p, Value entry, uint64_t flags)
{
    Values fields = metadata_operands(p->arena, entry);
    if (fields.count != ENTRY_SIZE)
        return entry;
    Values old = metadata_operands(p->arena, fields.at[ENTRY_PROPERTIES]);
    Values tags = {0};
    if (flags) {
        PUSH(p->arena, tags, u32(p, TAG_FLAGS));
        PUSH(p->arena, tags, integer(p->i64, (int64_t)flags));
    }
    for (size_t i = 0; i < old.count; i++)
        if (metadata_number(old, i & ~1U) != TAG_FLAGS)
            PUSH(p->arena, tags, old.at[i]);
    fields.at[ENTRY_PROPERTIES] = tags_node(p, tags);
    return node_of(p, fields.at, fields.count);
}

void record_shader_flags(struct pass *p, uint64_t flags)
{
    Values entries = named_metadata(p->arena, p->module, "dx.entryPoints");
    entries.at[0] = with_flags(p, entries.at[0], flags);
    ir_erase_named_metadata(p->module, "dx.entryPoints");
    EACH (entry, entries)
        LLVMAddNamedMetadataOperand(p->module, "dx.entryPoints", *entry);
}

void set_shader_flags(struct pass *p)
{
    struct program program;
    if (read_program(p, &program))
        record_shader_flags(p, shader_flags(p, &program));
}
