// Renames private stack bytes, numbers symbols and asks GCC's oracle which accesses are apart.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift-memory.h"

namespace dualcarry {
namespace {

constexpr int private_group = 0;

// A register may hold different pointers at two accesses, so the oracle must not see addresses.
rtx without_address(rtx mem) {
    rtx copy = shallow_copy_rtx(mem);
    XEXP(copy, 0) = gen_rtx_SCRATCH(DImode);
    return copy;
}

tree pointer_behind(const_rtx mem) {
    tree base = MEM_EXPR(mem) ? get_base_address(MEM_EXPR(mem)) : NULL_TREE;
    const bool indirect = base && (TREE_CODE(base) == MEM_REF || TREE_CODE(base) == TARGET_MEM_REF);
    return indirect ? TREE_OPERAND(base, 0) : NULL_TREE;
}

// may_alias_p ignores types, which only order a store before a load. Offsets from one named pointer
// prove nothing either: in an unrolled loop the name has several values.
bool are_apart(const std::vector<rtx> &stores, const std::vector<rtx> &others) {
    for (rtx store : stores)
        for (rtx other : others)
            if ((pointer_behind(store) && pointer_behind(store) == pointer_behind(other)) ||
                may_alias_p(store, other))
                return false;
    return true;
}

rtx pooled_word(rtx symbol, int64_t offset) {
    const machine_mode mode = get_pool_mode(symbol);
    if (offset % 8 != 0 || offset + 8 > size_of(mode))
        return NULL_RTX;
    return simplify_subreg(DImode, get_pool_constant(symbol), mode, offset);
}

rtx initial_word(tree variable, int64_t offset) {
    if (!variable || !VAR_P(variable) || offset + 8 > int_size_in_bytes(TREE_TYPE(variable)))
        return NULL_RTX;
    tree initial = ctor_for_folding(variable);
    if (!initial || initial == error_mark_node)
        return NULL_RTX;
    tree word =
        fold_ctor_reference(long_long_unsigned_type_node, initial, 8 * offset, 64, variable);
    return word && TREE_CODE(word) == INTEGER_CST ? gen_int_mode(TREE_INT_CST_LOW(word), DImode)
                                                  : NULL_RTX;
}

} // namespace

Value Memory::symbol_value(Symbol symbol) {
    if (ix86_cmodel == CM_LARGE || ix86_cmodel == CM_LARGE_PIC ||
        !memory_address_p(DImode, XEXP(symbol.mem, 0)))
        return NO_VALUE;
    size_t number = 0;
    while (number < symbols.size() && !rtx_equal_p(symbols[number].mem, symbol.mem))
        number++;
    if (number == symbols.size())
        symbols.push_back(symbol);
    return ir_leaf(region, IR_SYMBOL, static_cast<int>(number));
}

Value Memory::symbol_address(rtx symbol) {
    if (SYMBOL_REF_TLS_MODEL(symbol) || SYMBOL_REF_FAR_ADDR_P(symbol) ||
        SYMBOL_REF_FUNCTION_P(symbol))
        return NO_VALUE;
    return symbol_value({gen_rtx_MEM(DImode, symbol), false});
}

Value Memory::got_entry(rtx mem) {
    const_rtx address = XEXP(mem, 0);
    if (GET_MODE(mem) != DImode || GET_CODE(address) != CONST ||
        GET_CODE(XEXP(address, 0)) != UNSPEC || XINT(XEXP(address, 0), 1) != UNSPEC_GOTPCREL)
        return NO_VALUE;
    return symbol_value({mem, true});
}

Value Memory::constant_at(Address address, int size) {
    const Node *base = ir_node(region, address.base);
    if (size != 8 || address.offset < 0 || base->op != IR_SYMBOL || symbols[base->imm].in_got)
        return NO_VALUE;
    rtx symbol = XEXP(symbols[base->imm].mem, 0);
    rtx word = CONSTANT_POOL_ADDRESS_P(symbol)
                   ? pooled_word(symbol, address.offset)
                   : initial_word(SYMBOL_REF_DECL(symbol), address.offset);
    return word && CONST_INT_P(word) ? arithmetic.constant(UINTVAL(word)) : NO_VALUE;
}

int Memory::private_bytes_in(Address address, int size) const {
    const Node *base = ir_node(region, address.base);
    if (base->op != IR_INPUT || base->imm != static_cast<uint64_t>(locals.base))
        return 0;
    int count = 0;
    for (int i = 0; i < size; i++) {
        const int64_t byte = address.offset + i - locals.origin;
        count +=
            byte >= 0 && byte < locals.size &&
            (!locals.private_bytes || bitmap_bit_p(locals.private_bytes, static_cast<int>(byte)));
    }
    return count;
}

bool Memory::straddles_private_bytes(Address address, int size) const {
    return private_bytes_in(address, size) % size != 0;
}

Address Memory::address_of_byte(int64_t byte) const {
    return {ir_leaf(region, IR_INPUT, locals.base), locals.origin + byte};
}

// Joins each run of bytes that were stored together, or were not stored in this region.
Value Memory::read_private(int64_t first, int size) {
    std::vector<Byte> bytes;
    Value on_entry = locals.private_bytes ? NO_VALUE : arithmetic.constant(0);
    for (int i = 0; i < size; i++) {
        const auto found = written.find(first + i);
        if (found == written.end() && on_entry == NO_VALUE)
            on_entry = ir_load(region, address_of_byte(first), size, private_group);
        bytes.push_back(found != written.end() ? found->second : Byte{on_entry, i});
    }

    Value joined = arithmetic.constant(0);
    for (int start = 0, end = 0; start < size; start = end) {
        const Byte &head = bytes[start];
        while (end < size && bytes[end].source == head.source &&
               bytes[end].index == head.index + end - start)
            end++;
        Value run = ir_shift(region, IR_SHR, head.source, 8 * head.index);
        if (end < size)
            run = arithmetic.zero_extend(run, 8 * (end - start));
        joined = ir_bitwise(region, IR_OR, joined, ir_shift(region, IR_SHL, run, 8 * start));
    }
    return joined;
}

int Memory::group_of(rtx mem, Value base, bool is_store) {
    const auto [entry, is_new] = group_numbers.try_emplace(base, groups.size());
    if (is_new)
        groups.emplace_back();
    Group &group = groups[entry->second];
    (is_store ? group.stores : group.loads).push_back(without_address(mem));
    return entry->second;
}

Value Memory::load(rtx mem, Address address, int size) {
    if (private_bytes_in(address, size) > 0)
        return read_private(address.offset - locals.origin, size);
    const Value known = constant_at(address, size);
    return known != NO_VALUE ? known
                             : ir_load(region, address, size, group_of(mem, address.base, false));
}

void Memory::store(rtx mem, Address address, int size, Value stored) {
    stored = arithmetic.low_bits(stored, 8 * size);
    if (private_bytes_in(address, size) == 0)
        ir_store(region, address, size, group_of(mem, address.base, true), stored);
    else
        for (int i = 0; i < size; i++)
            written[address.offset - locals.origin + i] = {stored, i};
}

void Memory::write_back(const_bitmap live) {
    const auto is_due = [&](int64_t byte) {
        return written.count(byte) != 0 && bitmap_bit_p(live, static_cast<int>(byte));
    };
    int64_t done = 0;
    for (const auto &entry : written) {
        const int64_t first = entry.first;
        if (first < done || !is_due(first))
            continue;
        // The longest aligned run whose size is a power of two.
        int due = 1;
        while (due < 8 && is_due(first + due))
            due++;
        int size = 8;
        while (size > due || (locals.size - first) % size != 0)
            size /= 2;
        ir_store(region, address_of_byte(first), size, private_group, read_private(first, size));
        done = first + size;
    }
}

// Whether loads overlap each other changes nothing, so only pairs with a store are asked about.
void Memory::declare_distinct_groups() {
    const int count = static_cast<int>(groups.size());
    for (int i = 1; i < count; i++) {
        if (locals.private_bytes)
            ir_declare_distinct(region, private_group, i);
        for (int j = i + 1; j < count; j++) {
            const Group &a = groups[i];
            const Group &b = groups[j];
            if (!(a.stores.empty() && b.stores.empty()) && are_apart(a.stores, b.stores) &&
                are_apart(a.stores, b.loads) && are_apart(b.stores, a.loads))
                ir_declare_distinct(region, i, j);
        }
    }
}

} // namespace dualcarry
