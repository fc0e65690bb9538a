/* Removes the root signature, so that the container has none. Needs nothing. */
#include "dxil/passes.h"
#include "model/root_signature.h"

void strip_root_signature(struct pass *p)
{
    ir_erase_named_metadata(p->module, ROOT_SIGNATURES);
}
