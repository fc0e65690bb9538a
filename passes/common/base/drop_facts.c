/* Removes the front end's facts, but for the signature, so that no later run acts on them again.
 * Needs the early steps, which are what reads them. */
#include "common/base/drop_facts.h"

void forget_facts(struct pass *p, unsigned kinds)
{
    Facts facts = read_facts(p->arena, p->module, ANY_FACT);
    ir_erase_named_metadata(p->module, FACTS_METADATA);
    EACH (fact, facts)
        if (!(kinds >> fact->kind & 1))
            LLVMAddNamedMetadataOperand(p->module, FACTS_METADATA, fact->node);
}

void drop_facts(struct pass *p)
{
    forget_facts(p, ~(1U << FACT_INPUT | 1U << FACT_OUTPUT));
}
