/* Prints many calls as LLVM does, but quickly. */
#pragma once

#include <llvm-c/ExternC.h>
#include <llvm-c/Types.h>

LLVM_C_EXTERN_C_BEGIN

struct call_printer;
struct call_printer *call_printer_create(LLVMModuleRef);

/* The call must have a result. The text is valid until the next is asked for. */
const char *call_printer_print(struct call_printer *, LLVMValueRef call);
void call_printer_dispose(struct call_printer *);

LLVM_C_EXTERN_C_END
