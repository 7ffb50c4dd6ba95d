// The text names its registers itself. The operands only tell GCC what is read and written, except
// for symbols, which GCC prints.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/commit/asm.h"

namespace dualcarry {
namespace {

template <typename Item> size_t index_in(std::vector<Item> &items, Item item) {
    const size_t index = std::find(items.begin(), items.end(), item) - items.begin();
    if (index == items.size())
        items.push_back(item);
    return index;
}

// GCC makes %= a number that is unique to each copy of an asm.
std::string pool_label(size_t index) {
    return ".Ldualcarry%=_" + std::to_string(index);
}

class AsmWriter {
  public:
    AsmWriter(const Candidate &region, const FramePlacement &places, size_t output_count)
        : candidate(region), placement(places), first_input(output_count) {}

    void add(Instruction instruction);
    void add_pool();

    std::string text = "# dualcarry";
    std::vector<rtx> symbol_operands;
    GprSet read = 0, written = 0; // `read` holds those read before they are written.

  private:
    std::string resolve(Instruction &instruction, Operand &operand);

    const Candidate &candidate;
    const FramePlacement &placement;
    const size_t first_input;
    const bool intel = ASSEMBLER_DIALECT == ASM_INTEL;
    std::vector<int64_t> pool;
};

// Gives a stack operand its final address. Returns the text of a pool or symbol operand.
std::string AsmWriter::resolve(Instruction &instruction, Operand &operand) {
    if (operand.kind == OPERAND_MEMORY && operand.gpr == frame_base()) {
        operand.number += placement.argument_shift;
    } else if (operand.kind == OPERAND_SLOT) {
        operand = {OPERAND_MEMORY, frame_base(), placement.slot_offsets.at(operand.number)};
    } else if (operand.kind == OPERAND_POOL) {
        const std::string label = pool_label(index_in(pool, operand.number));
        return intel ? "QWORD PTR " + label + "[rip]" : label + "(%%rip)";
    } else if (operand.kind == OPERAND_SYMBOL) {
        const Symbol &symbol = candidate.symbols.at(operand.number);
        if (symbol.in_got)
            instruction.op = X86_MOV;
        return "%" + std::to_string(first_input + index_in(symbol_operands, symbol.mem));
    }
    return "";
}

void AsmWriter::add(Instruction instruction) {
    std::string place;
    for (Operand &operand : instruction.operand)
        place += resolve(instruction, operand);
    text += "\n\t";
    text += instruction_template(candidate.workspace.get(), &instruction, intel, place.c_str());

    const Effect effect = instruction_effect(&instruction);
    read |= (effect.reads | effect.address) & ~written;
    written |= effect.writes;
}

// The linker merges equal words of this section.
void AsmWriter::add_pool() {
    if (pool.empty())
        return;
    text += "\n\t.pushsection .rodata.cst8, \"aM\", @progbits, 8\n\t.balign 8";
    for (size_t i = 0; i < pool.size(); i++)
        text += workspace_format(candidate.workspace.get(), "\n%s:\n\t.quad 0x%" PRIx64,
                                 pool_label(i).c_str(), static_cast<uint64_t>(pool[i]));
    text += "\n\t.popsection";
}

// Later passes rename an asm's register operand unless it is a fresh REG like these.
std::vector<rtx> registers_of(GprSet set) {
    std::vector<rtx> registers;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (gpr_in(set, gpr))
            registers.push_back(gen_rtx_REG(DImode, regno_of(gpr)));
    return registers;
}

rtvec rtvec_of(std::vector<rtx> items) {
    return items.empty() ? rtvec_alloc(0)
                         : gen_rtvec_v(static_cast<int>(items.size()), items.data());
}

// The asm itself, or one SET from it for each output.
std::vector<rtx> asm_parts(const std::string &text, const std::vector<rtx> &outputs,
                           const std::vector<rtx> &inputs) {
    const location_t location = DECL_SOURCE_LOCATION(current_function_decl);
    std::vector<rtx> constraints;
    constraints.reserve(inputs.size());
    for (rtx input : inputs)
        constraints.push_back(gen_rtx_ASM_INPUT_loc(DImode, MEM_P(input) ? "m" : "r", location));

    rtx body = gen_rtx_ASM_OPERANDS(VOIDmode, ggc_strdup(text.c_str()), "", 0, rtvec_of(inputs),
                                    rtvec_of(constraints), rtvec_of({}), location);
    MEM_VOLATILE_P(body) = 1;
    if (outputs.empty())
        return {body};

    std::vector<rtx> sets;
    for (rtx output : outputs) {
        rtx source = shallow_copy_rtx(body);
        PUT_MODE(source, DImode);
        ASM_OPERANDS_OUTPUT_CONSTRAINT(source) = "=r";
        ASM_OPERANDS_OUTPUT_IDX(source) = static_cast<int>(sets.size());
        sets.push_back(gen_rtx_SET(output, source));
    }
    return sets;
}

} // namespace

rtx make_asm(const Candidate &candidate, const Code &code, const FramePlacement &placement) {
    const GprSet written = code_written_registers(&code);
    GprSet results = 0;
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (candidate.request.region->outputs[gpr] != NO_VALUE)
            results |= written & gpr_bit(gpr);
    const std::vector<rtx> outputs = registers_of(results);

    AsmWriter writer(candidate, placement, outputs.size());
    for (int i = 0; i < code.instructions.count; i++)
        writer.add(code.instructions.at[i]);
    writer.add_pool();

    // Reading rsp or rbp as a plain operand tells GCC that the asm needs the frame as it is.
    std::vector<rtx> inputs;
    for (rtx mem : writer.symbol_operands)
        inputs.push_back(copy_rtx(mem));
    for (rtx reg : registers_of(writer.read))
        inputs.push_back(reg);
    if (outputs.size() + inputs.size() > MAX_RECOG_OPERANDS)
        return NULL_RTX;

    std::vector<rtx> parts = asm_parts(writer.text, outputs, inputs);
    for (rtx reg : registers_of(written & ~results))
        parts.push_back(gen_rtx_CLOBBER(VOIDmode, reg));
    parts.push_back(gen_rtx_CLOBBER(VOIDmode, gen_rtx_REG(CCmode, FLAGS_REG)));
    parts.push_back(gen_rtx_CLOBBER(VOIDmode, gen_rtx_MEM(BLKmode, gen_rtx_SCRATCH(VOIDmode))));
    return gen_rtx_PARALLEL(VOIDmode, rtvec_of(parts));
}

} // namespace dualcarry
