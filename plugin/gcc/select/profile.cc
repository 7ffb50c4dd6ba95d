// Counts a function's multiplies, weighted by guesses at the trips of their loops, and draws the
// line between one multiply with its helpers and a formula made of many.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/profile.h"

#include "gcc/dispatch/clone.h"
#include "gcc/prepare/steps.h"
#include "gcc/select/attribute.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/names.h"

namespace dualcarry {
namespace {

using Arguments = Profiler::Arguments;
constexpr long unknown = Profiler::unknown;

constexpr long fewest_products = 3;      // A two-limb square.
constexpr long most_products = 2200;     // A 32-limb Montgomery product.
constexpr long most_in_a_step = 9;       // Any more, and a helper is a multiply in its own right.
constexpr long most_joined = 3;          // A product and the two halves of its reduction.
constexpr long most_copies = 3;          // Of a whole multiply that its callers absorb.
constexpr long most_per_product = 200;   // Instructions. Helpers and accessors add many.
constexpr long largest_helper = 3000;    // Of those that do not multiply.
constexpr long guessed_trips = 16;       // Of a loop of unknown length.
constexpr long saturated = 1L << 24;     // Products of two counts cannot overflow.
constexpr int deepest_expression = 6;    // Also ends the cycle through a loop's counter.
constexpr size_t most_profiles = 100000; // Ends recursion with ever new arguments.

bool is_integer_of(tree value, unsigned bits) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) == bits;
}

bool is_double_word(tree value) {
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && TYPE_PRECISION(TREE_TYPE(value)) >= 128;
}

bool mentions(const gimple *stmt, const char *mnemonic) {
    const auto *assembly = dyn_cast<const gasm *>(stmt);
    return assembly && strcasestr(gimple_asm_string(assembly), mnemonic);
}

tree_code code_of(const gimple *stmt) {
    return is_gimple_assign(stmt) ? gimple_assign_rhs_code(stmt) : ERROR_MARK;
}

bool is_narrow_multiply(const gimple *stmt) {
    return code_of(stmt) == MULT_EXPR && is_integer_of(gimple_assign_lhs(stmt), 64) &&
           TYPE_UNSIGNED(TREE_TYPE(gimple_assign_lhs(stmt))) &&
           TREE_CODE(gimple_assign_rhs2(stmt)) != INTEGER_CST;
}

bool shifts_word_right_by(const gimple *stmt, int bits) {
    return code_of(stmt) == RSHIFT_EXPR && is_integer_of(gimple_assign_lhs(stmt), 64) &&
           TREE_CODE(gimple_assign_rhs2(stmt)) == INTEGER_CST &&
           wi::to_widest(gimple_assign_rhs2(stmt)) == bits;
}

// Comparing with a constant checks a size, not a carry.
bool orders_words(tree_code code, tree left, tree right) {
    return (code == LT_EXPR || code == GT_EXPR || code == LE_EXPR || code == GE_EXPR) &&
           is_integer_of(left, 64) && TYPE_UNSIGNED(TREE_TYPE(left)) &&
           TREE_CODE(right) != INTEGER_CST;
}

// GCC's own tests work on the current function only.
bool is_inside(const class loop *around, const_basic_block block) {
    return block->loop_father == around || flow_loop_nested_p(around, block->loop_father);
}

// For a block that ends in a test.
bool can_leave(const class loop *around, const_basic_block block) {
    return !is_inside(around, EDGE_SUCC(block, 0)->dest) ||
           !is_inside(around, EDGE_SUCC(block, 1)->dest);
}

// Tells sums of products from hashes and one-word modular arithmetic.
bool may_carry(const gimple *stmt) {
    if (const auto *test = dyn_cast<const gcond *>(stmt)) {
        basic_block block = gimple_bb(stmt);
        return orders_words(gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test)) &&
               !can_leave(block->loop_father, block);
    }
    if (is_gimple_call(stmt)) {
        tree callee = gimple_call_fndecl(stmt);
        return gimple_call_internal_p(stmt, IFN_ADD_OVERFLOW) ||
               gimple_call_internal_p(stmt, IFN_SUB_OVERFLOW) ||
               (callee && fndecl_built_in_p(callee) &&
                strstr(IDENTIFIER_POINTER(DECL_NAME(callee)), "addc"));
    }
    if (!is_gimple_assign(stmt))
        return mentions(stmt, "adc");
    return (code_of(stmt) == PLUS_EXPR && is_double_word(gimple_assign_lhs(stmt))) ||
           (code_of(stmt) == MINUS_EXPR && is_double_word(gimple_assign_lhs(stmt))) ||
           orders_words(code_of(stmt), gimple_assign_rhs1(stmt), gimple_assign_rhs2(stmt)) ||
           shifts_word_right_by(stmt, 63);
}

long magnitude(tree value, const Arguments &arguments, int depth = deepest_expression);

long magnitude_of_parameter(tree parameter, const Arguments &arguments) {
    if (!parameter || TREE_CODE(parameter) != PARM_DECL)
        return unknown;
    tree candidate = DECL_ARGUMENTS(DECL_CONTEXT(parameter));
    for (size_t i = 0; i < arguments.size() && candidate; i++, candidate = DECL_CHAIN(candidate))
        if (candidate == parameter)
            return arguments[i];
    return unknown;
}

// For accessors such as std::array::size.
long magnitude_of_result(const gimple *call, int depth) {
    tree callee = gimple_call_fndecl(call);
    const function *body = callee ? DECL_STRUCT_FUNCTION(callee) : nullptr;
    if (!body || !body->cfg || !single_pred_p(EXIT_BLOCK_PTR_FOR_FN(body)))
        return unknown;
    const auto *exit =
        safe_dyn_cast<greturn *>(gsi_stmt(gsi_last_bb(single_pred(EXIT_BLOCK_PTR_FOR_FN(body)))));
    return exit && gimple_return_retval(exit) ? magnitude(gimple_return_retval(exit), {}, depth)
                                              : unknown;
}

// Roughly how large an integer is, if it follows from constants. A counter gives its first value.
long magnitude(tree value, const Arguments &arguments, int depth) {
    if (TREE_CODE(value) == INTEGER_CST)
        return wi::smin(wi::abs(wi::sext(wi::to_widest(value), 64)), saturated).to_shwi();
    if (TREE_CODE(value) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(value)) || depth == 0)
        return unknown;
    if (SSA_NAME_IS_DEFAULT_DEF(value))
        return magnitude_of_parameter(SSA_NAME_VAR(value), arguments);

    gimple *definition = SSA_NAME_DEF_STMT(value);
    if (auto *phi = dyn_cast<gphi *>(definition)) {
        basic_block block = gimple_bb(phi);
        for (unsigned i = 0; i < gimple_phi_num_args(phi); i++)
            if (block != block->loop_father->header ||
                !is_inside(block->loop_father, gimple_phi_arg_edge(phi, i)->src))
                return magnitude(gimple_phi_arg_def(phi, i), arguments, depth - 1);
    }
    if (is_gimple_call(definition))
        return magnitude_of_result(definition, depth - 1);
    if (!is_gimple_assign(definition))
        return unknown;

    const long first = magnitude(gimple_assign_rhs1(definition), arguments, depth - 1);
    if (first == unknown || gimple_num_ops(definition) == 2)
        return first;
    const long second = magnitude(gimple_assign_rhs2(definition), arguments, depth - 1);
    if (second == unknown)
        return unknown;
    return code_of(definition) == MULT_EXPR ? std::min(first * second, saturated)
                                            : std::max(first, second);
}

struct Weight {
    long runs = 1;
    bool is_known = true;
};

long guess_trips(const class loop *counted, const Arguments &arguments) {
    for (basic_block block : {counted->header, counted->latch}) {
        const auto *test = block ? safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(block))) : nullptr;
        if (!test || !can_leave(counted, block))
            continue;
        const long left = magnitude(gimple_cond_lhs(test), arguments);
        const long right = magnitude(gimple_cond_rhs(test), arguments);
        // A bound of 0 or 1 is an outer counter's first value.
        if (left != unknown && right != unknown)
            return std::max({left, right, 2L});
    }
    return unknown;
}

Weight weight_of(const_basic_block block, const Arguments &arguments) {
    Weight weight;
    for (const class loop *around = block->loop_father; loop_outer(around);
         around = loop_outer(around)) {
        const long trips = guess_trips(around, arguments);
        const bool unrolls = trips != unknown && trips <= max_unrolled_trips;
        weight.is_known &= unrolls;
        weight.runs = std::min(weight.runs * (unrolls ? trips : guessed_trips), saturated);
    }
    return weight;
}

void add(Profile &whole, const Profile &part, Weight weight) {
    whole.wide = std::min(whole.wide + part.wide * weight.runs, saturated);
    whole.narrow = std::min(whole.narrow + part.narrow * weight.runs, saturated);
    whole.multiplies = std::min(whole.multiplies + part.multiplies * weight.runs, saturated);
    whole.sums = std::min(whole.sums + part.sums * weight.runs, saturated);
    whole.size = std::min(whole.size + part.size * weight.runs, saturated);
    whole.has_carries |= part.has_carries;
    whole.has_run_time_rows |=
        part.has_run_time_rows || ((part.wide || part.narrow) && !weight.is_known);
    whole.has_carry_loop |= part.has_carries && !weight.is_known;
    whole.does_more |= part.does_more;
    whole.parts.insert(part.parts.begin(), part.parts.end());
}

// Multiplies of one word or less, as in lattice schemes and hashes, do not count.
bool multiplies_halves(const cgraph_node *node) {
    int products = 0, splits = 0;
    basic_block block;
    FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl)) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            products += is_narrow_multiply(gsi_stmt(at));
            splits += shifts_word_right_by(gsi_stmt(at), 32);
        }
    }
    return products >= 3 && splits >= 3;
}

Profile profile_of_block(basic_block block, bool counts_halves) {
    Profile own;
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        gimple *stmt = gsi_stmt(at);
        own.wide += is_wide_multiply(stmt);
        own.narrow += counts_halves && is_narrow_multiply(stmt);
        own.sums += code_of(stmt) == PLUS_EXPR && is_integer_of(gimple_assign_lhs(stmt), 64);
        own.size += estimate_num_insns(stmt, &eni_size_weights);
        own.has_carries = own.has_carries || may_carry(stmt);
    }
    return own;
}

// A row takes its multiplier by value.
bool passes_word(const gcall *call, const Arguments &passed) {
    for (size_t i = 0; i < passed.size(); i++)
        if (passed[i] == unknown && is_integer_of(gimple_call_arg(call, i), 64))
            return true;
    return false;
}

// Such as a modulus.
bool passes_constant_table(const gcall *call) {
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i);
        tree object = TREE_CODE(argument) == ADDR_EXPR ? get_base_address(TREE_OPERAND(argument, 0))
                                                       : NULL_TREE;
        if (object && VAR_P(object) && TREE_READONLY(object) && DECL_INITIAL(object))
            return true;
    }
    return false;
}

long count_callers(const cgraph_node *node) {
    long count = 0;
    for (const cgraph_edge *call = node->callers; call; call = call->next_caller)
        count++;
    return count;
}

// At -O0 too, so that a glob picks the same functions and the user hears why they are kept.
bool is_helper(cgraph_node *caller, cgraph_node *callee) {
    return opt_for_fn(caller->decl, flag_no_inline) ? callee->has_gimple_body_p()
                                                    : !inlining_obstacle(caller, callee);
}

// One function's profile in the making.
class Tally {
  public:
    Tally(Profiler &source, const Arguments &known) : profiler(source), arguments(known) {}

    Profile count(cgraph_node *node) {
        const bool counts_halves = multiplies_halves(node);
        basic_block block;
        FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl))
            add(own, profile_of_block(block, counts_halves), weight_of(block, arguments));
        for (cgraph_edge *call = node->callees; call; call = call->next_callee)
            add_call(node, callee_of(call), call->call_stmt);
        own.does_more |= node->indirect_calls != nullptr;

        if (!own.does_more && own.multiplies + joinable.multiplies <= most_joined)
            add(own, joinable, {});
        else
            own.does_more |= joinable.multiplies > 0;
        return own;
    }

  private:
    void add_call(cgraph_node *caller, cgraph_node *callee, const gcall *call) {
        if (fndecl_built_in_p(callee->decl) || gimple_call_noreturn_p(call))
            return;
        if (is_marked(callee->decl) || is_skipped(callee->decl) || !is_helper(caller, callee)) {
            own.does_more = true;
            return;
        }
        Arguments passed;
        for (unsigned i = 0; i < gimple_call_num_args(call); i++)
            passed.push_back(magnitude(gimple_call_arg(call, i), arguments));
        Profile part = profiler.profile(callee, passed);
        part.parts.insert(callee);

        const Weight weight = weight_of(gimple_bb(call), arguments);
        const bool belongs =
            !part.does_more && !part.has_run_time_rows &&
            (part.products() ? part.is_mostly_products() : part.size <= largest_helper);
        if (!belongs) {
            own.does_more = true;
        } else if (!part.is_more_than_a_step() || is_row(part, call, passed)) {
            add(own, part, weight);
        } else {
            part.multiplies = std::max(part.multiplies, 1L);
            if (weight.is_known && is_generic(callee, part))
                add(own, part, weight);
            else if (count_callers(callee) <= most_copies || passes_constant_table(call))
                add(joinable, part, weight);
            else
                own.does_more = true;
        }
    }

    // Such a multiply can be unrolled only in the caller, where its length is a constant.
    bool is_generic(cgraph_node *callee, const Profile &here) {
        const Profile &anywhere = profiler.profile(callee);
        return anywhere.has_run_time_rows || anywhere.does_more ||
               anywhere.products() != here.products();
    }

    static bool is_row(const Profile &part, const gcall *call, const Arguments &passed) {
        long longest = 8;
        for (const long argument : passed)
            longest = std::max(longest, argument);
        return part.multiplies == 0 && passes_word(call, passed) &&
               part.products() <= 2 * longest + 1;
    }

    Profiler &profiler;
    const Arguments &arguments;
    Profile own;
    Profile joinable; // Whole multiplies, which become parts only if there is little else.
};

} // namespace

long Profile::products() const {
    return wide + (narrow + 1) / 4;
}

bool Profile::is_more_than_a_step() const {
    return products() > most_in_a_step;
}

bool Profile::is_mostly_products() const {
    return size <= most_per_product * products();
}

bool Profile::is_multiply() const {
    // Sums of half words, and of many unsaturated limbs, need no carry of their own.
    return (has_carries ||
            ((wide == 0 || (wide > most_in_a_step && sums >= wide)) && !has_run_time_rows)) &&
           products() >= fewest_products && is_mostly_products() &&
           (has_run_time_rows || products() <= most_products);
}

bool Profile::is_addition() const {
    return has_carry_loop && products() == 0 && !does_more && size <= largest_helper;
}

// A recursive call, or one to another file, finds an empty profile.
const Profile &Profiler::profile(cgraph_node *node, const Arguments &arguments) {
    const bool is_general = profiles.size() > most_profiles ||
                            std::all_of(arguments.begin(), arguments.end(),
                                        [](long argument) { return argument == unknown; });
    const auto [entry, is_new] = profiles.try_emplace({node, is_general ? Arguments() : arguments});
    if (is_new && node->has_gimple_body_p())
        entry->second = Tally(*this, entry->first.second).count(node);
    return entry->second;
}

bool file_may_multiply() {
    cgraph_node *node = nullptr;
    FOR_EACH_FUNCTION_WITH_GIMPLE_BODY (node) {
        bool has_narrow = false;
        basic_block block;
        FOR_EACH_BB_FN (block, DECL_STRUCT_FUNCTION(node->decl)) {
            for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
                if (is_wide_multiply(gsi_stmt(at)))
                    return true;
                has_narrow |= is_narrow_multiply(gsi_stmt(at));
            }
        }
        if (has_narrow && multiplies_halves(node))
            return true;
    }
    return false;
}

} // namespace dualcarry
