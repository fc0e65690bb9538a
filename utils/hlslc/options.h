/* DXC's command line. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

struct list {
    const char **at; /* Ends in null. */
    size_t count;
};

/* A flag that was not given is null. Every text points into the command line. */
struct options {
    const char *const *words;
    size_t word_count;
    struct list inputs, defines, include_folders, warnings, extensions, exports, precise_outputs;
    struct list shifts, bindings, globals_binding, heaps; /* Each flag's name, then its operands. */
    const char *profile, *entry, *version, *validator, *level, *orientation;
    const char *object, *listing, *header, *variable, *reflection;
    const char *preprocesses, *preprocessed, *dependencies, *dependency_file;
    const char *has_16_bit_types, *is_precise, *has_source_lines;
    const char *spirv, *environment, *layout, *entry_name, *reconverges;
    const char *inverts_y, *has_dx_position_w, *has_row_major_bytes, *has_unknown_formats;
    const char *shifts_all, *flattens, *keeps_bindings, *keeps_interface, *reflects;
    const char *has_base_vertex, *has_base_instance, *location_order;
    const char *has_legacy_macros, *has_legacy_globals, *packing, *default_space, *denormals;
    const char *root_macro, *root_version, *root_signature, *strips_root_signature;
    const char *linkage, *exports_only_shaders, *may_alias;
    const char *has_payload_qualifiers, *has_no_payload_qualifiers;
    const char *batch, *jobs, *action;
    char problem[512];
};

/* False with the reason in `problem`. Either way the options must be disposed of. */
bool parse_options(const char *const *words, size_t count, struct options *out);
void dispose_options(struct options *);

/* Whether they say enough to compile, and do not contradict each other; else sets `problem`. */
bool check_options(struct options *);

bool is_root_signature_profile(const struct options *);
bool is_extension_name(const char *); /* One that -fspv-extension= takes. */

void print_help(FILE *);
