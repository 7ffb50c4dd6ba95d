// Lifts a run of allocated insns to the IR by interpreting what their RTL means.
//
// The validator takes the result on trust, so whatever is not positively understood is an obstacle.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_LIFT_H
#define DUALCARRY_GCC_LIFT_LIFT_H

#include "gcc/lift/asm.h"
#include "gcc/lift/memory.h"
#include "gcc/lift/regions-steps.h"

namespace dualcarry {

class Lifter {
  public:
    // A write to a general register outside `may_write` is an obstacle.
    Lifter(Workspace *ws, const Locals &locals, GprSet may_write);

    // Returns null, or an obstacle such as "a call", after which the lifter is of no more use.
    const char *lift(rtx_insn *insn, const HARD_REG_SET &live_after);
    const char *lift(const std::vector<Parts> &instructions);
    const char *lift(const Diamond &diamond);
    const char *lift(const RtlStep &step) {
        return step.is_diamond() ? lift(step.diamond) : lift(step.insn, step.live_after);
    }

    Value register_value(int gpr);
    bool wrote_vector_in(const HARD_REG_SET &registers) const;

    Region *const region;
    Arithmetic arithmetic;
    Memory memory;
    bool has_multiply = false; // Of two 64-bit words.

  private:
    using Words = std::vector<Value>; // The least significant comes first.

    // What set the flags: in CCCmode a carry, and otherwise a comparison of left with right.
    struct Flags {
        machine_mode mode = VOIDmode;
        Value carry = NO_VALUE, left = NO_VALUE, right = NO_VALUE;
        int bits = 0;

        bool operator==(const Flags &other) const {
            return mode == other.mode && carry == other.carry && left == other.left &&
                   right == other.right && bits == other.bits;
        }
    };
    // What one way through a diamond has left.
    struct State {
        Words gprs;
        std::map<unsigned, Words> vectors;
        Flags flags;
        Memory::Contents memory;
    };
    struct Condition {
        Value bit;
        bool negated;
    };
    struct Assignment {
        rtx destination;
        Words words;
        Address address;
    };

    // lift.cc: insns, registers and memory operands.
    Value give_up(const char *what);
    void lift_parts(const Parts &parts);
    Assignment evaluate_set(rtx set);
    void assign(const Assignment &assignment);
    void write_register(rtx reg, const Words &value);
    Value register_word(rtx reg, unsigned index);
    Address address_of(rtx mem);
    Words read_memory(rtx mem);

    // lift/expressions.cc. `mode` stands in for that of a constant, which has none.
    Words words(rtx x, machine_mode mode);
    Value word(rtx x, machine_mode mode);
    ValuePair pair(rtx x);
    Words constant_words(rtx x, machine_mode mode);
    Value operation(rtx x, machine_mode mode);
    ValuePair sum(rtx x, machine_mode mode);
    Value product(rtx x, machine_mode mode);
    Value shift(rtx x, machine_mode mode);
    Value extension(rtx x);
    Value bit_field(rtx x);
    Value part(rtx x, int byte);
    int count_below(rtx x, int limit);

    // lift/vectors.cc.
    Value element(rtx x, int index);

    // lift/flags.cc.
    Flags flags_from(rtx source, machine_mode mode);
    Value carry_from(rtx source);
    Value carry_of_addition(rtx left, rtx right);
    Value carry_of_chain(rtx left, rtx right);
    Condition condition(rtx test);
    Condition comparison(rtx_code code, machine_mode mode);
    Value condition_value(rtx test);

    // lift/if-conversion.cc.
    void merge(const std::vector<State> &states, const Chooser &choose);

    GprSet writable;
    const char *obstacle = nullptr;
    Words gprs = Words(GPR_COUNT, NO_VALUE); // NO_VALUE until written.
    std::map<unsigned, Words> vectors;       // The known low words of those written.
    Flags flags;
    std::vector<std::pair<rtx, Words>> insn_loads; // A pattern may name its operand several times.
};

bool is_word_shuffle(const_rtx x);

inline bool is_flags(const_rtx x) {
    return REG_P(x) && REGNO(x) == FLAGS_REG;
}

inline bool is_flags_test(const_rtx x) {
    return COMPARISON_P(x) && is_flags(XEXP(x, 0)) && XEXP(x, 1) == const0_rtx;
}

// The elements of the insn's PARALLEL, or else its whole pattern.
Parts parts_of(const rtx_insn *insn);

// What a liftable insn does. Only an asm has more than one instruction, or none.
std::vector<Parts> instructions_of(const rtx_insn *insn);

} // namespace dualcarry

#endif
