/* Makes the stores of a swizzle's lanes to a texel one store, which reads the texel only if it
 * leaves a lane. Needs handles traced and textures retyped. Leaves loads and stores through
 * `getpointer`. */
#include "common/memory/cells.h"
#include "common/memory/texels.h"
#include "model/handle_type.h"

static bool is_writable_texel(Value root)
{
    struct handle_type type = type_of_handle(operand(root, 0));
    return is_typed(type.kind) && type.class == CLASS_UAV;
}

/* The lane of a texel that an instruction stores to, or -1. */
static int lane_stored(struct pass *p, Value instruction, Value root, Type texel)
{
    if (!LLVMIsAStoreInst(instruction) || accessed_type(instruction) != scalar_of(texel))
        return -1;
    struct address address = address_of(p, accessed_pointer(instruction));
    uint64_t size = size_of(p->module, scalar_of(texel));
    uint64_t offset = (uint64_t)address.offset;
    bool is_lane = address.root == root && !address.terms.count && offset % size == 0;
    return is_lane && offset / size < lane_count(texel) ? (int)(offset / size) : -1;
}

/* The stores to lanes from `first` on, until anything else may touch memory. */
static Values lane_stores_from(struct pass *p, Value first, Value root, Type texel)
{
    Values stores = {0};
    for (Value next = first; next; next = LLVMGetNextInstruction(next)) {
        if (lane_stored(p, next, root, texel) >= 0)
            PUSH(p->arena, stores, next);
        else if (accessed_pointer(next) || LLVMIsACallInst(next) || LLVMIsAFenceInst(next))
            break;
    }
    return stores;
}

static void merge_lane_stores(struct pass *p, Value first, Value root, struct map *merged)
{
    Type texel = whole_texel_type(p, root);
    Values stores = lane_stores_from(p, first, root, texel);
    if (stores.count < 2)
        return;
    Value *lanes = NEW(p->arena, Value, lane_count(texel));
    EACH (one, stores)
        lanes[lane_stored(p, *one, root, texel)] = operand(*one, 0);
    build_before(p, stores.at[stores.count - 1]);
    Value before = NULL;
    for (unsigned i = 0; i < lane_count(texel); i++) {
        if (lanes[i])
            continue;
        before = before ? before : load(p, texel, root);
        lanes[i] = lane(p, before, i);
    }
    store(p, from_lanes(p, texel, lanes), root);
    EACH (one, stores) {
        map_add(p->arena, merged, *one);
        erase_instruction(*one);
    }
}

void shape_texel_accesses(struct pass *p)
{
    struct map merged = {0};
    Values accesses = resource_accesses(p);
    EACH (access, accesses) {
        Value root = map_get(&merged, *access) ? NULL : root_of(accessed_pointer(*access));
        if (root && is_writable_texel(root) && LLVMIsAStoreInst(*access))
            merge_lane_stores(p, *access, root, &merged);
    }
}
