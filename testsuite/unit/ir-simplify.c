// SPDX-License-Identifier: GPL-3.0-or-later
// Simplifying keeps what a region does however its pointers overlap, and removes what it can.
#include "random-region.h"
#include "simulate.h"

static void compare_effects(void *argument) {
    Trial *trial = argument;
    const Region *region = trial->subject = random_region(trial->ws, 50);
    if (!regions_agree(region, ir_simplify(region), 12))
        refuse(trial->ws, "the simplified region behaves differently");
}

static const struct {
    const char *name, *text;
    int loads, stores;
} EXAMPLES[] = {
    {"a dead load goes", "v = load p 0", 0, 0},
    {"a repeated load goes", "v = load p 0\n w = load p 0\n output rax v\n output rcx w", 1, 0},
    {"a load of half a word goes, though it comes first",
     "v = load p 4 size 4\n w = load p 0\n output rax v\n output rcx w", 1, 0},
    {"a load of a stored word goes", "store p q 0\n v = load p 0\n output rax v", 0, 1},
    {"an overwritten store goes", "store p q 0\n store q q 0\n store p p 0", 0, 2},
    {"a partly overwritten store stays", "store p q 0\n store p p 0 size 4", 0, 2},
    {"a store that may be read stays", "store p q 0\n v = load q 0\n store p v 0", 1, 2},
    {"a load stays after a store that may alias it",
     "v = load p 0\n store q v 0\n w = load p 0\n output rax w", 2, 1},
    {"a load stays after a store to its last byte",
     "v = load p 0\n store p q 7\n w = load p 0\n output rax v\n output rcx w", 2, 1},
    {"a load stays after a store to its first byte",
     "v = load p 7\n store p q 0\n w = load p 7\n output rax v\n output rcx w", 2, 1},
    {"a load stays if each group is distinct only from a third",
     "v = load p 0 group 2\n store q v 0 group 3\n w = load p 0 group 2\n output rax w\n"
     "distinct 1 3\n distinct 2 4",
     2, 1},
    {"a load goes after a distinct store",
     "v = load p 0 group 1\n store q v 0 group 2\n w = load p 0 group 1\n output rax w\n"
     "distinct 2 1",
     1, 1},
};

int main(void) {
    check_property("simplifying keeps memory and outputs", 2000, compare_effects);
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(EXAMPLES); i++) {
        const char *text =
            workspace_format(ws, "p = input rdi\n q = input rsi\n%s", EXAMPLES[i].text);
        RegionStatistics left = ir_statistics(ir_simplify(ir_parse(ws, text)));
        expect(EXAMPLES[i].name,
               left.loads == EXAMPLES[i].loads && left.stores == EXAMPLES[i].stores);
    }
    workspace_free(ws);
    return 0;
}
