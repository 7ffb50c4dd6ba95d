// Lifts inline assembly within a loop. Its operands get registers that suit their constraints, as
// they would from GCC, and the lifter of regions then says what the instructions do to those.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"
#include "gcc/loops/lift.h"
#include "gcc/select/multiplies.h"

namespace dualcarry {
namespace {

constexpr char unknown_asm[] = "an asm statement that is not understood";

struct AsmOperand {
    tree value;
    std::string constraint; // Its first alternative, without modifiers.
    bool is_output;
    Gpr gpr = NO_GPR;

    bool is_in_memory() const {
        return TREE_CODE(value) != SSA_NAME && TREE_CODE(value) != INTEGER_CST;
    }
    bool is_flag() const {
        return constraint[0] == '@';
    }
};

AsmOperand operand_of(tree item, bool is_output) {
    std::string constraint = TREE_STRING_POINTER(TREE_VALUE(TREE_PURPOSE(item)));
    constraint = constraint.substr(0, constraint.find(','));
    constraint.erase(0, constraint.find_first_not_of("=&%"));
    return {TREE_VALUE(item), constraint, is_output};
}

Gpr register_of_constraint(const std::string &constraint) {
    static const std::map<std::string, Gpr> named = {{"a", RAX}, {"b", RBX}, {"c", RCX},
                                                     {"d", RDX}, {"S", RSI}, {"D", RDI}};
    const auto found = named.find(constraint);
    return found == named.end() ? NO_GPR : found->second;
}

class Operands {
  public:
    explicit Operands(const gasm *statement);

    // Returns false if one cannot have its place.
    bool place();
    std::vector<rtx> places() const;

    std::vector<AsmOperand> all;

  private:
    Gpr place_for(const AsmOperand &operand);

    const bool names_halves;
    GprSet taken = gpr_bit(RAX) | gpr_bit(RDX) | gpr_bit(RSP) | gpr_bit(RBP);
};

Operands::Operands(const gasm *statement)
    : names_halves(strstr(gimple_asm_string(statement), "%k") != nullptr) {
    for (unsigned i = 0; i < gimple_asm_noutputs(statement); i++)
        all.push_back(operand_of(gimple_asm_output_op(statement, i), true));
    for (unsigned i = 0; i < gimple_asm_ninputs(statement); i++)
        all.push_back(operand_of(gimple_asm_input_op(statement, i), false));
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        for (const int size : {1, 4, 8})
            if (strcasestr(gimple_asm_string(statement), gpr_name(gpr, size)))
                taken |= gpr_bit(gpr);
    for (const AsmOperand &operand : all)
        if (register_of_constraint(operand.constraint) != NO_GPR)
            taken |= gpr_bit(register_of_constraint(operand.constraint));
}

// A word of memory is as good as a register, unless one that is written may be another operand.
Gpr Operands::place_for(const AsmOperand &operand) {
    const std::string &constraint = operand.constraint;
    if (ISDIGIT(constraint[0]))
        return all.at(strtoul(constraint.c_str(), nullptr, 10)).gpr;
    if (register_of_constraint(constraint) != NO_GPR)
        return register_of_constraint(constraint);
    if (!operand.is_flag() && constraint.find_first_not_of("rqgmoine") != std::string::npos)
        return NO_GPR;
    for (const AsmOperand *other = all.data(); other != &operand; other++)
        if (operand.is_in_memory() && other->is_in_memory() && other->is_output)
            return operand_equal_p(operand.value, other->value, 0) ? other->gpr : NO_GPR;
    for (int gpr = GPR_COUNT - 1; gpr >= 0; gpr--)
        if (!gpr_in(taken, gpr)) {
            taken |= gpr_bit(gpr);
            return static_cast<Gpr>(gpr);
        }
    return NO_GPR;
}

bool Operands::place() {
    for (AsmOperand &operand : all) {
        tree type = TREE_TYPE(operand.value);
        if (!is_liftable(type) || is_double_word(type) || operand.constraint.empty())
            return false;
        // The instruction could reach beyond a narrow word of memory.
        if (operand.is_in_memory() && TYPE_PRECISION(type) != 64)
            return false;
        // Writing the low half clears the high half of a register, but not of memory.
        if (operand.is_in_memory() && operand.is_output && names_halves)
            return false;
        operand.gpr = place_for(operand);
        if (operand.gpr == NO_GPR)
            return false;
    }
    return true;
}

std::vector<rtx> Operands::places() const {
    std::vector<rtx> given;
    for (const AsmOperand &operand : all) {
        if (operand.constraint.find_first_of("gine") != std::string::npos &&
            TREE_CODE(operand.value) == INTEGER_CST &&
            fits_immediate(TREE_INT_CST_LOW(operand.value)))
            given.push_back(
                gen_int_mode(TREE_INT_CST_LOW(operand.value), TYPE_MODE(TREE_TYPE(operand.value))));
        else
            given.push_back(
                gen_raw_REG(TYPE_MODE(TREE_TYPE(operand.value)), regno_of(operand.gpr)));
    }
    return given;
}

// As in a region, a volatile statement that must use memory, but neither multiplies nor takes a
// carry, is there for the access itself.
bool spells_an_access(const gasm *statement, const Operands &operands) {
    const char *text = gimple_asm_string(statement);
    return gimple_asm_volatile_p(statement) && !is_wide_multiply(statement) &&
           !strcasestr(text, "adc") && !strcasestr(text, "sbb") &&
           std::any_of(operands.all.begin(), operands.all.end(), [](const AsmOperand &operand) {
               return operand.constraint.find_first_not_of("mo") == std::string::npos;
           });
}

// Null unless all is understood. The region's inputs and outputs are the operands' registers.
const Region *meaning_of(Workspace *ws, const gasm *statement, const Operands &operands) {
    const char *text = gimple_asm_string(statement);
    std::vector<Parts> instructions = read_asm(text, operands.places());
    const bool is_value_barrier = !*text && !gimple_asm_volatile_p(statement);
    if ((instructions.empty() && !is_value_barrier) || gimple_asm_nlabels(statement) > 0)
        return nullptr;
    for (const AsmOperand &operand : operands.all) {
        if (operand.is_flag() && operand.constraint != "@ccc" && operand.constraint != "@ccb")
            return nullptr;
        if (operand.is_flag())
            instructions.push_back(
                {gen_rtx_SET(gen_raw_REG(DImode, regno_of(operand.gpr)),
                             gen_rtx_LTU(DImode, gen_raw_REG(CCmode, FLAGS_REG), const0_rtx))});
    }

    Lifter lifter(ws, {RSP, 0, 0, nullptr}, ~gpr_bit(RSP));
    if (lifter.lift(instructions))
        return nullptr;
    const RegionStatistics statistics = ir_statistics(lifter.region);
    if (statistics.loads || statistics.stores)
        return nullptr;
    for (const AsmOperand &operand : operands.all)
        if (operand.is_output)
            lifter.region->outputs[operand.gpr] = lifter.register_value(operand.gpr);
    return ir_simplify(lifter.region);
}

} // namespace

void LoopLifter::lift_asm(gasm *statement) {
    Operands operands(statement);
    const Region *meaning = operands.place() && !spells_an_access(statement, operands)
                                ? meaning_of(region->ws, statement, operands)
                                : nullptr;
    if (!meaning) {
        give_up(unknown_asm);
        return;
    }

    std::vector<Value> registers(GPR_COUNT, NO_VALUE);
    for (const AsmOperand &operand : operands.all)
        if (!operand.is_output)
            registers[operand.gpr] =
                operand.is_in_memory() ? load(operand.value).low : word(operand.value);
    for (Value value = 0; value < meaning->nodes.count; value++)
        if (const Node *node = ir_node(meaning, value);
            node->op == IR_INPUT && registers[node->imm] == NO_VALUE)
            give_up(unknown_asm);
    if (obstacle)
        return;

    append_region(region, meaning, registers.data());
    for (const AsmOperand &operand : operands.all) {
        if (operand.is_output && operand.is_in_memory())
            store(operand.value, {registers[operand.gpr], NO_VALUE});
        else if (operand.is_output)
            values[operand.value] = {registers[operand.gpr], NO_VALUE};
    }
}

} // namespace dualcarry
