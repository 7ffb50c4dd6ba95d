// SPDX-License-Identifier: GPL-3.0-or-later
// What stands beside the proof: the check of simplification, the timing list and the limits.
#include "check/alike.h"
#include "check/timing.h"
#include "driver/pipeline.h"
#include "random-region.h"
#include "x86/code.h"

#define OPERANDS "r = input rdi\n a = input rsi\n x = load a 0\n y = load a 8\n 0 = const 0\n"

static const struct {
    const char *name, *first, *second;
} UNLIKE[] = {
    {"a lost carry shows", "l h = mul x y\n s c = add l x 0\n t d = add h y c\n output rax t\n",
     "l h = mul x y\n t d = add h y 0\n output rax t\n"},
    {"a lost store shows", "store r x 0\n store r y 8\n", "store r x 0\n"},
    {"a narrower store shows", "store r x 5\n", "store r x 5 size 4\n"},
    {"a lost output shows", "output rax x\n", ""},
    {"a stale load shows", "store a y 3 size 2\n z = load a 0\n output rax z\n",
     "store a y 3 size 2\n output rax x\n"},
};

static const char LOADED_POINTERS[] =
    OPERANDS "u = load x 0 group 1\n store y r 0 group 2\n v = load x 0 group 1\n"
             "output rax u\n output rdx v\n distinct 1 2\n";

static void simplify_random_region(void *argument) {
    Trial *trial = argument;
    trial->subject = random_region(trial->ws, 30);
    if (!regions_run_alike(trial->subject, ir_simplify(trial->subject)))
        refuse(trial->ws, "it is taken for wrong");
}

static void check_pair(void *argument) {
    const Region **pair = argument;
    check_simplification(pair[0], pair[1]);
}

// The pages are never touched, so they cost nothing.
static void take_600_megabytes(void *ws) {
    workspace_alloc(ws, 600 << 20);
}

static void check_memory_budget(Workspace *ws) {
    Workspace *child = workspace_child(ws);
    report("memory within the budget is given", attempt(ws, take_600_megabytes, child));
    expect_phrase("memory past it is refused", attempt(ws, take_600_megabytes, ws), "budget");
    workspace_empty(child);
    report("memory that was freed counts no more", attempt(ws, take_600_megabytes, ws));
}

typedef struct {
    Workspace *ws;
    IntVec vector;
    Table table;
} Growing;

static void fill_vector(void *argument) {
    for (Growing *growing = argument;;)
        VEC_PUSH(growing->ws, growing->vector, 0);
}

static void fill_table(void *argument) {
    Growing *growing = argument;
    for (uint64_t key = 0;; key++)
        table_entry(growing->ws, &growing->table, &key, 1)->value = 1;
}

// The search goes on after a refusal, with the same arrays and tables.
static void check_refused_growth(Workspace *ws) {
    Growing growing = {.ws = ws};
    workspace_alloc(ws, 1022 << 20);
    attempt(ws, fill_table, &growing);
    int entries = 0;
    for (uint64_t key = 0; key < 100; key++)
        entries += table_entry(ws, &growing.table, &key, 1)->value == 1;
    expect("a table that cannot grow keeps its entries", entries == 100);

    workspace_empty(ws);
    workspace_alloc(ws, 1022 << 20);
    attempt(ws, fill_vector, &growing);
    expect("an array that cannot grow claims no more room",
           growing.vector.count && growing.vector.capacity == growing.vector.count);
    workspace_empty(ws);
}

static const char *refusal_of_squarings(Workspace *ws, int count, bool stores_each) {
    Region *region = region_new(ws);
    Value word = ir_leaf(region, IR_INPUT, RAX);
    for (int i = 0; i < count; i++) {
        word = ir_mul(region, word, word).high;
        if (stores_each)
            ir_store(region, (Address){ir_leaf(region, IR_INPUT, RDI), 8 * i}, 8, 0, word);
    }
    region->outputs[RAX] = word;
    return rewrite_region(&(Request){.region = region}).refusal;
}

// Each store may change the factors that are loaded next.
static const char *refusal_of_row(Workspace *ws, int count) {
    const char *text = "r = input rdi\n a = input rsi\n 0 = const 0\n k0 = const 0\n";
    for (int i = 0; i < count; i++)
        text =
            workspace_format(ws,
                             "%1$s x%2$d = load a %3$d\n y%2$d = load a -8\n z%2$d = load r %3$d\n"
                             "l%2$d h%2$d = mul x%2$d y%2$d\n s%2$d c%2$d = add l%2$d z%2$d 0\n"
                             "u%2$d e%2$d = add h%2$d 0 c%2$d\n t%2$d d%2$d = add s%2$d k%2$d 0\n"
                             "k%4$d f%2$d = add u%2$d 0 d%2$d\n store r t%2$d %3$d\n",
                             text, i, 8 * i, i + 1);
    text = workspace_format(ws, "%s output rax k%d\n", text, count);
    const Request request = {.region = ir_parse(ws, text), .target = {.usable = 0xffef}};
    return rewrite_region(&request).refusal;
}

int main(void) {
    Workspace *ws = workspace_new();
    for (int i = 0; i < COUNT_OF(UNLIKE); i++) {
        const Region *first = ir_parse(ws, workspace_format(ws, OPERANDS "%s", UNLIKE[i].first));
        const Region *second = ir_parse(ws, workspace_format(ws, OPERANDS "%s", UNLIKE[i].second));
        expect_phrase(UNLIKE[i].name, attempt(ws, check_pair, (const Region *[]){first, second}),
                      "changed a result");
    }
    expect_phrase("a fault outlasts its attempt", workspace_fault(ws), "internal error");
    workspace_empty(ws);
    const Region *loaded = ir_parse(ws, LOADED_POINTERS);
    expect("pointers from memory are apart", regions_run_alike(loaded, ir_simplify(loaded)));
    check_property("right simplifications pass", 500, simplify_random_region);

    bool all_fixed = true;
    for (int op = 0; op < X86_OP_COUNT; op++)
        all_fixed &= has_fixed_timing(x86_ops[op].mnemonic);
    expect("every operation has fixed timing", all_fixed);
    expect("a division and a branch do not", !has_fixed_timing("div") && !has_fixed_timing("jc"));

    expect_phrase("too many values", refusal_of_squarings(ws, 80000, false), "largest region");
    expect_phrase("too many accesses", refusal_of_squarings(ws, 5000, true), "largest region");
    expect_phrase("too many stores", refusal_of_squarings(ws, 300, true), "largest region");
    expect_phrase("a plan that grows with the square", refusal_of_row(ws, 200), "times as long");
    workspace_empty(ws);
    check_refused_growth(ws);
    check_memory_budget(ws);
    workspace_free(ws);
    return 0;
}
