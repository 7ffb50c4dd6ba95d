// SPDX-License-Identifier: GPL-3.0-or-later
// Lays the loop out under each scheme that suits it, and proves the cheapest.
#include "loop/compile.h"

#include "loop/estimate.h"
#include "loop/induction.h"
#include "loop/stretch.h"

#include <stdlib.h>

enum {
    // The budgets for the main loop; the remainder takes as much again.
    UNROLLED_IN_ROWS = 16,
    UNROLLED_IN_PLANS = 8,
    // Of one trip. A longer one is as well served as a region.
    MOST_PRODUCTS = 32,
    MOST_PRODUCTS_A_WORD = 4,
    // Those that a function need not save.
    CHEAP_REGISTERS = 9,
    // The low halves of a pass wait in registers.
    LONG_PASS = 4
};

static const Gpr HANDED_OUT[] = {RAX, RBX, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, RBP};

typedef struct {
    const LoopCode *code;
    Cost cost;
} LaidOut;

typedef struct {
    const LoopRequest *request;
    Workspace *ws;
    int products; // of a trip; for a chain, its columns
    int unroll_bits;
    Scheme scheme; // the one being tried
    VEC(LaidOut) versions;
    const char *failure; // the first scheme's
    LoopOutcome outcome;
} LoopJob;

// Which values follow from a carried sum, as a Montgomery quotient or a hash does.
static const bool *find_dependants(const Loop *loop) {
    const Region *body = loop->body;
    bool *depends = NEW_ARRAY(body->ws, bool, body->nodes.count);
    for (Value value = 0; value < body->nodes.count; value++) {
        const Node *node = ir_node(body, value);
        if (node->op == IR_INPUT)
            depends[value] = loop_carries(loop, (int)node->imm) &&
                             ir_node(body, body->outputs[node->imm])->op != IR_LOAD;
        for (int i = 0; i < ir_ops[node->op].operands; i++)
            depends[value] |= depends[node->in[i]];
    }
    return depends;
}

static int count_products(const Region *body) {
    const bool *live = ir_live_values(body);
    int products = 0;
    for (Value value = 0; value < body->nodes.count; value++)
        products += ir_node(body, value)->op == IR_MUL && live[value + 1];
    return products;
}

// Whether the word that the store replaces is one of the value's first few addends.
static bool adds_to_old_word(const Region *body, const Node *store, Value value, int depth) {
    const Node *node = ir_node(body, value);
    if (node->op == IR_LOAD)
        return node->in[0] == store->in[0] && node->imm == store->imm;
    return depth > 0 && (node->op == IR_ADD || node->op == IR_SUB) &&
           (adds_to_old_word(body, store, node->in[0], depth - 1) ||
            adds_to_old_word(body, store, node->in[1], depth - 1));
}

// As in w[i] += a[i] * b with cells of two words, which defers the carries.
static bool sums_into_memory(const Region *body) {
    int stores = 0;
    VEC_EACH (node, body->nodes) {
        if (node->op == IR_STORE &&
            !adds_to_old_word(body, node, node->in[1], MOST_PRODUCTS_A_WORD))
            return false;
        stores += node->op == IR_STORE;
    }
    return stores > 0;
}

// NULL for a loop that sums products along its arrays.
static const char *reason_to_leave(const Loop *loop, int products) {
    const bool *depends = find_dependants(loop);
    bool carries = false;
    int64_t words = 0;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        carries |= loop_carries(loop, variable) && loop_reads(loop, variable);
        if (llabs(loop_step(loop, variable)) / 8 > words)
            words = llabs(loop_step(loop, variable)) / 8;
    }
    if (!products)
        return "it has no 64x64-bit multiply whose high half is used";
    if (!carries && !sums_into_memory(loop->body))
        return "it carries nothing from one trip to the next";
    if (products > MOST_PRODUCTS || products > MOST_PRODUCTS_A_WORD * words)
        return "one trip is a multiply of its own";
    VEC_EACH (node, loop->body->nodes)
        if (node->op == IR_MUL && (depends[node->in[0]] || depends[node->in[1]]))
            return "it multiplies what it carries";
    return NULL;
}

static bool is_in_every_product(const Region *body, Value factor) {
    VEC_EACH (node, body->nodes)
        if (node->op == IR_MUL && node->in[0] != factor && node->in[1] != factor)
            return false;
    return count_products(body) > 0;
}

// The invariant that is a factor of every product, which can stay in rdx.
static int common_factor(const Loop *loop, const Rows *rows) {
    if (!rows || (rows->count > 1 && !rows->at[0].is_chain))
        return NO_VARIABLE;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_has_variable(loop, variable) && !loop_carries(loop, variable) &&
            is_in_every_product(loop->body, loop->body->outputs[variable]))
            return variable;
    return NO_VARIABLE;
}

static Scheme plain_scheme(const LoopJob *job, const Rows *rows) {
    const Loop *loop = &job->outcome.loop;
    Scheme scheme = {.loop = loop,
                     .rows = rows,
                     .target = {.cpu = job->request->cpu, .sets = job->request->sets}};
    int in_rdx = common_factor(loop, rows);
    int limit = min_int(job->request->registers - 2, sizeof HANDED_OUT / sizeof *HANDED_OUT);
    int next = 0;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        Gpr *home = &scheme.setting.home[variable];
        *home = variable == in_rdx ? RDX : NO_GPR;
        if (variable == in_rdx || !loop_has_variable(loop, variable))
            continue;
        if (next >= limit)
            refuse(job->ws, "too few registers are free there");
        *home = HANDED_OUT[next++];
        if (loop_carries(loop, variable))
            scheme.target.usable |= gpr_bit(*home);
    }
    scheme.target.usable |= gpr_bit(RDX);
    for (; next < limit; next++) {
        scheme.target.usable |= gpr_bit(HANDED_OUT[next]);
        if (next >= CHEAP_REGISTERS - 2)
            scheme.target.costly |= gpr_bit(HANDED_OUT[next]);
    }
    return scheme;
}

static int pointer_of(const Region *body, const Node *access) {
    return (int)ir_node(body, access->in[0])->imm;
}

static void widen_gap(Workspace *ws, Setting *setting, Gap wanted) {
    VEC_EACH (gap, setting->gaps)
        if (gap->stored == wanted.stored && gap->loaded == wanted.loaded) {
            gap->least = wanted.least < gap->least ? wanted.least : gap->least;
            gap->most = wanted.most > gap->most ? wanted.most : gap->most;
            return;
        }
    VEC_PUSH(ws, setting->gaps, wanted);
}

// A pass loads its factors ahead of the stores of its earlier columns, so it asks that none of
// those stores reach them.
static void ask_for_gaps(Workspace *ws, Scheme *scheme) {
    const Region *body = scheme->loop->body;
    int trips = (scheme->pass_columns - 1) / scheme->rows->columns + 1;
    for (Value stored = 0; stored < body->nodes.count; stored++)
        for (Value loaded = 0; loaded < body->nodes.count; loaded++) {
            const Node *store = ir_node(body, stored);
            const Node *load = ir_node(body, loaded);
            if (store->op != IR_STORE || load->op != IR_LOAD || store->in[0] == load->in[0])
                continue;
            int64_t step = loop_step(scheme->loop, pointer_of(body, load));
            for (int later = loaded < stored; later < trips; later++) {
                int64_t meeting = (int64_t)(load->imm - store->imm) + later * step;
                widen_gap(ws, &scheme->setting,
                          (Gap){pointer_of(body, store), pointer_of(body, load), meeting - 7,
                                meeting + 7});
            }
        }
}

static void lay_out(void *argument) {
    LoopJob *job = argument;
    const LoopCode *code = lay_out_loop(job->ws, &job->scheme, job->unroll_bits);
    LaidOut version = {code, loop_code_cost(job->ws, job->request->cpu, code, job->products)};
    VEC_PUSH(job->ws, job->versions, version);
}

static void try_scheme(LoopJob *job, int pass_columns, bool keeps_of) {
    job->scheme.pass_columns = pass_columns;
    job->scheme.keeps_of = keeps_of;
    if (pass_columns > 1)
        ask_for_gaps(job->ws, &job->scheme);
    const char *failure = attempt(job->ws, lay_out, job);
    job->failure = job->failure ? job->failure : failure;
}

static void unroll_up_to(LoopJob *job, int products) {
    job->unroll_bits = 0;
    while (!job->request->is_compact && job->products << (job->unroll_bits + 1) <= products)
        job->unroll_bits++;
}

// The bits come out as the source's only if the additions are the source's, which the proof tells.
static void try_orders(LoopJob *job, const Row *row) {
    unsigned lowest = row->bits & -row->bits;
    const unsigned choices[] = {lowest, row->bits & ~lowest};
    for (Order order = 0; order < (row->subtracts ? 1 : ORDER_COUNT); order++)
        for (int i = 0; i < 2; i++) {
            job->scheme.order = order;
            job->scheme.bit_in_cf = choices[i];
            try_scheme(job, 0, choices[i] != row->bits);
        }
}

// Their test slows short rows and keeps a copy of the loop, so the gain must be a known
// processor's.
static bool may_pay_for_gaps(const LoopJob *job) {
    return !job->request->is_compact && job->request->cpu != MODEL_GENERIC &&
           job->outcome.loop.most_trips >> job->unroll_bits > 0;
}

static void try_row_schemes(LoopJob *job, const Rows *rows) {
    bool adds = rows->at[0].columns[0].addend != NO_VALUE;
    job->scheme = plain_scheme(job, rows);
    unroll_up_to(job, UNROLLED_IN_ROWS);
    if (rows->count == 1 && (!adds || rows->at[0].is_chain)) {
        job->scheme.bit_in_cf = rows->at[0].bits;
        try_scheme(job, 1, false);
    } else if (rows->at[0].is_chain) {
        job->scheme.bit_in_cf = rows->at[0].bits;
        if (!rows->at[0].subtracts && !rows->at[1].subtracts)
            try_scheme(job, 1, true);
    } else if (rows->at[0].bits) {
        try_orders(job, &rows->at[0]);
    } else if (rows->count == 1) {
        try_scheme(job, 0, false);
        try_scheme(job, 0, true);
        if (may_pay_for_gaps(job))
            try_scheme(job, LONG_PASS, false);
    } else if (!rows->at[0].subtracts && !rows->at[1].subtracts) {
        try_scheme(job, 1, false);
        try_scheme(job, 1, true);
    }
}

// The model is too rough to prefer a later scheme for a gain of a few percent.
static bool is_better(const LoopJob *job, const LaidOut *later, const LaidOut *earlier) {
    return job->request->is_compact ? later->cost.instructions < earlier->cost.instructions
                                    : later->cost.cycles < 0.95 * earlier->cost.cycles;
}

static bool prove_best(LoopJob *job) {
    while (job->versions.count) {
        LaidOut *best = job->versions.at;
        VEC_EACH (version, job->versions)
            if (is_better(job, version, best))
                best = version;
        const char *complaint = validate_loop(&job->outcome.loop, best->code, job->request->sets);
        job->outcome.code = best->code;
        job->outcome.after = best->cost;
        if (!complaint)
            return true;
        job->failure = workspace_format(job->ws, "the new code could not be proved: %s", complaint);
        for (job->versions.count--; best < job->versions.at + job->versions.count; best++)
            *best = best[1];
    }
    return false;
}

static void compile(void *argument) {
    LoopJob *job = argument;
    LoopOutcome *outcome = &job->outcome;
    outcome->loop = loop_simplify(&job->request->loop);
    const Rows *rows = find_rows(&outcome->loop);
    job->products =
        rows && rows->at[0].is_chain ? rows->columns : count_products(outcome->loop.body);
    outcome->products = job->products;
    const char *reason = reason_to_leave(&outcome->loop, job->products);
    outcome->is_for_regions = reason != NULL;
    if (reason)
        refuse(job->ws, "%s", reason);

    if (job->request->sets != SETS_ADX && count_products(outcome->loop.body))
        refuse(job->ws, "its products need BMI2 and ADX");

    outcome->before = loop_source_cost(job->request->cpu, &job->request->loop, job->products);
    outcome->recognised = rows ? rows_describe(rows) : "sum of products";
    if (rows)
        try_row_schemes(job, rows);
    if (prove_best(job))
        return;
    job->scheme = plain_scheme(job, NULL);
    unroll_up_to(job, UNROLLED_IN_PLANS);
    // A shorter stretch needs fewer registers.
    for (; job->unroll_bits >= 0 && !job->versions.count; job->unroll_bits--)
        try_scheme(job, 0, false);
    if (!prove_best(job))
        refuse(job->ws, "%s", job->failure);
    if (outcome->after.instructions >= 0.9 * outcome->before.instructions ||
        !is_surely_faster(outcome->after, outcome->before))
        refuse(job->ws, "the new code would be no faster");
}

LoopOutcome compile_loop(const LoopRequest *request) {
    LoopJob job = {.request = request, .ws = request->loop.body->ws};
    job.outcome.refusal = attempt(job.ws, compile, &job);
    if (workspace_fault(job.ws)) {
        job.outcome.refusal = workspace_fault(job.ws);
        job.outcome.is_for_regions = false;
    }
    return job.outcome;
}

void print_loop_listing(const LoopOutcome *outcome, FILE *out) {
    fprintf(out, "# %s\n# %d instructions, %.0f cycles predicted for %d products\n",
            outcome->recognised, outcome->after.instructions, outcome->after.cycles,
            TYPICAL_PRODUCTS);
    if (outcome->refusal)
        fprintf(out, "# not used: %s\n", outcome->refusal);
    loop_code_print(outcome->loop.body->ws, outcome->code, out);
}
