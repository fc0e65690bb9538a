#include "common/pointers/provenance.h"

#include "common/base/webs.h"
#include "model/handle_type.h"

/* Null, and the dangling pointers of Rust's empty slices, are never accessed. */
enum { NULL_PAGE_SIZE = 4096 };

/* A bit for each object, and a last one for what is made up. Null is the empty set. */
typedef uint64_t *Set;

struct memory {
    Set contents;
    Values readers;
    struct map is_reader;
};

struct provenance {
    struct pass *p;
    struct objects *objects;
    size_t words;
    struct map sets;
    struct memory *memories; /* One for each object. */
    Values work;
    struct map is_queued;
};

static bool has(const uint64_t *set, size_t number)
{
    return set && set[number / 64] >> number % 64 & 1;
}

#define EACH_MEMBER(number, f, set)                                                                \
    for (size_t number = 0; (set) && number < (f)->objects->all.count; number++)                   \
        if (has(set, number))

static Set set_with(const struct provenance *f, size_t number)
{
    Set set = NEW(f->p->arena, uint64_t, f->words);
    set[number / 64] = UINT64_C(1) << number % 64;
    return set;
}

/* Tells whether that added anything. */
static bool include(const struct provenance *f, Set *into, const uint64_t *from)
{
    uint64_t news = 0;
    if (from && !*into)
        *into = NEW(f->p->arena, uint64_t, f->words);
    for (size_t i = 0; from && i < f->words; i++) {
        news |= from[i] & ~(*into)[i];
        (*into)[i] |= from[i];
    }
    return news;
}

static bool is_made_up_constant(Value constant)
{
    Value number = opcode_of(constant) == LLVMIntToPtr ? operand(constant, 0) : NULL;
    return number && is_constant_int(number) && LLVMConstIntGetZExtValue(number) > NULL_PAGE_SIZE;
}

static Set set_of(struct provenance *f, Value value)
{
    Set set = map_get(&f->sets, value);
    if (set || !is_compound_constant(value))
        return set;
    for (unsigned i = 0; i < operand_count(value); i++)
        include(f, &set, set_of(f, operand(value, i)));
    if (is_made_up_constant(value))
        set = set_with(f, f->objects->all.count);
    map_put(f->p->arena, &f->sets, value, set);
    return set;
}

static void enqueue(struct provenance *f, Value instruction)
{
    if (!LLVMIsAInstruction(instruction) || map_get(&f->is_queued, instruction))
        return;
    map_put(f->p->arena, &f->is_queued, instruction, f);
    PUSH(f->p->arena, f->work, instruction);
}

static void grow(struct provenance *f, Value value, const uint64_t *news)
{
    Set set = map_get(&f->sets, value);
    if (!include(f, &set, news))
        return;
    map_put(f->p->arena, &f->sets, value, set);
    EACH_USE (use, value)
        enqueue(f, LLVMGetUser(use));
}

static void read_through(struct provenance *f, Value reader, Value pointer)
{
    Set places = set_of(f, pointer);
    EACH_MEMBER (number, f, places) {
        struct memory *memory = &f->memories[number];
        if (map_add(f->p->arena, &memory->is_reader, reader))
            PUSH(f->p->arena, memory->readers, reader);
        grow(f, reader, memory->contents);
    }
}

static void write_through(struct provenance *f, Value pointer, Value value)
{
    Set places = set_of(f, pointer);
    EACH_MEMBER (number, f, places) {
        struct memory *memory = &f->memories[number];
        if (f->objects->all.at[number].is_writable &&
            include(f, &memory->contents, set_of(f, value)))
            EACH (reader, memory->readers)
                enqueue(f, *reader);
    }
}

/* The set of a `memcpy` is that of what it copies. */
static void visit_access(struct provenance *f, Value access)
{
    if (copies_memory(access)) {
        read_through(f, access, operand(access, 1));
        write_through(f, operand(access, 0), access);
    } else if (LLVMIsAStoreInst(access)) {
        write_through(f, operand(access, 1), operand(access, 0));
    } else {
        read_through(f, access, operand(access, 0));
        for (unsigned i = 1; i < operand_count(access); i++)
            write_through(f, operand(access, 0), operand(access, i));
    }
}

static void visit(struct provenance *f, Value instruction)
{
    if (accessed_pointer(instruction) || copies_memory(instruction)) {
        visit_access(f, instruction);
        return;
    }
    if (LLVMIsAICmpInst(instruction) || is_void(LLVMTypeOf(instruction)) ||
        is_handle(LLVMTypeOf(instruction)) || object_of(f->objects, instruction))
        return;
    /* An index moves a pointer only within its object. A step from null is an address. */
    bool keeps_object = derived_from(instruction) && !LLVMIsNull(derived_from(instruction));
    unsigned end = keeps_object ? 1 : operand_count(instruction);
    for (unsigned i = first_option(instruction); i < end; i++)
        grow(f, instruction, set_of(f, operand(instruction, i)));
}

static void settle(struct provenance *f)
{
    for (size_t i = 0; i < f->work.count; i++) {
        map_put(f->p->arena, &f->is_queued, f->work.at[i], NULL);
        visit(f, f->work.at[i]);
    }
    f->work.count = 0;
}

static void start_from(struct provenance *f, Value value)
{
    const struct object *object = object_of(f->objects, value);
    if (object)
        map_put(f->p->arena, &f->sets, value, set_with(f, (size_t)(object - f->objects->all.at)));
    enqueue(f, value);
}

static void start_from_roots(struct provenance *f)
{
    EACH (object, f->objects->all)
        start_from(f, object->root);
    EACH_INSTRUCTION (instruction, f->p->module)
        start_from(f, instruction);
    for (size_t i = 0; i < f->objects->all.count; i++) {
        Value global = LLVMIsAGlobalVariable(f->objects->all.at[i].root);
        if (global && LLVMGetInitializer(global))
            include(f, &f->memories[i].contents, set_of(f, LLVMGetInitializer(global)));
    }
}

/* A pointer variable that was never set, or only to null, is not made up. */
static bool makes_up_pointer(struct provenance *f, Value cast)
{
    if (!LLVMIsAIntToPtrInst(cast) || set_of(f, cast) ||
        attached_metadata(cast, SPECULATED_METADATA))
        return false;
    Value number = operand(cast, 0);
    if (LLVMIsALoadInst(number) && is_variable(root_of(operand(number, 0))))
        return is_in_block(operand(number, 0));
    return !is_constant_int(number) || LLVMConstIntGetZExtValue(number) > NULL_PAGE_SIZE;
}

struct provenance *find_provenance(struct pass *p, struct objects *objects)
{
    struct provenance *f = NEW(p->arena, struct provenance, 1);
    *f = (struct provenance){p, objects, objects->all.count / 64 + 1,
                             .memories = NEW(p->arena, struct memory, objects->all.count)};
    start_from_roots(f);
    settle(f);
    EACH_INSTRUCTION (cast, p->module)
        if (makes_up_pointer(f, cast))
            grow(f, cast, set_with(f, objects->all.count));
    settle(f);
    return f;
}

ObjectList objects_behind(struct provenance *f, Value value)
{
    ObjectList list = {0};
    Set set = set_of(f, value);
    EACH_MEMBER (number, f, set)
        PUSH(f->p->arena, list, &f->objects->all.at[number]);
    return list;
}

bool may_be_made_up(struct provenance *f, Value pointer)
{
    return has(set_of(f, pointer), f->objects->all.count);
}
