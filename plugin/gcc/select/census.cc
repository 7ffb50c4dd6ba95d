// Each function is read in a scratch copy, where constants have been propagated, so that the trips
// of its loops are those that GCC's own analysis finds.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/select/census.h"

#include "gcc/dispatch/clone.h"
#include "gcc/prepare/copy.h"
#include "gcc/prepare/inline.h"
#include "gcc/prepare/steps.h"
#include "gcc/prepare/trips.h"
#include "gcc/report/brief.h"
#include "gcc/select/multiplies.h"
#include "gcc/select/tags.h"

namespace dualcarry {
namespace {

constexpr long most_joined = 3;                   // A product and the two halves of its reduction.
constexpr long most_products_in_a_multiply = 140; // Montgomery's, of eight limbs.
constexpr long most_multiplies_an_addition = 4;
constexpr long largest_helper = 600; // Instructions, of one that does not multiply.
constexpr long largest_per_carry = 12, most_carries = 100; // That it may have beyond those.
constexpr long guessed_trips = 16;                         // Of a loop of unknown length.
constexpr long saturated = 1L << 24; // Products of two counts cannot overflow.
constexpr int deepest_call = 64;     // Also ends recursion with ever new constants.

// How a block sits in its loops.
struct Weight {
    long copies = 1; // Once those of constant length are unrolled.
    double runs = 1;
    int depth = 0;
    bool is_open = false;             // Some loop around it has an unknown length.
    const class loop *nest = nullptr; // The outermost of the constant loops next around it.
    long trips = 0;                   // Of the innermost.
    bool in_row = false;              // The innermost is open, and may walk along limbs.
};

// An innermost loop that stores words, and calls nothing but intrinsics.
bool may_be_row(const class loop *around) {
    bool stores_word = false;
    for (basic_block block : own_blocks(around)) {
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            gimple *stmt = gsi_stmt(at);
            if (is_gimple_call(stmt) && gimple_vdef(stmt) && !may_carry(stmt))
                return false;
            stores_word |= (is_gimple_call(stmt) && may_carry(stmt)) ||
                           (gimple_store_p(stmt) &&
                            int_size_in_bytes(TREE_TYPE(gimple_get_lhs(stmt))) == UNITS_PER_WORD);
        }
    }
    return stores_word && !around->inner;
}

// It then makes one pass together with the loop for the remainder.
bool is_unrolled_in_source(class loop *counted) {
    tree_niter_desc niter;
    if (!single_exit(counted) ||
        !number_of_iterations_exit(counted, single_exit(counted), &niter, false))
        return false;
    const tree_code code = TREE_CODE(tree_strip_nop_conversions(niter.niter));
    return code == RSHIFT_EXPR || code == TRUNC_DIV_EXPR || code == FLOOR_DIV_EXPR;
}

Weight weight_inside(class loop *inner, Weight outside, long most_trips) {
    const class loop *nest = outside.nest ? outside.nest : inner;
    const Trips trips = classify_trips(inner, nest);
    const bool is_triangle = trips.kind == Trips::set_by_outer_loops && outside.nest;
    const long count = std::max(is_triangle ? outside.trips / 2 : trips.count, 1L);
    if (count > (outside.is_open ? longest_short_row : most_trips))
        return {outside.copies,   outside.runs * guessed_trips, outside.depth + 1, true, nullptr, 0,
                may_be_row(inner)};
    return {std::min(outside.copies * count, saturated),
            outside.runs * static_cast<double>(count),
            outside.depth + 1,
            outside.is_open,
            nest,
            count};
}

void add(Census &whole, const Census &part, const Weight &weight) {
    whole.quarters = std::min(whole.quarters + part.quarters * weight.copies, saturated);
    if (!weight.in_row)
        whole.carries = std::min(whole.carries + part.carries * weight.copies, saturated);
    whole.limb_carries =
        std::min(whole.limb_carries + part.limb_carries * weight.copies, saturated);
    whole.has_limb_loop |=
        part.has_limb_loop ||
        (part.limb_carries && (weight.in_row || (weight.is_open && part.quarters)));
    whole.size = std::min(whole.size + part.size * weight.copies, saturated);
    whole.copies += part.copies;
    whole.rolled_size += part.rolled_size;
    if (part.quarters)
        whole.depth = std::max(whole.depth, weight.depth + part.depth);
    whole.has_multiply |= part.has_multiply;
    whole.has_open_rows |= part.has_open_rows || (part.quarters && weight.is_open);
    whole.has_carry_loop |= part.has_carry_loop;
    whole.has_open_loop |= part.has_open_loop || weight.is_open;
    whole.calls_out |= part.calls_out;
    whole.is_over_budget |= part.is_over_budget;
    for (Site site : part.sites) {
        site.runs *= weight.runs;
        whole.sites.push_back(site);
    }
    for (cgraph_node *helper : part.helpers)
        if (!std::count(whole.helpers.begin(), whole.helpers.end(), helper))
            whole.helpers.push_back(helper);
    if (whole.call_left.empty())
        whole.call_left = part.call_left;
}

struct Call {
    gcall *stmt;
    Site site;
    Weight weight;
    const char *obstacle = nullptr;
    const Census *work = nullptr;
};

// A row takes its multiplier by value, and is one loop or one short line of products.
bool is_row(const Call &call) {
    constexpr long longest_written_out = 17;
    bool takes_word = false;
    for (unsigned i = 0; i < gimple_call_num_args(call.stmt); i++) {
        tree argument = gimple_call_arg(call.stmt, i);
        takes_word |= TREE_CODE(argument) == SSA_NAME && INTEGRAL_TYPE_P(TREE_TYPE(argument)) &&
                      TYPE_PRECISION(TREE_TYPE(argument)) == 64;
    }
    return takes_word && (call.work->depth == 1 ||
                          (call.work->depth == 0 && call.work->products() <= longest_written_out));
}

bool is_open_row(const Call &call) {
    return is_row(call) && call.work->has_open_rows && !call.work->calls_out;
}

// As a triangle's row does: its length is a constant once the caller is unrolled.
bool takes_counter(const Call &call) {
    bool found = false;
    for (unsigned i = 0; call.weight.nest && i < gimple_call_num_args(call.stmt); i++) {
        tree argument = gimple_call_arg(call.stmt, i);
        found |= TREE_CODE(argument) == SSA_NAME && INTEGRAL_TYPE_P(TREE_TYPE(argument)) &&
                 follows_from_constants(argument, call.weight.nest);
    }
    return found && call.work->depth <= 1;
}

bool is_part_of_caller(const Call &call) {
    const Census &work = *call.work;
    if (work.calls_out || (work.has_open_loop && !takes_counter(call)))
        return false;
    if (work.quarters == 0)
        return work.size <=
               largest_helper + largest_per_carry * std::min(work.carries, most_carries);
    return work.products() <= most_products_in_a_step || is_row(call);
}

bool is_usual(const Call &call) {
    return !(gimple_bb(call.stmt)->count < ENTRY_BLOCK_PTR_FOR_FN(cfun)->count.apply_scale(2, 3));
}

// A formula stays a call in a loop, and where it serves a special case, as a doubling does in an
// addition of points.
bool can_join(const Call &call) {
    return call.work->quarters && !call.work->calls_out && !call.work->has_open_loop &&
           (call.work->products() <= most_products_in_a_multiply ||
            (call.weight.depth == 0 && is_usual(call)));
}

bool is_whole_multiply(const Call &call) {
    return can_join(call) && call.weight.depth == 0;
}

// A loop that stays, such as a ladder's, may hold a formula.
bool is_in_formula(const Call &call) {
    return can_join(call) && call.weight.copies == 1 && call.site.is_hot;
}

// The work of the current function.
class Count {
  public:
    Count(cgraph_node *function, bool takes_all) : root(function) {
        {
            const LoopAnalysis analysis;
            most_trips = most_trips_to_unroll(takes_all || !guests_of(root->decl).empty());
            count_loop(current_loops->tree_root, {});
            work.lengths = lengths_of_loops();
            work.leads_to_open_row = work.has_open_rows || work.has_carry_loop;
        }
        for (Call &call : calls)
            examine(call, takes_all);
        take_if(is_part_of_caller);
        take_rows_of_nests();
        if (takes_all)
            take_multiplies();
        const long wholes = std::count_if(calls.begin(), calls.end(), [](const Call &call) {
            return !call.obstacle && is_whole_multiply(call);
        });
        const long pieces = wholes + (work.products() > 1);
        if (wholes == static_cast<long>(calls.size()) && 2 <= pieces && pieces <= most_joined)
            take_if(is_whole_multiply);
        else
            take_formula();
        for (const Call &call : calls)
            leave(call);
    }

    Census work;
    std::vector<gcall *> inlined;

  private:
    void count_loop(class loop *around, const Weight &weight) {
        basic_block block;
        if (loop_outer(around))
            for (basic_block own : own_blocks(around))
                count_block(own, weight);
        else
            FOR_EACH_BB_FN (block, cfun)
                if (block->loop_father == around)
                    count_block(block, weight);
        for (class loop *inner = around->inner; inner; inner = inner->next)
            count_loop(inner, weight_inside(inner, weight, most_trips));
        if (weight.is_open && !around->inner &&
            (weight.depth > 1 || !is_unrolled_in_source(around)))
            work.open_passes += std::min(weight.depth, 2);
    }

    void count_block(basic_block block, const Weight &weight) {
        const bool is_hot = optimize_bb_for_speed_p(block);
        Census own;
        own.quarters = is_hot ? counter.quarters_in(block) : 0;
        own.size = own.rolled_size = estimate_num_insns_seq(bb_seq(block), &eni_size_weights);
        for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
            own.has_multiply |= may_multiply_words(gsi_stmt(at));
            own.carries += is_hot && may_carry(gsi_stmt(at));
            own.limb_carries += is_hot && carries_into_sum(gsi_stmt(at));
            own.copies += is_hot && copies_limbs(gsi_stmt(at));
            auto *stmt = dyn_cast<gcall *>(gsi_stmt(at));
            if (!stmt || gimple_call_internal_p(stmt) || gimple_call_noreturn_p(stmt))
                continue;
            tree callee = gimple_call_fndecl(stmt);
            if (!callee)
                own.calls_out = true;
            else if (!fndecl_built_in_p(callee))
                calls.push_back({stmt,
                                 {function_behind(cgraph_node::get_create(callee)),
                                  constants_of(stmt), weight.runs, is_hot},
                                 weight});
        }
        own.has_carry_loop = own.carries && weight.in_row;
        add(work, own, weight);
    }

    // Constants matter to the count only where they may settle a length.
    void examine(Call &call, bool takes_all) {
        cgraph_node *callee = call.site.callee;
        call.work = work_of(callee, {}, takes_all);
        if ((call.work->has_open_loop || call.work->leads_to_open_row) &&
            !call.site.constants.empty())
            call.work = work_of(callee, call.site.constants, takes_all);
        if (call.work->open_passes && !takes_counter(call))
            note_open_call(call);
        call.obstacle =
            inlining_obstacle(root, cgraph_node::get(current_function_decl)->get_edge(call.stmt),
                              call.work->has_multiply);
    }

    void note_open_call(const Call &call) {
        work.open_passes += call.weight.depth ? 2 : 1;
        work.leads_to_open_row |= call.work->leads_to_open_row;
        for (const Length &inner : call.work->lengths) {
            const auto index = static_cast<unsigned>(inner.parameter);
            if (inner.is_loaded || index >= gimple_call_num_args(call.stmt))
                continue;
            Length passed = length_behind(gimple_call_arg(call.stmt, index));
            passed.bits = std::min(passed.bits, inner.bits);
            passed.divisor = std::max(passed.divisor, inner.divisor);
            add_length(work.lengths, passed);
        }
    }

    template <typename Predicate> void take_if(Predicate belongs) {
        std::vector<Call> left;
        for (Call &call : calls) {
            const bool is_wanted = !call.obstacle && belongs(call);
            const bool fits = work.rolled_size + call.work->rolled_size <= instruction_budget;
            work.is_over_budget |= is_wanted && !fits;
            if (!is_wanted || !fits) {
                left.push_back(call);
                continue;
            }
            Census part = *call.work;
            part.helpers.push_back(call.site.callee);
            if (part.has_open_loop && !call.weight.is_open && takes_counter(call))
                part.has_open_loop = part.has_open_rows = part.has_carry_loop = false;
            add(work, part, call.weight);
            inlined.push_back(call.stmt);
            if (call.work->quarters || call.work->carries)
                work.joined.push_back(call.site);
        }
        calls = left;
    }

    // Rows can be joined in blocks only where they stand in the loop that runs them.
    void take_rows_of_nests() {
        std::set<const class loop *> with_other_calls;
        for (const Call &call : calls)
            if (call.obstacle || !is_open_row(call))
                with_other_calls.insert(gimple_bb(call.stmt)->loop_father);
        take_if([&](const Call &call) {
            const class loop *around = gimple_bb(call.stmt)->loop_father;
            return call.weight.is_open && !around->inner && !with_other_calls.count(around);
        });
    }

    // If they are too many to write out, those that can have versions of their own stay calls.
    void take_multiplies() {
        long products = work.products();
        for (const Call &call : calls)
            products += can_join(call) ? call.work->products() : 0;
        take_if([&](const Call &call) {
            return call.work->has_multiply && (products <= most_products || !can_join(call));
        });
    }

    // A formula's multiplies gain from being joined through the additions and copies between them.
    // If not all fit, the callees that are formulas themselves stay calls.
    void take_formula() {
        constexpr long carries_of_addition = 6;
        const long additions = work.carries / carries_of_addition + work.copies;
        for (const long largest : {saturated, most_products_in_a_multiply}) {
            const auto belongs = [&](const Call &call) {
                return !call.obstacle && is_in_formula(call) && call.work->products() <= largest;
            };
            long products = work.products(), multiplies = 0;
            for (const Call &call : calls) {
                products += belongs(call) ? call.work->products() : 0;
                multiplies += belongs(call);
            }
            if (products <= most_cached_products &&
                additions * most_multiplies_an_addition >= multiplies)
                return take_if(belongs);
        }
    }

    void leave(const Call &call) {
        work.calls_out = true;
        work.sites.push_back(call.site);
        if (work.call_left.empty() && call.obstacle)
            work.call_left = quoted_name(call.site.callee->decl) +
                             at_place(gimple_location(call.stmt)) + ", which " + call.obstacle;
    }

    cgraph_node *root;
    long most_trips = 0;
    const ProductCounter counter{cfun};
    std::vector<Call> calls; // Not inlined so far.
};

} // namespace

const Census *work_of(cgraph_node *node, Constants constants, bool takes_all) {
    static std::map<std::tuple<cgraph_node *, Constants, bool>, Census> known;
    static int depth = 0;
    const auto [entry, is_new] = known.try_emplace({node, std::move(constants), takes_all});
    if (!is_new)
        return &entry->second;
    // That is also what a recursive call finds.
    entry->second.calls_out = true;
    if (!is_emitted(node) || !opt_for_fn(node->decl, optimize) || depth == deepest_call)
        return &entry->second;

    depth++;
    with_scratch_copy(node, std::get<Constants>(entry->first),
                      [&, &work = entry->second] { work = Count(node, takes_all).work; });
    depth--;
    return &entry->second;
}

std::vector<gcall *> calls_to_inline(cgraph_node *root, bool takes_all) {
    return Count(root, takes_all).inlined;
}

} // namespace dualcarry
