/* Short ways to build instructions with a pass's builder, and the walkers that position it. */
#pragma once

#include "support/pass.h"

/* Expands to the `values, count` arguments of a function. */
#define LIST(...) (const Value[]){__VA_ARGS__}, COUNT(((const Value[]){__VA_ARGS__}))

/* New instructions take the source location of `instruction`. */
void build_before(struct pass *, Value instruction);
void build_after(struct pass *, Value instruction); /* For a phi, after all phis. */
void build_at_end(struct pass *, Block);
void build_at_start(struct pass *, Value function); /* After its variables. */
Block new_block_before(struct pass *, Block next);

/* Returns null to leave the instruction, else its replacement, built with `pass.builder`.
 * For an instruction without a result, any other value just erases it. */
typedef Value rewrite_rule(struct pass *, Value instruction);

/* Offers the rule each instruction, but not those that it builds. Tells whether any changed. */
bool rewrite_instructions(struct pass *, rewrite_rule *);

void rewrite_function(struct pass *, Value function, rewrite_rule *);

/* The same for each block's last instruction, and for `calls_to(prefix)`. These are far quicker. */
void rewrite_terminators(struct pass *, rewrite_rule *);
void rewrite_terminators_of(struct pass *, Value function, rewrite_rule *);
bool rewrite_calls(struct pass *, const char *prefix, rewrite_rule *);

/* A rule that needs more than the pass is given as an expression of the instruction, as in
 * `REWRITE_INSTRUCTIONS(p, each, narrow(p, &widths, each))`. */
#define REWRITE(p, instruction, replacement)                                                       \
    (build_before(p, instruction), replace_if_any(instruction, replacement))
#define REWRITE_INSTRUCTIONS(p, instruction, replacement)                                          \
    EACH_INSTRUCTION (instruction, (p)->module)                                                    \
    REWRITE(p, instruction, replacement)
#define REWRITE_CALLS(p, prefix, call, replacement)                                                \
    do {                                                                                           \
        Values calls_ = calls_to((p)->arena, (p)->module, prefix);                                 \
        EACH (each_, calls_) {                                                                     \
            Value call = *each_;                                                                   \
            REWRITE(p, call, replacement);                                                         \
        }                                                                                          \
    } while (0)

bool replace_if_any(Value instruction, Value replacement); /* Tells whether there is one. */

/* Constants. Those of a vector type have the value in each lane. */
Value u32(struct pass *, uint32_t);
Value integer(Type, int64_t);
Value real(Type, double);

#define BINARY_BUILDERS(X)                                                                         \
    X(add, Add)                                                                                    \
    X(sub, Sub)                                                                                    \
    X(mul, Mul)                                                                                    \
    X(udiv, UDiv)                                                                                  \
    X(urem, URem)                                                                                  \
    X(shl, Shl)                                                                                    \
    X(lshr, LShr)                                                                                  \
    X(ashr, AShr)                                                                                  \
    X(bit_and, And)                                                                                \
    X(bit_or, Or)                                                                                  \
    X(bit_xor, Xor)                                                                                \
    X(float_add, FAdd)                                                                             \
    X(float_sub, FSub)                                                                             \
    X(float_mul, FMul)                                                                             \
    X(float_div, FDiv)
#define DECLARE_BUILDER(name, opcode) Value name(struct pass *, Value, Value);
BINARY_BUILDERS(DECLARE_BUILDER)

/* Builds nothing where an integer operand is the operation's identity. */
Value binary(struct pass *, LLVMOpcode, Value, Value);
Value with_constant(struct pass *, LLVMOpcode, Value, int64_t);

Value compare(struct pass *, LLVMIntPredicate, Value, Value);
Value compare_to(struct pass *, LLVMIntPredicate, Value, int64_t);
Value float_compare(struct pass *, LLVMRealPredicate, Value, Value);
Value choose(struct pass *, Value condition, Value if_true, Value if_false);

/* Gives a new operation the fast-math flags of an old one, and returns it. */
Value with_fast_math_of(Value, Value model);

Value convert(struct pass *, LLVMOpcode, Value, Type);
Value resize(struct pass *, Value, Type);        /* Truncates or extends with zeros. */
Value resize_signed(struct pass *, Value, Type); /* Truncates or extends the sign. */
Value bitcast(struct pass *, Value, Type);
Value as_integer(struct pass *, Value); /* The bits of each lane. */
Type memory_type(struct pass *, Type);  /* A `bool` is a word in memory. */

/* A scalar counts as a vector of one lane. */
Value lane(struct pass *, Value, unsigned index);
Value from_lanes(struct pass *, Type, const Value *lanes);
Value splat(struct pass *, Type, Value scalar);

/* One of `count` values, by selects. The first stands in for an index out of range. */
Value pick(struct pass *, Value index, const Value *values, size_t count);

Value member(struct pass *, Value aggregate, unsigned index);
Value from_members(struct pass *, Type, const Value *members, size_t count);

/* The address of element `index` of the array or vector, of type `sequence`, at `pointer`. */
Value element_pointer(struct pass *, Type sequence, Value pointer, Value index);
Value byte_pointer(struct pass *, Value pointer, Value offset);
Value load(struct pass *, Type, Value pointer);
Value store(struct pass *, Value, Value pointer);
Value unaligned(Value access);                           /* Makes it claim no alignment. */
Value new_variable(struct pass *, Value function, Type); /* Leaves the builder where it was. */
Value copy_instruction(struct pass *, Value);
void add_incoming(Value phi, Value, Block from);

Value string_constant(struct pass *, const char *); /* A private global. */

/* Metadata, wrapped as values. A node's operands may be constants, metadata or null. */
Value string_node(struct pass *, const char *);
Value node_of(struct pass *, const Value *operands, size_t count);
/* One that has itself as an operand before those, as a loop's has. */
Value self_referring_node(struct pass *, const Value *operands, size_t count);

Value call_intrinsic(struct pass *, const char *name, Type result, const Value *, size_t count);

/* The result of an intrinsic on constants, if LLVM can work it out; else null. */
Value folded_intrinsic(struct pass *, const char *name, Type result, const Value *, size_t count);

Value call_variadic_intrinsic(struct pass *, const char *name, const Value *, size_t count);

/* The same for one of the plugin's own target, named without "llvm.dx." or "llvm.spv.". */
Value call_shader_intrinsic(struct pass *, const char *name, Type result, const Value *,
                            size_t count);

/* The same for an operation that this project adds to the target's; see docs/frontends.md. */
Value call_reserved(struct pass *, const char *name, Type result, const Value *, size_t count);

/* Calls the intrinsic or reserved operation that `model` calls, with other types. */
Value call_like(struct pass *, Value model, Type result, const Value *, size_t count);

/* Declares `name`, unless the module has it. */
Value declare_function(struct pass *, const char *name, Type);
Type function_type_for(struct pass *, Type result, const Value *arguments, size_t count);
Value call_function(struct pass *, Value function, const Value *arguments, size_t count);
