/* Puts a container's contents into the module, each as a global in the section of its part:
 * `dxil-embed` the bitcode, and `dxil-globals` the other parts. Both lower and verify first. */
#include "dxil/passes.h"
#include "dxil/write.h"
#include "support/build.h"

#include <ctype.h>

#define USED_LIST "llvm.compiler.used"

static void keep_from_removal(struct pass *p, Value global)
{
    Value list = LLVMGetNamedGlobal(p->module, USED_LIST);
    Value old = list ? LLVMGetInitializer(list) : NULL;
    Values kept = {0};
    for (unsigned i = 0; old && i < member_count(LLVMTypeOf(old)); i++)
        if (LLVMIsAGlobalValue(LLVMGetAggregateElement(old, i)))
            PUSH(p->arena, kept, LLVMGetAggregateElement(old, i));
    PUSH(p->arena, kept, global);
    if (list)
        LLVMDeleteGlobal(list);
    Value all = LLVMConstArray2(LLVMTypeOf(global), kept.at, kept.count);
    list = LLVMAddGlobal(p->module, LLVMTypeOf(all), USED_LIST);
    LLVMSetInitializer(list, all);
    LLVMSetLinkage(list, LLVMAppendingLinkage);
    LLVMSetSection(list, "llvm.metadata");
}

static Value contents_of(struct pass *p, const struct part *part)
{
    size_t start = same_text(part->name, "DXIL") ? PROGRAM_HEADER_BYTES : 0;
    int64_t features;
    if (!same_text(part->name, "SFI0"))
        return LLVMConstStringInContext2(p->context, part->bytes.at + start,
                                         part->bytes.count - start, true);
    memcpy(&features, part->bytes.at, sizeof features);
    return integer(p->i64, features);
}

static void embed_part(struct pass *p, const struct part *part)
{
    char *name = format(p->arena, "dx.%s", part->name);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    Value old = LLVMGetNamedGlobal(p->module, name);
    Value contents = contents_of(p, part);
    Value global = LLVMAddGlobal(p->module, LLVMTypeOf(contents), old ? "" : name);
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetSection(global, part->name);
    LLVMSetAlignment(global, 4);
    if (!old) {
        keep_from_removal(p, global);
        return;
    }
    ir_take_name(global, old);
    LLVMReplaceAllUsesWith(old, global);
    LLVMDeleteGlobal(old);
}

static void embed_named(struct pass *p, const char *names)
{
    Parts parts = finished_parts(p);
    Words wanted = split_text(p->arena, names, ' ');
    EACH (name, wanted)
        EACH (part, parts)
            if (same_text(part->name, *name))
                embed_part(p, part);
}

void embed_bitcode(struct pass *p)
{
    embed_named(p, "DXIL");
}

/* Bitcode that is there already is renewed, since the hash is of the module as it is now. */
void embed_parts(struct pass *p)
{
    const char *bitcode = LLVMGetNamedGlobal(p->module, "dx.dxil") ? "DXIL " : "";
    embed_named(p, format(p->arena, "%sSFI0 HASH ISG1 OSG1 RTS0 PSV0 RDAT", bitcode));
}
