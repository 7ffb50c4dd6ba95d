// Accesses are gathered by their base address, which is named after the parameter that holds it.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/output/export-contract.h"

namespace dualcarry {
namespace {

struct ByteRange {
    int64_t first = INT64_MAX, last = INT64_MIN;

    bool is_empty() const {
        return first > last;
    }
    std::string text(const char *verb) const {
        return verb + (" bytes " + std::to_string(first)) + " to " + std::to_string(last);
    }
};

struct Area {
    Value access; // Any one.
    std::string name;
    bool is_restrict;
    ByteRange read, written;
};

bool is_frame_base(const Node *node) {
    return node->op == IR_INPUT && node->imm == static_cast<uint64_t>(frame_base());
}

class Namer {
  public:
    explicit Namer(const ExportedBody &whole)
        : body(whole), region(whole.candidate.outcome.sums->region) {}

    tree parameter_in(Value value) const;
    std::string name(Value address) const;

  private:
    std::string leaf_name(Value value) const;

    const ExportedBody &body;
    const Region *region;
};

// The parameter that arrives in this register or stack word, or null.
tree Namer::parameter_in(Value value) const {
    const Node *node = ir_node(region, value);
    const bool on_stack = node->op == IR_LOAD && is_frame_base(ir_node(region, node->in[0]));
    for (tree decl = DECL_ARGUMENTS(current_function_decl); decl; decl = DECL_CHAIN(decl)) {
        rtx place = DECL_INCOMING_RTL(decl);
        if (place && node->op == IR_INPUT &&
            refers_to_regno_p(regno_of(static_cast<int>(node->imm)), place))
            return decl;
        if (place && on_stack && MEM_P(place)) {
            poly_int64 start;
            strip_offset(XEXP(place, 0), &start);
            const int64_t byte =
                static_cast<int64_t>(node->imm) - body.arguments_offset - start.to_constant();
            if (byte >= 0 && byte < int_size_in_bytes(TREE_TYPE(decl)))
                return decl;
        }
    }
    return NULL_TREE;
}

// Empty unless the value comes from outside the function.
std::string Namer::leaf_name(Value value) const {
    const Node *node = ir_node(region, value);
    if (tree parameter = parameter_in(value))
        return name_of(parameter);
    if (node->op == IR_SYMBOL)
        return name_of(body.candidate.symbols[node->imm]);
    // The one register that is not a parameter's holds the address for a large result.
    return node->op == IR_INPUT && !is_frame_base(node) ? "the result" : "";
}

std::string Namer::name(Value address) const {
    if (!leaf_name(address).empty())
        return leaf_name(address);
    std::string sources;
    std::set<Value> pending = {address};
    for (Value value = address; value >= 0; value--) {
        if (pending.count(value) == 0)
            continue;
        const Node *node = ir_node(region, value);
        if (leaf_name(value).empty())
            pending.insert(node->in, node->in + ir_ops[node->op].operands);
        else
            sources.insert(0, (sources.empty() ? leaf_name(value) : leaf_name(value) + ", "));
    }
    return "address v" + std::to_string(address) +
           (sources.empty() ? "" : " (from " + sources + ")");
}

std::map<Value, Area> areas_of(const ExportedBody &body) {
    const Region *region = body.candidate.outcome.sums->region;
    const Namer namer(body);
    std::map<Value, Area> areas;
    for (Value value = 0; value < region->nodes.count; value++) {
        const Node *node = ir_node(region, value);
        if (!ir_is_access(node) || is_frame_base(ir_node(region, node->in[0])))
            continue;
        const Value base = node->in[0];
        if (areas.count(base) == 0) {
            tree parameter = namer.parameter_in(base);
            areas[base] = {
                value, namer.name(base), parameter && TYPE_RESTRICT(TREE_TYPE(parameter)), {}, {}};
        }
        ByteRange &extent = node->op == IR_LOAD ? areas[base].read : areas[base].written;
        extent.first = std::min(extent.first, static_cast<int64_t>(node->imm));
        extent.last = std::max(extent.last, static_cast<int64_t>(node->imm) + node->size - 1);
    }
    return areas;
}

// GCC's earlier passes may have relied on a `restrict` that its oracle has since forgotten.
bool must_be_apart(const Region *region, const Area &one, const Area &other) {
    return !(one.written.is_empty() && other.written.is_empty()) &&
           (one.is_restrict || other.is_restrict ||
            !ir_may_alias(region, one.access, other.access));
}

bool reads_before_it_writes(const Code &code) {
    bool has_written = false;
    VEC_EACH (instruction, code.instructions) {
        const Effect effect = instruction_effect(instruction);
        if (!(effect.address & ~gpr_bit(frame_base())))
            continue;
        if (effect.loads && has_written)
            return false;
        has_written |= effect.stores;
    }
    return true;
}

std::string access_text(const Area &area) {
    const bool reads = !area.read.is_empty();
    const bool writes = !area.written.is_empty();
    return area.name + ": " + (reads ? area.read.text("reads") : "") +
           (reads && writes ? ", " : "") + (writes ? area.written.text("writes") : "");
}

} // namespace

Contract contract_of(const ExportedBody &body) {
    const Region *region = body.candidate.outcome.sums->region;
    const std::map<Value, Area> areas = areas_of(body);
    Contract contract;
    for (const auto &[base, area] : areas) {
        contract.accesses.push_back(access_text(area));
        for (const auto &[other_base, other] : areas) {
            // Name each pair once, and the written one first.
            const bool comes_first =
                !area.written.is_empty() && (other.written.is_empty() || base < other_base);
            if (comes_first && must_be_apart(region, area, other))
                contract.aliasing.push_back(area.name + " must not overlap " + other.name + ".");
        }
    }
    if (!contract.aliasing.empty())
        contract.aliasing.emplace_back("Any other overlap gives the source's result.");
    else if (reads_before_it_writes(*body.candidate.outcome.code))
        contract.aliasing = {"Any overlap is allowed: all is read before anything is written."};
    else
        contract.aliasing = {"Any overlap gives the source's result."};
    return contract;
}

} // namespace dualcarry
