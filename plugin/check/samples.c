// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/samples.h"

#include "support/random.h"

enum {
    SAMPLES = 48
};

typedef enum {
    MIXTURE_NEARLY_ALL_ONES,
    MIXTURE_EXTREME,
    MIXTURE_HALF_EXTREME,
    MIXTURE_UNIFORM,
    MIXTURE_COUNT
} Mixture;

// Uniform words would almost never make a carry ripple.
static uint64_t extreme_word(uint64_t *state) {
    uint64_t power = UINT64_C(1) << draw_word(state) % 64;
    uint64_t small = draw_word(state) % 3;
    const uint64_t choices[] = {UINT64_MAX, UINT64_MAX, ~small, 0, small, power, -power, power - 1};
    return choices[draw_word(state) % (sizeof choices / sizeof *choices)];
}

static uint64_t sample_word(uint64_t *state, Mixture mixture) {
    uint64_t dice = draw_word(state);
    if (mixture == MIXTURE_UNIFORM || (mixture == MIXTURE_HALF_EXTREME && dice % 2))
        return draw_word(state);
    return mixture == MIXTURE_NEARLY_ALL_ONES && dice % 8 ? UINT64_MAX : extreme_word(state);
}

uint64_t uniform_for(uint64_t key) {
    return draw_word(&key);
}

uint64_t sample_for(int sample, uint64_t key) {
    uint64_t state = uniform_for(key) + (uint64_t)sample;
    return sample_word(&state, (Mixture)(sample % MIXTURE_COUNT));
}

// Loads are drawn independently, as the claims must hold for any contents of memory.
static void draw_leaves(const Region *region, uint64_t *state, Mixture mixture, uint64_t *numbers) {
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (node->op == IR_INPUT || node->op == IR_SYMBOL)
            numbers[value] = sample_word(state, mixture);
        else if (node->op == IR_LOAD)
            numbers[value] = sample_word(state, mixture) >> (64 - 8 * node->size);
    }
}

static bool meets_assumptions(const Proof *proof, const uint64_t *numbers) {
    VEC_EACH (value, proof->assumed_zero)
        if (numbers[*value])
            return false;
    return true;
}

const Claim *first_refuted_claim(const Proof *proof) {
    uint64_t *numbers = NEW_ARRAY(proof->ws, uint64_t, proof->region->nodes.count);
    uint64_t state = 0;
    int earliest = proof->claims.count;
    for (int sample = 0; sample < SAMPLES; sample++) {
        draw_leaves(proof->region, &state, (Mixture)(sample % MIXTURE_COUNT), numbers);
        ir_evaluate(proof->region, numbers);
        if (!meets_assumptions(proof, numbers))
            continue;
        for (int i = 0; i < earliest; i++)
            if (numbers[proof->claims.at[i].actual] != numbers[proof->claims.at[i].expected])
                earliest = i;
    }
    return earliest < proof->claims.count ? &proof->claims.at[earliest] : NULL;
}
