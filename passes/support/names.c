#include "support/names.h"

#include "bridge/io.h"

const char *plain_name(struct arena *arena, const char *name)
{
    const char *rest = after_prefix(name, MANGLED_PREFIX);
    return rest ? format(arena, "%.*s", (int)strcspn(rest, "@"), rest) : name;
}

const char *source_name(struct arena *arena, const char *name)
{
    return io_demangle(arena, plain_name(arena, name));
}
