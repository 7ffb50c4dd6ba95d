// SPDX-License-Identifier: GPL-3.0-or-later
#include "driver/listing.h"

#include "x86/print.h"

static const char *bucket_text(Workspace *ws, Origin origin) {
    return origin.sum < 0 ? ""
                          : workspace_format(ws, "sum %d bucket %d", origin.sum, origin.column);
}

int origin_line(const Region *region, Origin origin) {
    return origin.line || origin.value == NO_VALUE ? origin.line
                                                   : ir_node(region, origin.value)->line;
}

static const char *source_text(const Region *region, Origin origin) {
    if (origin.value == NO_VALUE)
        return "";
    int line = origin_line(region, origin);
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

static void print_bounds(const Timeline *timeline, Cost cost, CpuId cpu, FILE *out) {
    fprintf(out, "# latency %.1f, throughput %.1f cycles on the %s model\n", cost.latency,
            cost.throughput, cpus[cpu].name);
    fprintf(out, "# bounds: multiplier %.1f, dispatch %.1f, critical path %d\n",
            timeline->multiplier_bound, timeline->dispatch_bound, timeline->critical_path);
    fputs("#  cycle\n", out);
}

void print_listing(const Region *region, const Code *code, const Target *target, FILE *out) {
    Workspace *ws = region->ws;
    Timeline timeline = code_timeline(ws, code, target);
    print_bounds(&timeline, code_cost(ws, code, target), target->cpu, out);
    for (int i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.at[i];
        const char *text = instruction_text(ws, instruction);
        print_annotated(region, workspace_format(ws, "%4d  %s", timeline.start[i], text),
                        instruction->origin, out);
    }
}
