// SPDX-License-Identifier: GPL-3.0-or-later
// Sums in words, for reports and dumps. Nothing here steers the rewrite.
#include "algebra/sums.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    int products, doubled, diagonal; // of words that come from outside the sum
    int widest_bucket, top_column;
    int quotient_products, quotient_multiples; // a word of the sum itself, times the modulus
    int folds;                                 // a word of another sum, times a constant
    int modulus_limbs;                         // of a run-time modulus
    bool subtracts;                            // a plain word, as a signed product does
} SumShape;

// Marks the recipes that depend on a digit of the sum.
static bool *dependents(const Sums *sums, int sum_id) {
    bool *depends = NEW_ARRAY(sums->region->ws, bool, sums->recipes.count);
    bool *sum_depends = NEW_ARRAY(sums->region->ws, bool, sums->sums.count);
    sum_depends[sum_id] = true;
    for (bool changed = true; changed;) {
        changed = false;
        for (int id = 0; id < sums->recipes.count; id++) {
            const Recipe *recipe = &sums->recipes.at[id];
            bool found = recipe->kind == RECIPE_DIGIT && sum_depends[recipe->sum];
            for (int i = 0; recipe->kind == RECIPE_OPERATION && i < ir_ops[recipe->op].operands;
                 i++)
                found |= depends[recipe->in[i]];
            changed |= found && !depends[id];
            depends[id] = found;
        }
        VEC_EACH (sum, sums->sums) {
            bool *it_depends = &sum_depends[sum - sums->sums.at];
            VEC_EACH (addend, sum->addends)
                if (!*it_depends &&
                    (depends[addend->x] || (addend->y != NO_RECIPE && depends[addend->y])))
                    changed = *it_depends = true;
        }
    }
    return depends;
}

// Marks the words that a quotient multiplies. The first quotient may come from outside the sum, and
// its row is then known by these.
static bool *modulus_words(const Sums *sums, const Sum *sum, const bool *is_own) {
    bool *is_modulus = NEW_ARRAY(sums->region->ws, bool, sums->recipes.count);
    VEC_EACH (addend, sum->addends)
        if (addend->y != NO_RECIPE && is_own[addend->x] != is_own[addend->y])
            is_modulus[is_own[addend->x] ? addend->y : addend->x] = true;
    return is_modulus;
}

// A fold's factor is short. A digit that scales a long constant is a mask, as in adding a modulus
// back.
static bool scales_long_constant(const Sum *sum, int digit) {
    enum {
        MOST_LIMBS_OF_FOLD = 3
    };
    int limbs = 0;
    VEC_EACH (addend, sum->addends)
        if (addend->x == digit && addend->y == NO_RECIPE)
            limbs += (int)mpz_size(addend->coefficient);
    return limbs > MOST_LIMBS_OF_FOLD;
}

static SumShape shape_of(const Sums *sums, int sum_id) {
    const Sum *sum = &sums->sums.at[sum_id];
    const bool *is_own = dependents(sums, sum_id);
    int *bucket_sizes = NEW_ARRAY(sums->region->ws, int, sum->columns);
    const bool *is_modulus = modulus_words(sums, sum, is_own);
    SumShape shape = {0};
    for (int id = 0; id < sums->recipes.count; id++)
        shape.modulus_limbs += is_modulus[id];
    VEC_EACH (addend, sum->addends) {
        if (addend->y == NO_RECIPE) {
            shape.quotient_multiples +=
                is_own[addend->x] && mpz_cmpabs_ui(addend->coefficient, 2) > 0;
            shape.subtracts |= !is_own[addend->x] && mpz_sgn(addend->coefficient) < 0;
            shape.folds += !is_own[addend->x] && mpz_cmpabs_ui(addend->coefficient, 2) > 0 &&
                           sums->recipes.at[addend->x].kind == RECIPE_DIGIT &&
                           !scales_long_constant(sum, addend->x);
        } else if (is_own[addend->x] || is_own[addend->y] || is_modulus[addend->x] ||
                   is_modulus[addend->y]) {
            shape.quotient_products++;
        } else {
            int times = (int)mpz_get_ui(addend->coefficient);
            shape.products += times;
            shape.doubled += times == 2;
            shape.diagonal += addend->x == addend->y;
            bucket_sizes[addend->column] += times;
            shape.widest_bucket = max_int(shape.widest_bucket, bucket_sizes[addend->column]);
            shape.top_column = max_int(shape.top_column, addend->column);
        }
    }
    return shape;
}

static const char *counted(Workspace *ws, int count, const char *noun) {
    return workspace_format(ws, "%d %s%s", count, noun, count == 1 ? "" : "s");
}

// The noun takes the plural.
typedef struct {
    const char *noun, *rest;
    int times;
} Phrase;

// A count must not stand next to a size, as in "8 8x1 products".
static const char *text_of_phrase(Workspace *ws, const Phrase *phrase) {
    if (phrase->times == 1)
        return workspace_format(ws, "%s%s", phrase->noun, phrase->rest);
    if (!isdigit((unsigned char)phrase->noun[0]))
        return workspace_format(ws, "%s%s", counted(ws, phrase->times, phrase->noun), phrase->rest);
    const char *space = strchr(phrase->noun, ' ');
    return workspace_format(ws, "%s of %.*s limbs%s", counted(ws, phrase->times, space + 1),
                            (int)(space - phrase->noun), phrase->noun, phrase->rest);
}

typedef VEC(Phrase) Phrases;

static void mention(Workspace *ws, Phrases *phrases, const char *noun, const char *rest) {
    VEC_EACH (phrase, *phrases)
        if (strcmp(phrase->noun, noun) == 0 && strcmp(phrase->rest, rest) == 0) {
            phrase->times++;
            return;
        }
    VEC_PUSH(ws, *phrases, (Phrase){noun, rest, 1});
}

static void mention_product(Workspace *ws, Phrases *phrases, const SumShape *shape, int columns) {
    int short_side = shape->widest_bucket;
    int long_side = shape->top_column + 2 - short_side;
    bool is_full = shape->products == short_side * long_side && (long_side > 1 || short_side == 1);
    const char *less = shape->subtracts ? " less some words" : "";
    if (is_full && shape->doubled > 0 && shape->diagonal > 0)
        mention(ws, phrases, "square", workspace_format(ws, " of %d limbs%s", short_side, less));
    else if (is_full && long_side == 1)
        mention(ws, phrases, "one-limb product", less);
    else if (is_full)
        mention(ws, phrases, workspace_format(ws, "%dx%d product", long_side, short_side), less);
    else if (shape->products == columns * (columns + 1) / 2 && short_side == columns)
        mention(ws, phrases, workspace_format(ws, "truncated %dx%d product", columns, columns),
                less);
    else
        mention(ws, phrases, "sum",
                workspace_format(ws, " of %s%s", counted(ws, shape->products, "product"), less));
}

static bool subtracts_conditionally(const Sums *sums, const Recipe *select) {
    const Recipe *odd = &sums->recipes.at[select->in[1]];
    const Recipe *even = &sums->recipes.at[select->in[2]];
    return odd->kind == RECIPE_DIGIT && even->kind == RECIPE_DIGIT && odd->sum != even->sum;
}

static void mention_selects(const Sums *sums, Phrases *phrases) {
    Workspace *ws = sums->region->ws;
    bool *is_mentioned = NEW_ARRAY(ws, bool, sums->recipes.count);
    VEC_EACH (recipe, sums->recipes)
        if (recipe->kind == RECIPE_OPERATION && recipe->op == IR_SELECT &&
            subtracts_conditionally(sums, recipe) && !is_mentioned[recipe->in[0]]) {
            is_mentioned[recipe->in[0]] = true;
            mention(ws, phrases, "conditional subtraction", "");
        }
}

// A reduction, or a later row of one, starts from words that are there already.
static bool is_multiplication(const Sum *sum) {
    bool multiplies = false;
    VEC_EACH (addend, sum->addends) {
        if (addend->column > 0 || addend->gate != NO_RECIPE)
            continue;
        if (addend->y == NO_RECIPE)
            return false;
        multiplies = true;
    }
    return multiplies && sum->columns > 2;
}

// Of the first sum of several limbs that rests on no other, or else of the words.
static const char *phrase_without_products(const Sums *sums) {
    Workspace *ws = sums->region->ws;
    VEC_EACH (sum, sums->sums) {
        int limbs = 0;
        bool subtracts = false;
        bool is_first = true;
        VEC_EACH (addend, sum->addends) {
            const Recipe *word = &sums->recipes.at[addend->x];
            is_first &= addend->column > 0 || word->kind == RECIPE_OPERATION;
            // A borrow that is taken from an addition's carry is no limb.
            const bool is_negative = mpz_sgn(addend->coefficient) < 0;
            subtracts |= is_negative && addend->column == 0;
            if (subtracts || !is_negative)
                limbs = max_int(limbs, addend->column + 1);
        }
        if (limbs > 1 && is_first && sum->addends.count > 3 * limbs)
            return workspace_format(ws, "%d-limb sum of %d words", limbs, sum->addends.count);
        if (limbs > 1 && is_first)
            return workspace_format(ws, "%d-limb %s", limbs,
                                    subtracts ? "subtraction" : "addition");
    }
    VEC_EACH (recipe, sums->recipes)
        if (recipe->kind == RECIPE_OPERATION && (recipe->op == IR_SELECT || recipe->op == IR_SHRD))
            return recipe->op == IR_SELECT ? "conditional move" : "shift";
    return "word arithmetic";
}

const char *sums_describe(const Sums *sums) {
    enum {
        MOST_LISTED = 2
    };
    Workspace *ws = sums->region->ws;
    int multiplications = 0;
    VEC_EACH (sum, sums->sums)
        multiplications += is_multiplication(sum);
    if (multiplications > MOST_LISTED)
        return workspace_format(ws, "formula of %d multiplications", multiplications);
    Phrases phrases = {0};
    int limb_sums = 0;
    int limb_products = 0;
    for (int id = 0; id < sums->sums.count; id++) {
        SumShape shape = shape_of(sums, id);
        int columns = sums->sums.at[id].columns;
        if (columns == 2 && shape.products && shape.top_column == 0) {
            limb_sums++;
            limb_products += shape.products;
        } else if (columns > 1 && shape.products) {
            mention_product(ws, &phrases, &shape, columns);
        }
        if (columns == 1) // a quotient, which belongs to another sum's reduction
            continue;
        if (shape.quotient_products && !phrases.count && shape.modulus_limbs)
            mention(ws, &phrases, "Montgomery reduction",
                    workspace_format(ws, " by a run-time modulus of %s",
                                     counted(ws, shape.modulus_limbs, "limb")));
        else if (shape.quotient_products)
            mention(ws, &phrases, "Montgomery reduction", " by a run-time modulus");
        else if (shape.quotient_multiples)
            mention(ws, &phrases, "Montgomery reduction", " by a constant modulus");
        else if (shape.folds && columns > 2)
            mention(ws, &phrases, "Solinas fold", "");
    }
    if (!phrases.count && !limb_sums)
        mention(ws, &phrases, phrase_without_products(sums), "");
    mention_selects(sums, &phrases);
    const char *text = "";
    if (limb_products > limb_sums)
        text = workspace_format(ws, "%s in %s", counted(ws, limb_products, "product"),
                                counted(ws, limb_sums, "unsaturated bucket"));
    else if (limb_sums)
        text = text_of_phrase(ws, &(Phrase){"one-limb product", "", limb_products});
    VEC_EACH (phrase, phrases)
        text = workspace_format(ws, "%s%s%s", text, *text ? ", " : "", text_of_phrase(ws, phrase));
    return text;
}

static void print_recipe(const Recipe *recipe, int id, FILE *out) {
    fprintf(out, "w%d = ", id);
    if (recipe->kind == RECIPE_DIGIT) {
        fprintf(out, "digit %d of sum %d", recipe->column, recipe->sum);
    } else {
        const IrOpInfo *info = &ir_ops[recipe->op];
        fputs(info->text, out);
        for (int i = 0; i < info->operands; i++)
            fprintf(out, " w%d", recipe->in[i]);
        if (info->immediate == IMM_REGISTER)
            fprintf(out, " %s", gpr_name((int)recipe->imm, 8));
        else if (info->immediate != IMM_NONE)
            fprintf(out, info->immediate == IMM_NUMBER ? " %#" PRIx64 : " %" PRId64, recipe->imm);
    }
    if (recipe->source != NO_VALUE)
        fprintf(out, "  # v%d", recipe->source);
    fputc('\n', out);
}

static void print_sum(const Sum *sum, int id, FILE *out) {
    gmp_fprintf(out, "\nsum %d: %d columns, constant %#Zx", id, sum->columns, sum->constant);
    int column = -1;
    VEC_EACH (addend, sum->addends) {
        if (addend->column != column)
            fprintf(out, "\n  bucket %d:", column = addend->column);
        fputs(mpz_sgn(addend->coefficient) < 0 ? " - " : " + ", out);
        mpz_t size;
        mpz_roinit_n(size, mpz_limbs_read(addend->coefficient),
                     (mp_size_t)mpz_size(addend->coefficient));
        if (mpz_cmp_ui(size, 1) != 0)
            gmp_fprintf(out, "%#Zx*", size);
        fprintf(out, "w%d", addend->x);
        if (addend->y != NO_RECIPE)
            fprintf(out, "*w%d", addend->y);
        if (addend->gate != NO_RECIPE)
            fprintf(out, " (after w%d)", addend->gate);
    }
    fputc('\n', out);
}

void sums_print(const Sums *sums, FILE *out) {
    fprintf(out, "# %s\n", sums_describe(sums));
    for (int id = 0; id < sums->recipes.count; id++)
        print_recipe(&sums->recipes.at[id], id, out);
    for (int id = 0; id < sums->sums.count; id++)
        print_sum(&sums->sums.at[id], id, out);
    fputc('\n', out);
    VEC_EACH (store, sums->stores)
        fprintf(out, "store w%d at w%d%+" PRId64 "\n", store->stored, store->base,
                (int64_t)ir_node(sums->region, store->node)->imm);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (sums->outputs[gpr] != NO_RECIPE)
            fprintf(out, "output %s w%d\n", gpr_name(gpr, 8), sums->outputs[gpr]);
}
