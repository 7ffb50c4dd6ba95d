// Lifts whole insns: reads every operand, then writes every result, as a PARALLEL does.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"

#include "gcc/lift/handover.h"
#include "gcc/lift/volatile-asm.h"

namespace dualcarry {
namespace {

// Integers up to a word, and anything that is moved as whole words.
bool is_liftable_mode(machine_mode mode) {
    if (mode == QImode || mode == HImode || mode == SImode)
        return true;
    return (SCALAR_INT_MODE_P(mode) || VECTOR_MODE_P(mode)) && size_of(mode) % 8 == 0;
}

int words_in(machine_mode mode) {
    return std::max(1, (size_of(mode) + 7) / 8);
}

// An empty asm that only hides a register's value, so that GCC does not branch on it. A volatile
// one whose result is unused is there to make GCC compute the value, as in a benchmark.
bool is_value_barrier(const std::vector<rtx> &parts, const HARD_REG_SET &live_after) {
    if (GET_CODE(parts[0]) != SET)
        return false;
    for (size_t i = 1; i < parts.size(); i++)
        if (GET_CODE(parts[i]) != CLOBBER || !is_flags(XEXP(parts[i], 0)))
            return false;
    const_rtx reg = SET_DEST(parts[0]);
    const_rtx text = SET_SRC(parts[0]);
    return REG_P(reg) && GET_CODE(text) == ASM_OPERANDS &&
           (!MEM_VOLATILE_P(text) || TEST_HARD_REG_BIT(live_after, REGNO(reg))) &&
           ASM_OPERANDS_TEMPLATE(text)[0] == '\0' && ASM_OPERANDS_INPUT_LENGTH(text) == 1 &&
           rtx_equal_p(reg, ASM_OPERANDS_INPUT(text, 0));
}

const char *obstacle_in(rtx_insn *insn, const HARD_REG_SET &live_after) {
    if (CALL_P(insn))
        return "a call";
    if (JUMP_P(insn))
        return "a branch";
    if (is_asm(insn)) {
        const std::vector<Parts> instructions = read_asm(insn);
        if (!instructions.empty() && volatile_insn_p(PATTERN(insn)) &&
            !is_only_arithmetic(instructions, live_after))
            return "a volatile or atomic operation";
        const bool is_understood = is_value_barrier(parts_of(insn), live_after) ||
                                   (!instructions.empty() && !may_take_flags_over(insn));
        return is_understood && !cfun->can_throw_non_call_exceptions ? nullptr : "an asm statement";
    }
    if (volatile_refs_p(PATTERN(insn)))
        return "a volatile or atomic operation";
    if (side_effects_p(PATTERN(insn)) || RTX_FRAME_RELATED_P(insn) ||
        find_reg_note(insn, REG_ARGS_SIZE, NULL_RTX))
        return "a change to the stack";
    if (insn_could_throw_p(insn))
        return "an access that may throw";
    return nullptr;
}

} // namespace

Parts parts_of(const rtx_insn *insn) {
    rtx pattern = PATTERN(insn);
    if (GET_CODE(pattern) != PARALLEL)
        return {pattern};
    return {&XVECEXP(pattern, 0, 0), &XVECEXP(pattern, 0, 0) + XVECLEN(pattern, 0)};
}

std::vector<Parts> instructions_of(const rtx_insn *insn) {
    return is_asm(insn) ? read_asm(insn) : std::vector<Parts>{parts_of(insn)};
}

Lifter::Lifter(Workspace *ws, const Locals &locals, GprSet may_write)
    : region(region_new(ws)), arithmetic(region), memory(region, arithmetic, locals),
      writable(may_write) {}

// Evaluation goes on to the end of the insn, so this stands in for the missing value.
Value Lifter::give_up(const char *what) {
    if (!obstacle)
        obstacle = what;
    return arithmetic.constant(0);
}

const char *Lifter::lift(rtx_insn *insn, const HARD_REG_SET &live_after) {
    obstacle = obstacle_in(insn, live_after);
    if (obstacle || PATTERN(insn) == const0_rtx)
        return obstacle;
    if (INSN_HAS_LOCATION(insn))
        region->line = insn_line(insn);
    if (is_asm(insn))
        flags = {};
    return lift(instructions_of(insn));
}

const char *Lifter::lift(const std::vector<Parts> &instructions) {
    for (const Parts &parts : instructions)
        lift_parts(parts);
    return obstacle;
}

void Lifter::lift_parts(const Parts &parts) {
    insn_loads.clear();
    std::vector<Assignment> clobbers;
    std::vector<Assignment> sets;
    Flags flags_after = flags;
    for (rtx element : parts) {
        const rtx_code code = GET_CODE(element);
        if (code != SET && (code != CLOBBER || !REG_P(XEXP(element, 0)))) {
            give_up("an instruction that is not understood");
            continue;
        }
        rtx destination = XEXP(element, 0);
        const machine_mode mode = GET_MODE(destination);
        if (is_flags(destination))
            flags_after = code == SET ? flags_from(SET_SRC(element), mode) : Flags{};
        else if (code == SET)
            sets.push_back(evaluate_set(element));
        else
            clobbers.push_back({destination, Words(words_in(mode), arithmetic.constant(0)), {}});
    }
    if (obstacle)
        return;
    for (const Assignment &clobber : clobbers)
        assign(clobber);
    for (const Assignment &set : sets)
        assign(set);
    flags = flags_after;
}

Lifter::Assignment Lifter::evaluate_set(rtx set) {
    rtx destination = SET_DEST(set);
    const bool keeps_rest = GET_CODE(destination) == STRICT_LOW_PART;
    if (keeps_rest)
        destination = XEXP(destination, 0);
    const machine_mode mode = GET_MODE(destination);
    if (!is_liftable_mode(mode) || !(REG_P(destination) || MEM_P(destination))) {
        give_up(FLOAT_MODE_P(mode) ? "floating-point code" : "a write to part of a register");
        return {};
    }

    Words value = words(SET_SRC(set), mode);
    if (MEM_P(destination))
        return {destination, value, address_of(destination)};
    if (keeps_rest && size_of(mode) < 4) {
        destination = gen_raw_REG(DImode, REGNO(destination));
        const Value rest = arithmetic.bitwise(IR_AND, word(destination, DImode),
                                              arithmetic.constant(UINT64_MAX << bits_of(mode)));
        value = {arithmetic.bitwise(IR_OR, rest, arithmetic.zero_extend(value[0], bits_of(mode)))};
    } else if (keeps_rest) {
        give_up("a write to part of a register");
    }
    return {destination, value, {}};
}

void Lifter::assign(const Assignment &assignment) {
    if (REG_P(assignment.destination)) {
        write_register(assignment.destination, assignment.words);
        return;
    }
    const int size = std::min(8, size_of(GET_MODE(assignment.destination)));
    Address address = assignment.address;
    for (const Value stored : assignment.words) {
        memory.store(assignment.destination, address, size, stored);
        address.offset += 8;
    }
}

// RTL leaves the bits above a narrow write undefined. For 32 bits, follow the processor anyway.
void Lifter::write_register(rtx reg, const Words &value) {
    if (SSE_REGNO_P(REGNO(reg))) {
        vectors[REGNO(reg)] = value;
        return;
    }
    for (unsigned i = 0; i < value.size(); i++) {
        const Gpr gpr = gpr_of(REGNO(reg) + i);
        if (gpr == NO_GPR && GENERAL_REG_P(reg))
            give_up("a register above r15");
        else if (gpr == NO_GPR || !gpr_in(writable, gpr))
            give_up(gpr == RSP ? "a change to the stack" : "a write to a reserved register");
        else
            gprs[gpr] = GET_MODE(reg) == SImode ? arithmetic.zero_extend(value[i], 32) : value[i];
    }
}

Value Lifter::register_value(int gpr) {
    return gprs[gpr] != NO_VALUE ? gprs[gpr] : ir_leaf(region, IR_INPUT, gpr);
}

bool Lifter::wrote_vector_in(const HARD_REG_SET &registers) const {
    return std::any_of(vectors.begin(), vectors.end(), [&](const auto &vector) {
        return TEST_HARD_REG_BIT(registers, vector.first);
    });
}

// APX has general registers that the IR lacks.
Value Lifter::register_word(rtx reg, unsigned index) {
    const auto vector = vectors.find(REGNO(reg));
    if (vector != vectors.end() && index < vector->second.size())
        return vector->second[index];
    const Gpr gpr = gpr_of(REGNO(reg) + index);
    if (gpr != NO_GPR && gpr_of(REGNO(reg)) != NO_GPR)
        return register_value(gpr);
    return give_up(GENERAL_REG_P(reg) ? "a register above r15" : "vector code");
}

Address Lifter::address_of(rtx mem) {
    if (!ADDR_SPACE_GENERIC_P(MEM_ADDR_SPACE(mem)))
        return {give_up("a thread-local or segment access"), 0};
    const Address address = ir_address(region, word(XEXP(mem, 0), DImode));
    if (memory.straddles_private_bytes(address, size_of(GET_MODE(mem))))
        give_up("an access that overlaps a spill slot");
    return address;
}

Lifter::Words Lifter::read_memory(rtx mem) {
    for (const auto &[loaded, value] : insn_loads)
        if (rtx_equal_p(loaded, mem))
            return value;
    const Value symbol = memory.got_entry(mem);
    if (symbol != NO_VALUE)
        return {symbol};

    Words value(words_in(GET_MODE(mem)));
    Address address = address_of(mem);
    for (Value &loaded : value) {
        loaded = memory.load(mem, address, std::min(8, size_of(GET_MODE(mem))));
        address.offset += 8;
    }
    insn_loads.emplace_back(mem, value);
    return value;
}

Lifter::Words Lifter::constant_words(rtx x, machine_mode mode) {
    Words value(words_in(mode));
    for (unsigned i = 0; i < value.size(); i++) {
        rtx number = size_of(mode) < 8 ? x : simplify_subreg(DImode, x, mode, 8 * i);
        value[i] = number && CONST_INT_P(number) ? arithmetic.constant(UINTVAL(number))
                                                 : give_up("vector code");
    }
    return value;
}

Lifter::Words Lifter::words(rtx x, machine_mode mode) {
    if (!is_liftable_mode(mode) || (GET_MODE(x) != VOIDmode && GET_MODE(x) != mode))
        return Words(words_in(mode), give_up("an operand that is not understood"));
    if (REG_P(x) || is_word_shuffle(x)) {
        Words value(words_in(mode));
        for (size_t i = 0; i < value.size(); i++)
            value[i] = element(x, static_cast<int>(i));
        return value;
    }
    if (MEM_P(x))
        return read_memory(x);
    if (CONST_SCALAR_INT_P(x) || GET_CODE(x) == CONST_VECTOR)
        return constant_words(x, mode);
    if (mode == TImode) {
        const ValuePair value = pair(x);
        return {value.low, value.high};
    }
    if (VECTOR_MODE_P(mode) || size_of(mode) > 8)
        return Words(words_in(mode), give_up("vector code"));
    return {operation(x, mode)};
}

} // namespace dualcarry
