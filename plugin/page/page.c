// SPDX-License-Identifier: GPL-3.0-or-later
// The user's text reaches the page only as JSON strings. page.js has the types of what is written.
#include "page/page.h"

#include "driver/listing.h"
#include "page/flow.h"
#include "page/json.h"
#include "x86/print.h"

#define EMBED(name, path)                                                                    \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ": .incbin " \
            "\"plugin/page/" path "\"\n.byte 0\n.popsection");                               \
    extern const char name[]

EMBED(page_markup, "page.html");
EMBED(page_style, "page.css");
EMBED(page_charts, "charts.js");
EMBED(page_script, "page.js");

static void write_place(Json *json, SourcePlace place) {
    json_string(json, "file", place.file);
    json_number(json, "line", place.line);
}

static void write_lines(Json *json, const char *key, PageLines lines) {
    json_open(json, key, '[');
    for (int i = 0; i < lines.count; i++) {
        json_open(json, NULL, '{');
        json_string(json, "text", lines.at[i].text);
        write_place(json, lines.at[i].place);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_cost(Json *json, const char *key, Cost cost) {
    json_open(json, key, '{');
    json_number(json, "instructions", cost.instructions);
    json_number(json, "cycles", cost.cycles);
    json_number(json, "latency", cost.latency);
    json_number(json, "throughput", cost.throughput);
    json_close(json, '}');
}

static const char *lane_of(const Instruction *instruction, const Flow *flow) {
    Work work = instruction_effect(instruction).work;
    if (flow->chain)
        return flow->chain & FLAG_CF ? "cf" : "of";
    if (work == WORK_MULTIPLY || work == WORK_WIDE_MULTIPLY)
        return "multiply";
    return work == WORK_MOVE ? "move" : "other";
}

static void write_waits(Json *json, const Flow *flow) {
    json_open(json, "waits", '[');
    VEC_EACH (wait, flow->waits) {
        json_open(json, NULL, '{');
        json_string(json, "what", wait->what);
        json_number(json, "producer", wait->producer);
        json_number(json, "ready", wait->ready);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_instruction(Workspace *ws, Json *json, const Region *origins,
                              const Instruction *instruction, int cycle, const Flow *flow) {
    Origin origin = instruction->origin;
    json_open(json, NULL, '{');
    json_string(json, "text", instruction_text(ws, instruction));
    json_string(json, "lane", lane_of(instruction, flow));
    json_number(json, "cycle", cycle);
    json_number(json, "live", flow->live);
    json_boolean(json, "loads", instruction_effect(instruction).loads);
    json_number(json, "sum", origin.sum);
    json_number(json, "bucket", origin.column);
    json_number(json, "line", origins ? origin_line(origins, origin) : 0);
    write_waits(json, flow);
    json_close(json, '}');
}

static void write_schedule(Workspace *ws, Json *json, const PageRegion *region) {
    const Code *code = region->code;
    const Target *target = &region->target;
    Timeline timeline = code_timeline(ws, code, target);
    const Flow *flows = trace_flow(ws, code, target, region->results, timeline.done);

    json_open(json, "schedule", '{');
    write_cost(json, "cost", region->after);
    json_number(json, "multiplierBound", timeline.multiplier_bound);
    json_number(json, "dispatchBound", timeline.dispatch_bound);
    json_number(json, "criticalPath", timeline.critical_path);
    json_number(json, "registers", __builtin_popcount(target->usable));
    json_number(json, "slots", code->slots);
    json_open(json, "code", '[');
    for (int i = 0; i < code->instructions.count; i++)
        write_instruction(ws, json, region->origins, &code->instructions.at[i], timeline.start[i],
                          &flows[i]);
    json_close(json, ']');
    json_close(json, '}');
}

static void write_region(Workspace *ws, Json *json, const PageRegion *region) {
    json_open(json, NULL, '{');
    json_string(json, "recognised", region->recognised);
    json_string(json, "refusal", region->refusal);
    json_boolean(json, "forOverlap", region->is_for_overlap);
    write_place(json, region->place);
    json_string(json, "cpu", cpus[region->target.cpu].name);
    json_number(json, "trips", region->trips);
    write_cost(json, "gccCost", region->before);
    write_lines(json, "gccCode", region->gcc_code);
    if (region->code)
        write_schedule(ws, json, region);
    json_close(json, '}');
}

static void write_facts(Workspace *ws, Json *json, const FunctionPage *page) {
    json_open(json, NULL, '{');
    json_string(json, "name", page->name);
    write_place(json, page->definition);
    json_boolean(json, "rewritten", page->is_rewritten);
    json_string(json, "verdict", page->verdict);
    json_open(json, "obstacle", '{');
    json_string(json, "text", page->obstacle);
    write_place(json, page->obstacle_place);
    json_close(json, '}');
    write_lines(json, "source", page->source);
    json_open(json, "regions", '[');
    for (int i = 0; i < page->region_count; i++)
        write_region(ws, json, &page->regions[i]);
    json_close(json, ']');
    json_close(json, '}');
}

void print_page(Workspace *ws, const FunctionPage *page, FILE *out) {
    fprintf(out, "%s<style>\n%s</style>\n", page_markup, page_style);
    fputs("<script id=\"facts\" type=\"application/json\">", out);
    write_facts(ws, &(Json){out, false}, page);
    fprintf(out, "</script>\n<script>\n%s%s</script>\n", page_charts, page_script);
}
