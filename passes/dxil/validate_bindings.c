/* The checks that LLVM's back end makes after the optimizer, in its words: counters, overlapping
 * registers, and resources against the root signature. Takes any fragment, and changes nothing.
 * `dxil-verify` makes these and many more on a lowered module. */
#include "dxil/analysis.h"
#include "dxil/passes.h"
#include "dxil/verify.h"

static bool reaches(const struct binding *earlier, const struct binding *later)
{
    return earlier->type.class == later->type.class && earlier->space == later->space &&
           later->lower_bound <= upper_bound(earlier);
}

static const char *bare_name(struct pass *p, const struct binding *binding)
{
    return *binding->name ? escaped(p->arena, binding->name) : "(unnamed)";
}

void validate_overlaps(struct pass *p, const struct resources *resources)
{
    enum { MAX_PAIRS = 100 };
    unsigned pairs = 0;
    for (size_t i = 0; i < resources->all.count; i++) {
        const struct binding *earlier = &resources->all.at[i]->binding;
        for (size_t k = i + 1; k < resources->all.count && claims_registers(earlier); k++) {
            const struct binding *later = &resources->all.at[k]->binding;
            if (!reaches(earlier, later) || pairs == MAX_PAIRS)
                break;
            if (!claims_registers(later))
                continue;
            report(
                p, NULL,
                "resource %s at register %u overlaps with resource %s at register %u in space %u",
                bare_name(p, earlier), earlier->lower_bound, bare_name(p, later),
                later->lower_bound, later->space);
            pairs++;
        }
    }
}

static void validate_resources(struct pass *p, const struct resources *resources)
{
    EACH (each, resources->all)
        if (counts_both_ways(*each))
            report(p, (*each)->calls.at[0],
                   "RWStructuredBuffers may increment or decrement their counters, but not both. "
                   "Resource %s does both",
                   binding_label(p->arena, &(*each)->binding));
    validate_overlaps(p, resources);
}

static void validate_record(struct pass *p, const struct root_signature *signature,
                            const struct record *record)
{
    const char *class = range_name(record->class);
    switch (root_fit(signature, stage_of(signature->function), record)) {
    case NOT_IN_ROOT:
        report(p, NULL, "%s register %u in space %u does not have a binding in the Root Signature",
               class, record->lower_bound, record->space);
        break;
    case NEEDS_TABLE:
        report(p, NULL,
               "%s at register %u and space %u is bound to a texture or typed buffer. %s root "
               "descriptors can only be Raw or Structured buffers.%s",
               class, record->lower_bound, record->space, class,
               record->has_counter ? " They have no counter." : "");
        break;
    case STAGE_DENIED:
        report(p, NULL,
               "Shader has root bindings but root signature uses a DENY flag to disallow root "
               "binding access to the shader stage.");
        break;
    case FITS_ROOT:
        break;
    }
}

static Records validated_records(struct pass *p)
{
    if (is_lowered(p->module) && !binding_calls(p->arena, p->module).count)
        return read_records(p->arena, p->module);
    const struct analysis *analysis = host_analysis(p->host);
    validate_resources(p, &analysis->resources);
    faults_merge(p->faults, &analysis->faults);
    return records_of(p->arena, analysis->module, &analysis->resources);
}

void validate_bindings(struct pass *p)
{
    Records records = validated_records(p);
    RootSignatures signatures = read_root_signatures(p->faults, p->module);
    EACH (signature, signatures) {
        check_root_overlaps(p->faults, signature);
        /* A library's resources may be any entry point's. */
        if (signature->function && module_stage(p->module) != STAGE_LIBRARY)
            EACH (record, records)
                validate_record(p, signature, record);
    }
}
