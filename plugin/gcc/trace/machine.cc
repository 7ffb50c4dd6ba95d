// Turns RTL into closures. What is not understood gives an unknown value, which can only spoil an
// estimate.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/trace/machine.h"

#include "gcc/lift/lift.h"

extern "C" {
#include "check/samples.h"
}

namespace dualcarry {
namespace {

using Getter = std::function<uint64_t(TraceMachine &)>;
using Setter = std::function<void(TraceMachine &, uint64_t)>;

const Getter anything = [](TraceMachine &machine) { return machine.unknown(); };

Getter getter_of(const_rtx x);

uint64_t narrowed(TraceMachine &machine, uint64_t value, int bits) {
    return bits < 32 && !is_known(value) ? machine.unknown()
                                         : sext_hwi(static_cast<int64_t>(value), bits);
}

Getter getter_of_address(const_rtx mem) {
    const_rtx address = XEXP(mem, 0);
    const rtx_code code = GET_CODE(address);
    if (code != PRE_DEC && code != POST_INC)
        return getter_of(address);
    return [code](TraceMachine &machine) {
        uint64_t &top = machine.registers[RSP];
        return code == PRE_DEC ? top -= 8 : (top += 8) - 8;
    };
}

Getter getter_of_load(const_rtx mem) {
    return [address = getter_of_address(mem),
            is_narrow = size_of(GET_MODE(mem)) < 8](TraceMachine &machine) {
        const uint64_t place = address(machine);
        const auto stored = machine.memory.find(place);
        if (stored != machine.memory.end())
            return stored->second;
        return is_narrow && machine.length ? machine.length : uniform_for(place);
    };
}

uint64_t compute(TraceMachine &machine, rtx_code code, uint64_t a, uint64_t b) {
    switch (code) {
    case PLUS:
        return a + b;
    case MINUS:
    case COMPARE:
        return a - b;
    case MULT:
        return a * b;
    case ASHIFT:
        return b < 16 ? a << b : machine.unknown();
    default:
        break;
    }
    if (!is_known(a) || !is_known(b))
        return machine.unknown();
    if (code == LSHIFTRT || code == ASHIFTRT)
        return static_cast<int64_t>(a) >> b % 64;
    return code == AND ? a & b : code == IOR ? a | b : code == XOR ? a ^ b : machine.unknown();
}

Getter getter_of_operation(const_rtx x) {
    const rtx_code code = GET_CODE(x);
    if (COMPARISON_P(x))
        return [holds = condition_of(x)](TraceMachine &machine) {
            const int outcome = holds(machine);
            return outcome < 0 ? machine.unknown() : outcome;
        };
    if (code == IF_THEN_ELSE)
        return [holds = condition_of(XEXP(x, 0)), first = getter_of(XEXP(x, 1)),
                second = getter_of(XEXP(x, 2))](TraceMachine &machine) {
            const int outcome = holds(machine);
            return outcome < 0 ? machine.unknown() : outcome ? first(machine) : second(machine);
        };
    if (code == ZERO_EXTEND || code == SIGN_EXTEND || code == SUBREG || code == CONST)
        return getter_of(XEXP(x, 0));
    if (code == NEG || code == NOT)
        return [operand = getter_of(XEXP(x, 0)), less = code == NOT](TraceMachine &machine) {
            return -operand(machine) - less;
        };
    if (!ARITHMETIC_P(x))
        return anything;
    return [code, a = getter_of(XEXP(x, 0)), b = getter_of(XEXP(x, 1))](TraceMachine &machine) {
        const uint64_t first = a(machine);
        return compute(machine, code, first, b(machine));
    };
}

Getter getter_of(const_rtx x) {
    if (CONST_INT_P(x) || SYMBOL_REF_P(x)) {
        const uint64_t number =
            CONST_INT_P(x) ? UINTVAL(x) : uniform_for(htab_hash_string(XSTR(x, 0)));
        return [number](TraceMachine &) { return number; };
    }
    if (!SCALAR_INT_MODE_P(GET_MODE(x)) || size_of(GET_MODE(x)) > 8 ||
        (REG_P(x) && gpr_of(REGNO(x)) == NO_GPR))
        return anything;
    Getter whole = MEM_P(x) ? getter_of_load(x) : getter_of_operation(x);
    if (REG_P(x))
        whole = [gpr = gpr_of(REGNO(x))](TraceMachine &machine) { return machine.registers[gpr]; };
    if (GET_MODE(x) == DImode)
        return whole;
    return [whole, bits = bits_of(GET_MODE(x))](TraceMachine &machine) {
        return narrowed(machine, whole(machine), bits);
    };
}

void add_assignments(const_rtx part, std::vector<std::pair<Setter, Getter>> &assignments) {
    const_rtx place = XEXP(part, 0);
    const_rtx source = GET_CODE(part) == SET ? SET_SRC(part) : pc_rtx;
    if (GET_CODE(place) == STRICT_LOW_PART)
        place = XEXP(place, 0);
    if (is_flags(place)) {
        const bool compares = GET_CODE(source) == COMPARE;
        assignments.emplace_back(
            [](TraceMachine &machine, uint64_t value) { machine.left = value; },
            compares ? getter_of(XEXP(source, 0)) : anything);
        assignments.emplace_back(
            [](TraceMachine &machine, uint64_t value) { machine.right = value; },
            compares ? getter_of(XEXP(source, 1)) : anything);
    } else if (MEM_P(place) && GET_CODE(part) == SET) {
        assignments.emplace_back(
            [address = getter_of_address(place)](TraceMachine &machine, uint64_t value) {
                machine.memory[address(machine)] = value;
            },
            getter_of(source));
    } else if (GENERAL_REG_P(place)) {
        for (unsigned regno = REGNO(place); regno < END_REGNO(place); regno++)
            if (const Gpr gpr = gpr_of(regno); gpr != NO_GPR)
                assignments.emplace_back([gpr](TraceMachine &machine,
                                               uint64_t value) { machine.registers[gpr] = value; },
                                         getter_of(source));
    }
}

} // namespace

uint64_t TraceMachine::unknown() {
    return uniform_for(++unknowns);
}

bool is_known(uint64_t value) {
    constexpr uint64_t largest = 1 << 16;
    return value + largest <= 2 * largest;
}

Action action_of(const rtx_insn *insn) {
    std::vector<std::pair<Setter, Getter>> assignments;
    for (const_rtx part : parts_of(insn))
        if (GET_CODE(part) == SET || GET_CODE(part) == CLOBBER)
            add_assignments(part, assignments);
    return [assignments,
            values = std::vector<uint64_t>(assignments.size())](TraceMachine &machine) mutable {
        for (size_t i = 0; i < values.size(); i++)
            values[i] = assignments[i].second(machine);
        for (size_t i = 0; i < values.size(); i++)
            assignments[i].first(machine, values[i]);
    };
}

// Two addresses in one array are ordered by their difference.
BranchTest condition_of(const_rtx test) {
    const rtx_code code = is_flags_test(test) ? GET_CODE(test) : UNKNOWN;
    const bool is_unsigned = code == LTU || code == LEU || code == GTU || code == GEU;
    const bool is_signed = code == LT || code == LE || code == GT || code == GE;
    if ((!is_unsigned && !is_signed && code != EQ && code != NE) ||
        (!is_unsigned && GET_MODE(XEXP(test, 0)) == CCCmode) || GET_MODE(XEXP(test, 0)) == CCOmode)
        return [](TraceMachine &) { return -1; };
    return [relation = signed_condition(code), is_unsigned](TraceMachine &machine) -> int {
        const uint64_t difference = machine.left - machine.right;
        if (!is_known(difference))
            return -1;
        const bool is_less = is_unsigned && is_known(machine.left)
                                 ? machine.left < machine.right
                                 : static_cast<int64_t>(difference) < 0;
        if (difference == 0)
            return relation == EQ || relation == LE || relation == GE;
        return relation == NE ||
               (is_less ? relation == LT || relation == LE : relation == GT || relation == GE);
    };
}

} // namespace dualcarry
