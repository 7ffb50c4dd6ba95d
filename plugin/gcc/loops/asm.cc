// Lifts inline assembly within a loop. Its operands get the places that their constraints ask for,
// as they would from GCC, and the lifter of regions then says what the instructions do to those.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/lift.h"
#include "gcc/lift/volatile-asm.h"
#include "gcc/loops/lift.h"

namespace dualcarry {
namespace {

constexpr char unknown_asm[] = "an asm statement that is not understood";

struct AsmOperand {
    tree value;
    std::string constraint; // Its first alternative, without modifiers.
    bool is_output;
    Gpr gpr = NO_GPR; // It holds the operand, or the address of one that is in memory.

    bool allows(const char *letters) const {
        return !is_flag() && constraint.find_first_of(letters) != std::string::npos;
    }
    bool is_in_memory() const {
        return constraint.find_first_not_of("mo") == std::string::npos;
    }
    bool is_immediate() const {
        return allows("gine") && TREE_CODE(value) == INTEGER_CST &&
               fits_immediate(TREE_INT_CST_LOW(value));
    }
    bool is_lvalue() const {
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

class LoopOperands {
  public:
    explicit LoopOperands(const gasm *statement);

    // Returns false if one cannot have its place.
    bool place();
    std::vector<rtx> places() const;

    std::vector<AsmOperand> all;

  private:
    Gpr place_for(const AsmOperand &operand);

    GprSet taken = gpr_bit(RAX) | gpr_bit(RDX) | gpr_bit(RSP) | gpr_bit(RBP);
};

LoopOperands::LoopOperands(const gasm *statement) {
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

// An lvalue that may also stay in memory is left to GCC, since its choice decides whether the
// instructions store to it, and what another operand then reads.
bool has_one_meaning(const AsmOperand &operand) {
    if (operand.is_in_memory())
        return operand.is_lvalue();
    if (operand.is_lvalue())
        return operand.is_output && !operand.allows("gmo");
    return true;
}

Gpr LoopOperands::place_for(const AsmOperand &operand) {
    const std::string &constraint = operand.constraint;
    if (ISDIGIT(constraint[0])) {
        const AsmOperand &output = all.at(strtoul(constraint.c_str(), nullptr, 10));
        return output.is_in_memory() ? NO_GPR : output.gpr;
    }
    if (register_of_constraint(constraint) != NO_GPR)
        return register_of_constraint(constraint);
    const bool is_known =
        constraint.find_first_not_of("rqgmoine") == std::string::npos &&
        (operand.allows("rqg") || operand.is_in_memory() || operand.is_immediate());
    if (!is_known && !operand.is_flag())
        return NO_GPR;
    for (int gpr = GPR_COUNT - 1; gpr >= 0; gpr--)
        if (!gpr_in(taken, gpr)) {
            taken |= gpr_bit(gpr);
            return static_cast<Gpr>(gpr);
        }
    return NO_GPR;
}

bool LoopOperands::place() {
    for (AsmOperand &operand : all) {
        tree type = TREE_TYPE(operand.value);
        if (!is_liftable(type) || is_double_word(type) || operand.constraint.empty() ||
            !has_one_meaning(operand))
            return false;
        operand.gpr = place_for(operand);
        if (operand.gpr == NO_GPR)
            return false;
    }
    return true;
}

std::vector<rtx> LoopOperands::places() const {
    std::vector<rtx> given;
    for (const AsmOperand &operand : all) {
        const machine_mode mode = TYPE_MODE(TREE_TYPE(operand.value));
        if (operand.is_in_memory())
            given.push_back(gen_rtx_MEM(mode, gen_raw_REG(DImode, regno_of(operand.gpr))));
        else if (operand.is_immediate())
            given.push_back(gen_int_mode(TREE_INT_CST_LOW(operand.value), mode));
        else
            given.push_back(gen_raw_REG(mode, regno_of(operand.gpr)));
    }
    return given;
}

// Whether it is to a memory operand, and stores only to an output.
bool is_declared(const Region *region, const Node &access, const LoopOperands &operands) {
    const Node *base = ir_node(region, access.in[0]);
    return base->op == IR_INPUT && access.imm == 0 &&
           std::any_of(operands.all.begin(), operands.all.end(), [&](const AsmOperand &operand) {
               return operand.is_in_memory() && base->imm == static_cast<uint64_t>(operand.gpr) &&
                      (operand.is_output || access.op == IR_LOAD);
           });
}

// An empty statement that hides the value of one register, and nothing about memory.
bool is_value_barrier(const gasm *statement, const LoopOperands &operands) {
    return !*gimple_asm_string(statement) && !gimple_asm_volatile_p(statement) &&
           !gimple_asm_clobbers_memory_p(statement) &&
           std::none_of(operands.all.begin(), operands.all.end(),
                        std::mem_fn(&AsmOperand::is_in_memory));
}

HARD_REG_SET used_outputs(const LoopOperands &operands) {
    HARD_REG_SET used = {};
    for (const AsmOperand &operand : operands.all)
        if (operand.is_output && !operand.is_in_memory() &&
            (operand.is_lvalue() || !has_zero_uses(operand.value)))
            SET_HARD_REG_BIT(used, regno_of(operand.gpr));
    return used;
}

// Null unless all is understood. The region's inputs and outputs are the operands' registers.
const Region *meaning_of(Workspace *ws, const gasm *statement, const LoopOperands &operands) {
    std::vector<Parts> instructions = read_asm(gimple_asm_string(statement), operands.places());
    if ((instructions.empty() && !is_value_barrier(statement, operands)) ||
        gimple_asm_nlabels(statement) > 0)
        return nullptr;
    for (const AsmOperand &operand : operands.all) {
        if (operand.is_flag() && operand.constraint != "@ccc" && operand.constraint != "@ccb")
            return nullptr;
        if (operand.is_flag())
            instructions.push_back(
                {gen_rtx_SET(gen_raw_REG(DImode, regno_of(operand.gpr)),
                             gen_rtx_LTU(DImode, gen_raw_REG(CCmode, FLAGS_REG), const0_rtx))});
    }
    if (gimple_asm_volatile_p(statement) &&
        !is_only_arithmetic(instructions, used_outputs(operands)))
        return nullptr;

    Lifter lifter(ws, {RSP, 0, 0, nullptr}, ~gpr_bit(RSP));
    if (lifter.lift(instructions))
        return nullptr;
    VEC_EACH (node, lifter.region->nodes)
        if (ir_is_access(node) && !is_declared(lifter.region, *node, operands))
            return nullptr;
    for (const AsmOperand &operand : operands.all)
        if (operand.is_output && !operand.is_in_memory())
            lifter.region->outputs[operand.gpr] = lifter.register_value(operand.gpr);
    return ir_simplify(lifter.region);
}

} // namespace

void LoopLifter::lift_asm(gasm *statement) {
    LoopOperands operands(statement);
    const Region *meaning =
        operands.place() ? meaning_of(region->ws, statement, operands) : nullptr;
    if (!meaning) {
        give_up(unknown_asm);
        return;
    }

    std::vector<Value> registers(GPR_COUNT, NO_VALUE);
    for (const AsmOperand &operand : operands.all) {
        if (operand.is_in_memory()) {
            const Address address = address_of(operand.value);
            registers[operand.gpr] =
                arithmetic.add(address.base, arithmetic.constant(address.offset));
        } else if (!operand.is_output) {
            registers[operand.gpr] = word(operand.value);
        }
    }
    for (Value value = 0; value < meaning->nodes.count; value++)
        if (const Node *node = ir_node(meaning, value);
            node->op == IR_INPUT && registers[node->imm] == NO_VALUE)
            give_up(unknown_asm);
    if (obstacle)
        return;

    append_region(region, meaning, registers.data());
    for (const AsmOperand &operand : operands.all) {
        if (!operand.is_output || operand.is_in_memory())
            continue;
        if (operand.is_lvalue())
            store(operand.value, {registers[operand.gpr], NO_VALUE});
        else
            values[operand.value] = {registers[operand.gpr], NO_VALUE};
    }
}

} // namespace dualcarry
