// Registers have been allocated, so an operand is a hard register, a MEM or a number, and the
// instructions mean what they would to the processor, whatever the constraints claim.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/asm.h"

namespace dualcarry {
namespace {

using Operands = std::vector<rtx>; // In Intel's order: the destination comes first.
using Texts = std::vector<std::string>;

rtx word_register(Gpr gpr) {
    return gen_raw_REG(DImode, regno_of(gpr));
}

rtx flags_in(machine_mode mode) {
    return gen_raw_REG(mode, FLAGS_REG);
}

rtx carry_in(machine_mode mode) {
    return gen_rtx_LTU(mode, flags_in(CCmode), const0_rtx);
}

rtx widened(rtx word) {
    return CONST_INT_P(word) ? simplify_const_unary_operation(ZERO_EXTEND, TImode, word, DImode)
                             : gen_rtx_ZERO_EXTEND(TImode, word);
}

rtx set_flags(machine_mode mode, rtx left, rtx right) {
    return gen_rtx_SET(flags_in(mode), gen_rtx_COMPARE(mode, left, right));
}

rtx clobber_flags() {
    return gen_rtx_CLOBBER(VOIDmode, flags_in(CCmode));
}

rtx chain_carry(rtx left, rtx addend) {
    return set_flags(CCCmode, widened(left),
                     gen_rtx_PLUS(TImode, widened(addend), carry_in(TImode)));
}

// If both words go to one register, the high one stays.
Parts full_product(rtx high, rtx low, rtx a, rtx b) {
    rtx product = gen_rtx_MULT(TImode, widened(a), widened(b));
    rtx upper = gen_rtx_TRUNCATE(DImode, gen_rtx_LSHIFTRT(TImode, product, GEN_INT(64)));
    return {gen_rtx_SET(low, gen_rtx_MULT(DImode, a, b)), gen_rtx_SET(high, upper)};
}

Parts move(const Operands &x) {
    return {gen_rtx_SET(x[0], x[1])};
}

Parts add(const Operands &x) {
    rtx sum = gen_rtx_PLUS(DImode, x[0], x[1]);
    return {set_flags(CCCmode, sum, x[0]), gen_rtx_SET(x[0], sum)};
}

Parts add_with_carry(const Operands &x) {
    rtx sum = gen_rtx_PLUS(DImode, gen_rtx_PLUS(DImode, carry_in(DImode), x[0]), x[1]);
    return {chain_carry(sum, x[1]), gen_rtx_SET(x[0], sum)};
}

Parts subtract(const Operands &x) {
    return {set_flags(CCmode, x[0], x[1]), gen_rtx_SET(x[0], gen_rtx_MINUS(DImode, x[0], x[1]))};
}

Parts subtract_with_borrow(const Operands &x) {
    rtx difference = gen_rtx_MINUS(DImode, gen_rtx_MINUS(DImode, x[0], carry_in(DImode)), x[1]);
    return {chain_carry(x[0], x[1]), gen_rtx_SET(x[0], difference)};
}

Parts compare(const Operands &x) {
    return {set_flags(CCmode, x[0], x[1])};
}

Parts negate(const Operands &x) {
    return {gen_rtx_SET(flags_in(CCCmode), gen_rtx_NE(CCCmode, x[0], const0_rtx)),
            gen_rtx_SET(x[0], gen_rtx_NEG(DImode, x[0]))};
}

Parts multiply(const Operands &x) {
    Parts parts = full_product(word_register(RDX), word_register(RAX), word_register(RAX), x[0]);
    parts.push_back(clobber_flags());
    return parts;
}

Parts multiply_by_rdx(const Operands &x) {
    return full_product(x[0], x[1], word_register(RDX), x[2]);
}

Parts multiply_low(const Operands &x) {
    return {gen_rtx_SET(x[0], gen_rtx_MULT(DImode, x[0], x[1])), clobber_flags()};
}

// These set the flags as a comparison of the result with zero does.
template <rtx_code code> Parts logic(const Operands &x) {
    rtx result = gen_rtx_fmt_ee(code, GET_MODE(x[0]), x[0], x[1]);
    return {set_flags(CCmode, result, const0_rtx), gen_rtx_SET(x[0], result)};
}

template <bool if_carry> Parts conditional_move(const Operands &x) {
    return {gen_rtx_SET(
        x[0], gen_rtx_IF_THEN_ELSE(DImode, carry_in(VOIDmode), x[if_carry], x[!if_carry]))};
}

Parts set_if_carry(const Operands &x) {
    rtx byte = REG_P(x[0]) ? gen_rtx_STRICT_LOW_PART(VOIDmode, x[0]) : x[0];
    return {gen_rtx_SET(byte, carry_in(QImode))};
}

struct Mnemonic {
    const char *name;
    size_t operands;
    const char *sizes; // AT&T's suffixes for those that are understood.
    Parts (*meaning)(const Operands &);
};

const Mnemonic mnemonics[] = {
    {"mov", 2, "ql", move},
    {"add", 2, "q", add},
    {"adc", 2, "q", add_with_carry},
    {"sub", 2, "q", subtract},
    {"sbb", 2, "q", subtract_with_borrow},
    {"cmp", 2, "q", compare},
    {"neg", 1, "q", negate},
    {"mul", 1, "q", multiply},
    {"mulx", 3, "q", multiply_by_rdx},
    {"imul", 2, "q", multiply_low},
    {"and", 2, "ql", logic<AND>},
    {"or", 2, "ql", logic<IOR>},
    {"xor", 2, "ql", logic<XOR>},
    {"cmovc", 2, "q", conditional_move<true>},
    {"cmovb", 2, "q", conditional_move<true>},
    {"cmovnc", 2, "q", conditional_move<false>},
    {"cmovae", 2, "q", conditional_move<false>},
    {"setc", 1, "b", set_if_carry},
    {"setb", 1, "b", set_if_carry},
};

// For a suffix of a mnemonic or a modifier of an operand; VOIDmode for any other letter.
machine_mode mode_of_letter(char letter) {
    if (letter == 'q')
        return DImode;
    if (letter == 'l' || letter == 'k')
        return SImode;
    return letter == 'b' ? QImode : VOIDmode;
}

std::string trimmed(const std::string &text) {
    const size_t first = text.find_first_not_of(" \t");
    return first == std::string::npos
               ? ""
               : text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

Texts split_at(const std::string &text, char separator) {
    Texts pieces;
    for (size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = text.find(separator, start);
        pieces.push_back(trimmed(text.substr(start, end - start)));
    }
    return pieces;
}

std::string in_lower_case(std::string text) {
    for (char &c : text)
        c = static_cast<char>(TOLOWER(c));
    return text;
}

// Keeps the alternative of each {AT&T|Intel} that GCC will print.
std::string in_current_syntax(const char *text) {
    std::string chosen;
    int alternative = -1;
    for (; *text; text++) {
        if (*text == '{' && alternative < 0)
            alternative = 0;
        else if (*text == '|' && alternative >= 0)
            alternative++;
        else if (*text == '}' && alternative >= 0)
            alternative = -1;
        else if (alternative < 0 || alternative == ASSEMBLER_DIALECT)
            chosen += *text;
    }
    return chosen;
}

Texts instructions_in(const char *text) {
    Texts instructions;
    for (const std::string &line : split_at(in_current_syntax(text), '\n'))
        for (const std::string &instruction : split_at(line.substr(0, line.find('#')), ';'))
            if (!instruction.empty())
                instructions.push_back(instruction);
    return instructions;
}

// Decimal, octal or hexadecimal, as for the assembler.
rtx read_number(const std::string &text) {
    char *end;
    errno = 0;
    const uint64_t number = strtoull(text.c_str(), &end, 0);
    return text.empty() || *end || errno ? NULL_RTX : gen_int_mode(number, DImode);
}

// The registers that address the frame are left out, since GCC is not told of such a use.
rtx read_register_name(std::string name) {
    name = in_lower_case(name);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        for (const machine_mode mode : {E_DImode, E_SImode, E_QImode})
            if (name == gpr_name(gpr, size_of(mode)) && gpr != RSP &&
                (gpr != RBP || !frame_pointer_needed))
                return gen_raw_REG(mode, regno_of(gpr));
    return NULL_RTX;
}

class AsmReader {
  public:
    explicit AsmReader(rtx pattern)
        : given(asm_noperands(pattern)),
          text(decode_asm_operands(pattern, given.data(), nullptr, nullptr, nullptr, nullptr)) {}
    AsmReader(const char *written, std::vector<rtx> operands)
        : given(std::move(operands)), text(written) {}

    std::vector<Parts> read_all() const;

  private:
    rtx read_given(const std::string &reference) const;
    rtx read_direct(const std::string &operand) const;
    rtx read_operand(const std::string &operand) const;
    Parts read_instruction(const std::string &instruction) const;

    std::vector<rtx> given;
    const char *text;
    const bool intel = ASSEMBLER_DIALECT == ASM_INTEL;
};

// What follows the % in %3 or %k3. Named operands have been numbered by now.
rtx AsmReader::read_given(const std::string &reference) const {
    const machine_mode asked = reference[0] == 'l' ? VOIDmode : mode_of_letter(reference[0]);
    const std::string digits = reference.substr(asked != VOIDmode);
    if (digits.empty() || digits.size() > 2 ||
        digits.find_first_not_of("0123456789") != std::string::npos)
        return NULL_RTX;
    const size_t index = strtoul(digits.c_str(), nullptr, 10);
    rtx x = index < given.size() ? given[index] : pc_rtx;
    if (GENERAL_REG_P(x))
        return gen_raw_REG(asked != VOIDmode ? asked : GET_MODE(x), REGNO(x));
    const bool is_plain_memory =
        MEM_P(x) && !MEM_VOLATILE_P(x) && (asked == VOIDmode || asked == GET_MODE(x));
    return CONST_INT_P(x) || is_plain_memory ? x : NULL_RTX;
}

// An operand that is not written as an address.
rtx AsmReader::read_direct(const std::string &operand) const {
    if (operand.compare(0, 2, "%%") == 0)
        return read_register_name(operand.substr(2));
    if (operand[0] == '%')
        return read_given(operand.substr(1));
    if (!intel)
        return operand[0] == '$' ? read_number(operand.substr(1)) : NULL_RTX;
    rtx reg = read_register_name(operand);
    return reg ? reg : read_number(operand);
}

// An address is a register and a number: 8(%1), or [%1+8]. Its MEM has no mode as yet.
rtx AsmReader::read_operand(const std::string &operand) const {
    const size_t open = operand.find(intel ? '[' : '(');
    if (open == std::string::npos)
        return read_direct(operand);
    if (operand.back() != (intel ? ']' : ')'))
        return NULL_RTX;
    std::string outside = trimmed(operand.substr(0, open));
    std::string inside = operand.substr(open + 1, operand.size() - open - 2);
    machine_mode mode = VOIDmode;
    if (intel) {
        if (!outside.empty() && in_lower_case(outside) != "qword ptr")
            return NULL_RTX;
        mode = outside.empty() ? VOIDmode : DImode;
        const size_t sign = std::min(inside.find_first_of("+-"), inside.size());
        outside =
            inside.substr(sign, 1) + trimmed(inside.substr(std::min(sign + 1, inside.size())));
        inside.resize(sign);
    }
    rtx base = read_direct(trimmed(inside));
    rtx offset = outside.empty() ? const0_rtx : read_number(outside);
    if (!base || !REG_P(base) || GET_MODE(base) != DImode || !offset ||
        !fits_immediate(UINTVAL(offset)))
        return NULL_RTX;
    return gen_rtx_MEM(mode, plus_constant(DImode, base, INTVAL(offset)));
}

// Gives every operand the instruction's one size, or returns false.
bool settle_size(const Mnemonic &mnemonic, machine_mode mode, Operands &operands) {
    for (rtx x : operands)
        if (mode == VOIDmode)
            mode = GET_MODE(x);
    bool is_understood = false;
    for (const char *size = mnemonic.sizes; *size; size++)
        is_understood |= mode == mode_of_letter(*size);
    if (!is_understood)
        return false;
    for (rtx &x : operands) {
        if (MEM_P(x) && GET_MODE(x) == VOIDmode)
            PUT_MODE(x, mode);
        if (CONST_INT_P(x))
            x = gen_int_mode(INTVAL(x), mode);
        else if (GET_MODE(x) != mode)
            return false;
    }
    return true;
}

// What the assembler would reject must stay for it to reject.
bool can_be_encoded(const Mnemonic &mnemonic, const Operands &x) {
    const auto memories = std::count_if(x.begin(), x.end(), [](rtx y) { return MEM_P(y); });
    rtx source = x.back();
    if (mnemonic.meaning == multiply_by_rdx)
        return REG_P(x[0]) && REG_P(x[1]) && !CONST_INT_P(source);
    return memories <= 1 && !CONST_INT_P(x[0]) &&
           (!CONST_INT_P(source) || fits_immediate(UINTVAL(source)) ||
            (mnemonic.meaning == move && REG_P(x[0])));
}

Parts AsmReader::read_instruction(const std::string &instruction) const {
    const size_t gap = std::min(instruction.find_first_of(" \t"), instruction.size());
    const std::string name = in_lower_case(instruction.substr(0, gap));
    Operands operands;
    for (const std::string &operand : split_at(instruction.substr(gap), ',')) {
        operands.push_back(operand.empty() ? NULL_RTX : read_operand(operand));
        if (!operands.back())
            return {};
    }
    if (!intel)
        std::reverse(operands.begin(), operands.end());

    for (const Mnemonic &mnemonic : mnemonics) {
        const bool has_suffix =
            name.substr(0, name.size() - 1) == mnemonic.name && strchr(mnemonic.sizes, name.back());
        if ((name == mnemonic.name || has_suffix) && operands.size() == mnemonic.operands &&
            settle_size(mnemonic, has_suffix ? mode_of_letter(name.back()) : VOIDmode, operands) &&
            can_be_encoded(mnemonic, operands))
            return mnemonic.meaning(operands);
    }
    return {};
}

std::vector<Parts> AsmReader::read_all() const {
    std::vector<Parts> all;
    for (const std::string &instruction : instructions_in(text)) {
        all.push_back(read_instruction(instruction));
        if (all.back().empty())
            return {};
    }
    return all;
}

} // namespace

bool is_asm(const rtx_insn *insn) {
    return GET_CODE(PATTERN(insn)) == ASM_INPUT || asm_noperands(PATTERN(insn)) >= 0;
}

std::vector<Parts> read_asm(const rtx_insn *insn) {
    return extract_asm_operands(PATTERN(insn)) ? AsmReader(PATTERN(insn)).read_all()
                                               : std::vector<Parts>();
}

std::vector<Parts> read_asm(const char *text, const std::vector<rtx> &operands) {
    return AsmReader(text, operands).read_all();
}

std::string bare_text_of(const rtx_insn *insn) {
    rtx pattern = PATTERN(insn);
    const char *text =
        GET_CODE(pattern) == ASM_INPUT
            ? XSTR(pattern, 0)
            : decode_asm_operands(pattern, nullptr, nullptr, nullptr, nullptr, nullptr);
    std::string bare;
    for (const std::string &instruction : instructions_in(text))
        bare += in_lower_case(instruction) + "\n";
    return bare;
}

Footprint footprint_of(const Parts &parts) {
    Footprint footprint;
    for (rtx part : parts) {
        const_rtx destination = XEXP(part, 0);
        if (GET_CODE(part) == SET) {
            find_all_hard_regs(SET_SRC(part), &footprint.reads);
            footprint.loads |= contains_mem_rtx_p(SET_SRC(part));
        }
        if (!REG_P(destination))
            find_all_hard_regs(destination, &footprint.reads);
        if (MEM_P(destination))
            footprint.stores = true;
        else
            find_all_hard_regs(destination, &footprint.writes);
    }
    return footprint;
}

} // namespace dualcarry
