// SPDX-License-Identifier: GPL-3.0-or-later
// Kernels fall into the expected sums, and the sums of any region compute what it computes.
#include "algebra/sums.h"
#include "examples.h"
#include "products.h"
#include "random-region.h"
#include "simulate.h"

typedef enum {
    UNVISITED,
    STARTED,
    FINISHED
} Progress;

typedef struct {
    Workspace *ws;
    const Sums *sums;
    const uint64_t *numbers; // by value
    uint64_t *words;         // by recipe, as is progress
    Progress *progress;
} Evaluation;

static uint64_t recipe_word(const Evaluation *evaluation, int id);

static uint64_t digit(const Evaluation *evaluation, int id) {
    const Recipe *recipe = &evaluation->sums->recipes.at[id];
    const Sum *sum = &evaluation->sums->sums.at[recipe->sum];
    mpz_ptr total = integer_new(evaluation->ws);
    mpz_ptr term = integer_new(evaluation->ws);
    if (recipe->column >= sum->columns)
        refuse(evaluation->ws, "w%d lies above its sum", id);
    mpz_set(total, sum->constant);
    VEC_EACH (addend, sum->addends) {
        if (addend->column > recipe->column || addend->gate == id)
            continue;
        mpz_mul_2exp(term, addend->coefficient, column_bits(addend->column));
        mpz_mul_ui(term, term, recipe_word(evaluation, addend->x));
        mpz_addmul_ui(total, term, addend->y == NO_RECIPE ? 1 : recipe_word(evaluation, addend->y));
    }
    mpz_fdiv_q_2exp(total, total, column_bits(recipe->column));
    return integer_low_word(total);
}

static uint64_t operation(const Evaluation *evaluation, const Recipe *recipe) {
    uint64_t in[3] = {0};
    uint64_t out[2];
    for (int i = 0; i < ir_ops[recipe->op].operands; i++)
        in[i] = recipe_word(evaluation, recipe->in[i]);
    if (recipe->op != IR_INPUT && recipe->op != IR_SYMBOL && recipe->op != IR_LOAD) {
        ir_compute(recipe->op, in, recipe->imm, out);
        return out[0];
    }
    const Node *leaf = ir_node(evaluation->sums->region, recipe->source);
    if (leaf->op != recipe->op || leaf->imm != recipe->imm ||
        (leaf->op == IR_LOAD && evaluation->numbers[leaf->in[0]] != in[0]))
        refuse(evaluation->ws, "the recipe of v%d reads something else", recipe->source);
    return evaluation->numbers[recipe->source];
}

static uint64_t recipe_word(const Evaluation *evaluation, int id) {
    const Recipe *recipe = &evaluation->sums->recipes.at[id];
    if (evaluation->progress[id] == STARTED)
        refuse(evaluation->ws, "w%d depends on itself", id);
    if (evaluation->progress[id] == FINISHED)
        return evaluation->words[id];
    evaluation->progress[id] = STARTED;
    uint64_t word =
        recipe->kind == RECIPE_DIGIT ? digit(evaluation, id) : operation(evaluation, recipe);
    if (word > recipe->max || (recipe->is_bit && word > 1))
        refuse(evaluation->ws, "w%d exceeds its bound", id);
    if (recipe->source != NO_VALUE && word != evaluation->numbers[recipe->source])
        refuse(evaluation->ws, "w%d is not v%d", id, recipe->source);
    evaluation->progress[id] = FINISHED;
    return evaluation->words[id] = word;
}

static void expect_word(const Evaluation *evaluation, int id, Value value) {
    if (recipe_word(evaluation, id) != evaluation->numbers[value])
        refuse(evaluation->ws, "w%d stands for v%d, but differs", id, value);
}

static void check_sums(const Sums *sums, int runs) {
    const Region *region = sums->region;
    Workspace *ws = region->ws;
    if (sums->stores.count != ir_statistics(region).stores)
        refuse(ws, "the stores differ in number");
    for (int run = 0; run < runs; run++) {
        Evaluation evaluation = {ws, sums, random_numbers(region),
                                 NEW_ARRAY(ws, uint64_t, sums->recipes.count),
                                 NEW_ARRAY(ws, Progress, sums->recipes.count)};
        VEC_EACH (store, sums->stores) {
            expect_word(&evaluation, store->base, ir_node(region, store->node)->in[0]);
            expect_word(&evaluation, store->stored, ir_node(region, store->node)->in[1]);
        }
        for (int gpr = 0; gpr < GPR_COUNT; gpr++)
            if (region->outputs[gpr] != NO_VALUE)
                expect_word(&evaluation, sums->outputs[gpr], region->outputs[gpr]);
    }
}

typedef struct {
    const Region *region;
    const Sums *sums;
} Recognition;

static void run_recognition(void *argument) {
    Recognition *recognition = argument;
    recognition->sums = recognise(recognition->region);
}

static int recognised_regions, refused_regions;

static void check_random_region(void *argument) {
    Trial *trial = argument;
    trial->subject = ir_simplify(random_region(trial->ws, trial->number % 2 ? 8 : 30));
    Recognition recognition = {trial->subject, NULL};
    const char *refusal = attempt(trial->ws, run_recognition, &recognition);
    if (refusal && strstr(refusal, "internal error"))
        refuse(trial->ws, "%s", refusal);
    refused_regions += refusal != NULL;
    recognised_regions += !refusal;
    if (!refusal)
        check_sums(recognition.sums, 12);
}

static void recognise_and_check(void *argument) {
    run_recognition(argument);
    check_sums(((Recognition *)argument)->sums, 40);
}

// A pattern that ends in "..." matches any continuation.
static bool matches(const char *text, const char *pattern) {
    size_t length = strcspn(pattern, ".");
    return pattern[length] ? strncmp(text, pattern, length) == 0 : strcmp(text, pattern) == 0;
}

static void expect_sums(const char *name, const Region *region, const char *description) {
    Recognition recognition = {region, NULL};
    const char *fault = attempt(region->ws, recognise_and_check, &recognition);
    if (!fault && !matches(sums_describe(recognition.sums), description))
        fault = sums_describe(recognition.sums);
    report(name, fault);
}

static const struct {
    Kernel kernel;
    const char *description;
} KERNELS[] = {
    {{"rows", KERNEL_ROWS, 4, 4}, "4x4 product"},
    {{"a rectangle", KERNEL_ROWS, 3, 6}, "6x3 product"},
    {{"the largest product", KERNEL_ROWS, 16, 16}, "16x16 product"},
    {{"columns", KERNEL_COLUMNS, 6, 6}, "6x6 product"},
    {{"a lost carry", KERNEL_LOST_CARRY, 4, 4}, "..."},
    {{"a square", KERNEL_SQUARE, 4, 4}, "square of 4 limbs"},
    {{"a low half", KERNEL_LOW_HALF, 4, 4}, "truncated 4x4 product"},
    {{"P-256", KERNEL_P256, 4, 4},
     "4x4 product, Montgomery reduction by a constant modulus, conditional subtraction"},
    {{"secp256k1", KERNEL_SECP256K1, 4, 4},
     "4x4 product, Montgomery reduction by a constant modulus..."},
    {{"a run-time modulus", KERNEL_ANY_MODULUS, 4, 4},
     "4x4 product, Montgomery reduction by a run-time modulus..."},
};

int main(void) {
    Workspace *ws = workspace_new();
    expect_sums("a product as text", ir_simplify(ir_parse(ws, EXAMPLES[PRODUCT].source)),
                "2x2 product");
    expect_sums("a borrow that shifts spread into a mask",
                ir_simplify(ir_parse(ws, EXAMPLE_INPUTS
                                     "d w = sub x y 0\n top = shl w 63\n"
                                     "mask = sar top 63\n v = xor d mask\n output rax v\n")),
                "...");
    for (int i = 0; i < COUNT_OF(KERNELS); i++)
        expect_sums(KERNELS[i].kernel.name, kernel_region(ws, &KERNELS[i].kernel),
                    KERNELS[i].description);
    expect_sums("the sign of a word that its own top bit is added to",
                ir_parse(ws, EXAMPLE_INPUTS "top = shl x 63\n k = const 0xffffffff\n"
                                            "v = xor top k\n mask = sar v 63\n output rax mask\n"),
                "...");
    workspace_free(ws);
    check_property("the sums of random regions are right", 1500, check_random_region);
    printf("%d recognised, %d refused\n", recognised_regions, refused_regions);
    expect("most random regions fall into sums", recognised_regions > 4 * refused_regions);
    return 0;
}
