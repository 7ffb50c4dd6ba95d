// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/listing.h"

#include "x86/print.h"

static const char *bucket_text(Workspace *ws, Origin origin) {
    return origin.sum < 0 ? ""
                          : workspace_format(ws, "sum %d bucket %d", origin.sum, origin.column);
}

static const char *source_text(const Region *region, Origin origin) {
    if (origin.value == NO_VALUE)
        return "";
    int line = origin.line ? origin.line : ir_node(region, origin.value)->line;
    return line ? workspace_format(region->ws, "v%d, line %d", origin.value, line)
                : workspace_format(region->ws, "v%d", origin.value);
}

void print_annotated(const Region *region, const char *text, Origin origin, FILE *out) {
    const char *bucket = bucket_text(region->ws, origin);
    const char *source = source_text(region, origin);
    if (*bucket || *source)
        fprintf(out, "    %-42s # %-*s%s\n", text, *source ? 18 : 0, bucket, source);
    else
        fprintf(out, "    %s\n", text);
}

void print_listing(const Region *region, const Code *code, FILE *out) {
    VEC_EACH (instruction, code->instructions)
        print_annotated(region, instruction_text(region->ws, instruction), instruction->origin,
                        out);
}
