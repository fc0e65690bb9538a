#include "memory.h"
#include "operations.h"

#include <inttypes.h>
#include <string.h>

static unsigned bytes_of(Scalar type)
{
    return (type.width + 7) / 8;
}

Memory allocate_memory(size_t size)
{
    return (Memory){allocate(size, 1), allocate(size, 1), size};
}

void copy_memory(Memory to, Memory from)
{
    if (!from.size)
        return;
    memcpy(to.bytes, from.bytes, from.size);
    memcpy(to.undefined, from.undefined, from.size);
}

void write_memory(Memory memory, size_t at, Scalar type, Datum value)
{
    write_little_endian(memory.bytes + at, bytes_of(type), value.bits);
    write_little_endian(memory.undefined + at, bytes_of(type), value.undefined);
}

Datum compute_address(const Instruction *address, const Datum *registers)
{
    Datum base = registers[address->operands[0].first_register];
    uint64_t offset = base.bits + address->offset;
    bool is_undefined = base.undefined;
    for (unsigned i = 1; i < address->operand_count; i++) {
        const Operand *index = &address->operands[i];
        Datum value = registers[index->first_register];
        offset += (uint64_t)sign_extend(value.bits, index->type.width) * index->scale;
        is_undefined |= value.undefined != 0;
    }
    uint64_t object = base.bits & ~ones(OFFSET_BITS);
    return known_unless(is_undefined, object | (offset & ones(OFFSET_BITS)));
}

static void offset_pointer(const Step *step)
{
    give(step, compute_address(step->at, step->thread->registers));
}

typedef struct {
    Memory memory;
    size_t at;
    Scalar type;
} Cell;

static const Object *object_at(const Step *step, uint64_t pointer)
{
    const Program *program = step->dispatch->program;
    uint64_t number = pointer >> OFFSET_BITS;
    if (!number || number >= program->object_count)
        stop(step, "the pointer is to no variable");
    return &program->objects[number];
}

static Cell find_cell(const Step *step, unsigned pointer_index, Scalar type, bool is_written)
{
    static const char *const names[] = {"local or static", "groupshared", "constant"};
    uint64_t pointer = defined_argument(step, pointer_index, "the address");
    const Object *object = object_at(step, pointer);
    int64_t offset = sign_extend(pointer, OFFSET_BITS);
    if (offset < 0 || (uint64_t)offset + bytes_of(type) > object->size)
        stop(step, "byte %" PRId64 " is outside a %s variable of %zu bytes", offset,
             names[object->space], object->size);
    if (is_written && object->space == SPACE_CONSTANT)
        stop(step, "a constant is written");
    const Memory memories[] = {step->thread->memory, step->dispatch->groupshared,
                               step->dispatch->program->initial[SPACE_CONSTANT]};
    return (Cell){memories[object->space], object->start + offset, type};
}

static Datum read_cell(Cell cell)
{
    return (Datum){read_little_endian(cell.memory.bytes + cell.at, bytes_of(cell.type)),
                   read_little_endian(cell.memory.undefined + cell.at, bytes_of(cell.type))};
}

static void write_cell(Cell cell, Datum value)
{
    write_memory(cell.memory, cell.at, cell.type, value);
}

static void load(const Step *step)
{
    give(step, read_cell(find_cell(step, 0, step->at->type, false)));
}

static void store(const Step *step)
{
    write_cell(find_cell(step, 1, operand(step, 0)->type, true), argument(step, 0));
}

static void modify(const Step *step)
{
    Cell cell = find_cell(step, 0, step->at->type, true);
    Datum old = read_cell(cell);
    write_cell(cell, fold(step->at->detail, cell.type, old, argument(step, 1)));
    give(step, old);
}

static void compare_and_exchange(const Step *step)
{
    Cell cell = find_cell(step, 0, step->at->type, true);
    Datum old = read_cell(cell), expected = argument(step, 1);
    write_cell(cell, exchange_if_equal(old, expected, argument(step, 2)));
    give(step, old);
    give_field(step, 1, (Datum){old.bits == expected.bits, old.undefined || expected.undefined});
}

static void forget_contents(const Step *step)
{
    const Object *object = object_at(step, defined_argument(step, 0, "the address"));
    if (object->space == SPACE_THREAD && object->size)
        memset(step->thread->memory.undefined + object->start, UINT8_MAX, object->size);
}

const Operation lifetime_marker = ROW(LLVMCall, forget_contents);

const Operation memory_instructions[] = {
    ROW(LLVMGetElementPtr, offset_pointer),
    ROW(LLVMLoad, load),
    ROW(LLVMStore, store),
    ROW(LLVMAtomicRMW, modify),
    ROW(LLVMAtomicCmpXchg, compare_and_exchange),
    {0},
};
