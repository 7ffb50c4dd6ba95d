// An obstacle is to blame if it does arithmetic itself, or if control can pass from arithmetic
// through it to more with no other call on the way. No result depends on any of this.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/report/blame.h"

#include "gcc/dispatch/clone.h"
#include "gcc/loops/loops.h"
#include "gcc/prepare/trips.h"
#include "gcc/report/brief.h"
#include "gcc/report/checks.h"

namespace dualcarry {
namespace {

bool is_arithmetic_asm(const rtx_insn *insn) {
    const_rtx statement = extract_asm_operands(PATTERN(insn));
    if (!statement || is_rewritten_loop(insn))
        return false;
    const char *text = ASM_OPERANDS_TEMPLATE(statement);
    return strcasestr(text, "mul") || strcasestr(text, "adc") || strcasestr(text, "sbb");
}

// Portable code works out a carry in the top bit of a word.
bool takes_top_bit(const_rtx part) {
    return GET_CODE(part) == LSHIFTRT && GET_MODE(part) == DImode && CONST_INT_P(XEXP(part, 1)) &&
           INTVAL(XEXP(part, 1)) == 63;
}

// A full product, or a carry that becomes a number.
bool is_arithmetic(const rtx_insn *insn) {
    if (!NONJUMP_INSN_P(insn))
        return false;
    subrtx_iterator::array_type array;
    FOR_EACH_SUBRTX (part, array, PATTERN(insn), NONCONST) {
        const rtx_code code = GET_CODE(*part);
        if (code == IF_THEN_ELSE)
            part.skip_subrtxes();
        else if ((code == MULT && GET_MODE(*part) == TImode) || code == UMUL_HIGHPART ||
                 code == LTU || code == GTU || takes_top_bit(*part))
            return true;
    }
    return is_arithmetic_asm(insn) || is_rewritten_loop(insn);
}

// Which insns control can reach from arithmetic, or from which it can reach some, without passing
// through a call.
class Reach {
  public:
    explicit Reach(bool is_forward) {
        std::vector<basic_block> pending;
        basic_block block;
        FOR_EACH_BB_FN (block, cfun)
            if (mark_within(block, false, is_forward))
                pending.push_back(block);
        for (std::set<basic_block> seen; !pending.empty();) {
            block = pending.back();
            pending.pop_back();
            for (edge way : is_forward ? block->succs : block->preds) {
                basic_block next = is_forward ? way->dest : way->src;
                if (next->index < NUM_FIXED_BLOCKS || !seen.insert(next).second)
                    continue;
                if (mark_within(next, true, is_forward))
                    pending.push_back(next);
            }
        }
    }

    bool has(const rtx_insn *insn) const {
        return marked[INSN_UID(insn)];
    }

  private:
    // Returns whether the far end of the block is reached.
    bool mark_within(basic_block block, bool is_reached, bool is_forward) {
        const auto mark = [&](const rtx_insn *insn) {
            is_reached = is_reached || is_arithmetic(insn);
            marked[INSN_UID(insn)] = is_reached;
            is_reached &= !CALL_P(insn);
        };
        rtx_insn *insn = nullptr;
        if (is_forward)
            FOR_BB_INSNS (block, insn)
                mark(insn);
        else
            FOR_BB_INSNS_REVERSE (block, insn)
                mark(insn);
        return is_reached;
    }

    std::vector<bool> marked = std::vector<bool>(get_max_uid());
};

bool holds_limbs(tree type) {
    if (TREE_CODE(type) == ARRAY_TYPE)
        return holds_limbs(TREE_TYPE(type));
    if (!RECORD_OR_UNION_TYPE_P(type))
        return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) == 64 && TYPE_UNSIGNED(type);
    tree field = first_field(type);
    return field && holds_limbs(TREE_TYPE(field));
}

bool points_to_limbs(tree type) {
    return POINTER_TYPE_P(type) && holds_limbs(TREE_TYPE(type));
}

int count_parameters(tree callee, bool (*counts)(tree type)) {
    int count = 0;
    for (tree at = TYPE_ARG_TYPES(TREE_TYPE(callee)); at; at = TREE_CHAIN(at))
        count += counts(TREE_VALUE(at));
    return count;
}

// As an operation on numbers does: a result and an operand.
bool takes_limbs(tree callee) {
    return count_parameters(callee, points_to_limbs) >= 2;
}

// As a product or a sum of two words does, whose result needs more than one.
bool takes_words(tree callee) {
    return count_parameters(callee, holds_limbs) >= 2 &&
           (count_parameters(callee, points_to_limbs) > 0 ||
            TYPE_MODE(TREE_TYPE(TREE_TYPE(callee))) == TImode);
}

// What the build could change about a callee, or "".
std::string remoteness_of(tree callee) {
    cgraph_node *symbol = cgraph_node::get(callee);
    if (fndecl_built_in_p(callee) || !(takes_limbs(callee) || takes_words(callee)))
        return "";
    if (symbol && symbol->in_other_partition)
        return ", in another partition";
    if (!symbol || !symbol->definition)
        return in_lto_p ? ", outside the link" : ", in another file";
    return DECL_UNINLINABLE(callee) || binds_here(symbol) ? ""
                                                          : ", which may be replaced at link time";
}

std::string check_clause(const Check &check) {
    return "it has a check" + at_place(check.location) +
           (check.callee.empty() ? "" : " that calls " + check.callee);
}

std::string call_clause(tree callee, location_t location) {
    return callee ? "it calls " + quoted_name(callee) + at_place(location) + remoteness_of(callee)
                  : "it calls through a pointer" + at_place(location);
}

// Neither the unwinding of an exception nor the standard library's own checks can be turned off.
bool is_users_check(tree callee, location_t location) {
    return !(callee && fndecl_built_in_p(callee, BUILT_IN_UNWIND_RESUME)) &&
           location != UNKNOWN_LOCATION && !expand_location(location).sysp;
}

// The branch that leads to a call which does not return.
const rtx_insn *guard_of(const rtx_insn *call) {
    basic_block block = BLOCK_FOR_INSN(call);
    while (single_pred_p(block) && single_succ_p(single_pred(block)))
        block = single_pred(block);
    return block->index < NUM_FIXED_BLOCKS || EDGE_COUNT(block->preds) == 0 ||
                   EDGE_PRED(block, 0)->src->index < NUM_FIXED_BLOCKS
               ? call
               : BB_END(EDGE_PRED(block, 0)->src);
}

tree callee_in(const rtx_insn *insn) {
    subrtx_iterator::array_type array;
    if (tree callee = get_call_fndecl(insn))
        return callee;
    FOR_EACH_SUBRTX (part, array, XEXP(get_call_rtx_from(insn), 0), ALL)
        if (SYMBOL_REF_P(*part) && SYMBOL_REF_FUNCTION_P(*part))
            return SYMBOL_REF_DECL(*part);
    return NULL_TREE;
}

// The likelier a cause, the higher.
enum class Suspicion {
    none,
    divides,
    hides_operation,
    checks,
    computes
};

class Inquiry {
  public:
    std::pair<Suspicion, Culprit> examine(const Stop &stop) const {
        const rtx_insn *insn = stop.insn;
        const location_t location = INSN_LOCATION(insn);
        if (!CALL_P(insn))
            return {is_arithmetic_asm(insn) ? Suspicion::computes
                                            : if_between(insn, Suspicion::divides),
                    {"it has " + stop.what + at_place(location), location}};
        tree callee = callee_in(insn);
        if (find_reg_note(insn, REG_NORETURN, nullptr)) {
            const Check check = check_behind(callee, location);
            return {is_users_check(callee, check.location)
                        ? if_between(guard_of(insn), Suspicion::checks)
                        : Suspicion::none,
                    {check_clause(check), check.location}};
        }
        // An operation of this file is rewritten on its own, or reported.
        if (callee && takes_limbs(callee) && !fndecl_built_in_p(callee) &&
            remoteness_of(callee).empty())
            return {Suspicion::none, {}};
        const Culprit call = {call_clause(callee, location), location};
        if (!callee || remoteness_of(callee).empty())
            return {if_between(insn, Suspicion::divides), call};
        if (takes_limbs(callee) && (after.has(insn) || before.has(insn) || !has_arithmetic))
            return {Suspicion::hides_operation, call};
        return {if_between(insn, Suspicion::hides_operation), call};
    }

  private:
    Suspicion if_between(const rtx_insn *insn, Suspicion suspicion) const {
        return after.has(insn) && before.has(insn) ? suspicion : Suspicion::none;
    }

    const Reach after{true}, before{false};
    const bool has_arithmetic = has_arithmetic_insns();
};

const gcall *first_call_in(basic_block block, bool must_not_return) {
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
        const auto *call = dyn_cast<const gcall *>(gsi_stmt(at));
        if (call && !gimple_call_internal_p(call) && !gimple_call_builtin_p(call, BUILT_IN_MD) &&
            (!must_not_return || gimple_call_noreturn_p(call)))
            return call;
    }
    return nullptr;
}

std::string clause_for_loop(const class loop *kept, const std::string &why) {
    const auto mentions = [&](const char *phrase) { return why.find(phrase) != std::string::npos; };
    for (basic_block block : own_blocks(kept)) {
        if (const gcall *call =
                mentions("a call") || mentions("may throw") ? first_call_in(block, false) : nullptr)
            return call_clause(gimple_call_fndecl(call), gimple_location(call));
        for (edge way : block->succs)
            if (const gcall *call =
                    mentions("a way out") ? first_call_in(way->dest, true) : nullptr)
                return check_clause(check_behind(gimple_call_fndecl(call), gimple_location(call)));
    }
    return why;
}

} // namespace

Culprit find_culprit(const Division &division) {
    if (division.stops.empty())
        return {division.obstacle.empty() ? "" : "it has " + division.obstacle};
    const Inquiry inquiry;
    Suspicion strongest = Suspicion::none;
    Culprit culprit;
    for (const Stop &stop : division.stops) {
        const auto [suspicion, suspect] = inquiry.examine(stop);
        if (suspicion <= strongest)
            continue;
        strongest = suspicion;
        culprit = {suspect.clause, suspect.location, suspicion > Suspicion::divides};
    }
    return culprit;
}

bool has_arithmetic_insns() {
    for (const rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
        if (is_arithmetic(insn))
            return true;
    return false;
}

std::string reason_for_loop(const class loop *kept, location_t place, const std::string &why) {
    return "the loop" + at_place(place) + " is kept, as " + clause_for_loop(kept, why);
}

} // namespace dualcarry
