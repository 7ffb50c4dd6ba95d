// SPDX-License-Identifier: GPL-3.0-or-later
// Printed regions parse back unchanged, and malformed text is refused with its line.
#include "random-region.h"

static bool same_node(const Node *a, const Node *b) {
    return a->op == b->op && a->imm == b->imm && a->size == b->size && a->group == b->group &&
           a->line == b->line && memcmp(a->in, b->in, ir_ops[a->op].operands * sizeof(Value)) == 0;
}

static bool same_region(const Region *a, const Region *b) {
    if (a->nodes.count != b->nodes.count || a->distinct.count != b->distinct.count)
        return false;
    for (Value value = 0; value < a->nodes.count; value++)
        if (!same_node(ir_node(a, value), ir_node(b, value)))
            return false;
    return memcmp(a->outputs, b->outputs, sizeof a->outputs) == 0 &&
           memcmp(a->distinct.at, b->distinct.at, a->distinct.count * sizeof(GroupPair)) == 0;
}

static void round_trip(void *argument) {
    Trial *trial = argument;
    Region *region = random_region(trial->ws, 30);
    trial->subject = region;
    int line = 0;
    VEC_EACH (node, region->nodes)
        node->line = line = node->op == IR_SECOND ? line : random_below(3);
    if (!same_region(region, ir_parse(trial->ws, text_of(region))))
        refuse(trial->ws, "the parsed region differs");
    if (!same_region(region, region_copy(trial->ws, region)))
        refuse(trial->ws, "the copy differs");
}

static const struct {
    const char *line, *complaint;
} MALFORMED[] = {
    {"y = frobnicate x", "expected an operation"},
    {"y = add x x x", "expected an operation with that many results"},
    {"y = second x", "expected an operation"},
    {"y z w = add x x x", "expected '='"},
    {"y", "expected '='"},
    {"y = and x", "expected a defined value, found ''"},
    {"y = and x y", "expected a defined value, found 'y'"},
    {"x = const 1", "expected a new name"},
    {"y y = mul x x", "expected a new name"},
    {"y = const 12z", "expected a number"},
    {"y = const 0x10000000000000000", "expected a number"},
    {"y = shl x 64", "expected a number in range"},
    {"y = shl x 0", "expected a number in range"},
    {"y = load x 0x80000000", "expected a number in range"},
    {"y = load x 0 size 3", "expected a size of 1, 2, 4 or 8, found '3'"},
    {"y = const 1 size 8", "expected the end of the line"},
    {"y = input eax", "expected a register"},
    {"output rax x x", "expected the end of the line"},
    {"distinct 1", "expected a number"},
    {"a_name_that_is_longer_than_any_token = const 1", "a word is too long"},
};

typedef struct {
    Workspace *ws;
    const char *text;
} Parse;

static void parse(void *argument) {
    const Parse *request = argument;
    ir_parse(request->ws, request->text);
}

int main(void) {
    check_property("printing and parsing give the same region", 300, round_trip);
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(MALFORMED); i++) {
        Parse request = {ws, workspace_format(ws, "x = input rax # a comment\n\n%s\noutput rax x",
                                              MALFORMED[i].line)};
        expect_phrase(MALFORMED[i].line, attempt(ws, parse, &request),
                      workspace_format(ws, "line 3: %s", MALFORMED[i].complaint));
    }
    workspace_free(ws);
    return 0;
}
