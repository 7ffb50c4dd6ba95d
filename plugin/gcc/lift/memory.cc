// Renames private stack bytes, numbers symbols and asks GCC's oracle which accesses are apart.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/lift/memory.h"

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

// GCC's encoder ignores a reversed storage order, and GCC 16's overruns a long run of raw bytes.
bool is_plainly_encoded(tree value) {
    if (!value)
        return false;
    if (AGGREGATE_TYPE_P(TREE_TYPE(value)) && TYPE_REVERSE_STORAGE_ORDER(TREE_TYPE(value)))
        return false;
    const tree_code code = TREE_CODE(value);
    if (code != CONSTRUCTOR)
        return code == INTEGER_CST || code == REAL_CST || code == STRING_CST ||
               code == VECTOR_CST || POINTER_TYPE_P(TREE_TYPE(value));
    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(value); i++)
        if (!is_plainly_encoded(CONSTRUCTOR_ELT(value, i)->value))
            return false;
    return true;
}

// fold_ctor_reference may take a word for zero if it starts in an element that is left out.
rtx initial_word(tree variable, int64_t offset) {
    if (!variable || !VAR_P(variable) ||
        offset + 8 > std::min<int64_t>(int_size_in_bytes(TREE_TYPE(variable)), INT_MAX))
        return NULL_RTX;
    tree initial = ctor_for_folding(variable);
    unsigned char bytes[8] = {};
    if (!initial || initial == error_mark_node || !is_plainly_encoded(initial) ||
        native_encode_initializer(initial, bytes, 8, static_cast<int>(offset)) != 8)
        return NULL_RTX;
    uint64_t word = 0;
    for (int i = 0; i < 8; i++)
        word |= uint64_t{bytes[i]} << 8 * i;
    return gen_int_mode(word, DImode);
}

} // namespace

Value Memory::symbol_value(Symbol symbol) {
    if (is_large_code_model() || !memory_address_p(DImode, XEXP(symbol.mem, 0)))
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
        const auto found = contents.written.find(first + i);
        const bool is_written = found != contents.written.end();
        if (!is_written && on_entry == NO_VALUE)
            on_entry = ir_load(region, address_of_byte(first), size, private_group);
        bytes.push_back(is_written ? found->second : Byte{on_entry, i});
    }

    Value joined = arithmetic.constant(0);
    for (int start = 0, end = 0; start < size; start = end) {
        const Byte &head = bytes[start];
        end = start + 1;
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

void Memory::write_private(int64_t first, int size, Value stored) {
    for (int i = 0; i < size; i++)
        contents.written[first + i] = {stored, i};
}

// The load goes before the stores that wait, so it must not be able to see them.
Value Memory::load_in_diamond(rtx mem, Location place, int group) {
    const auto stored = contents.waiting.find(place);
    if (stored != contents.waiting.end())
        return stored->second;
    const Address &address = place.address;
    for (const auto &[other, value] : contents.waiting)
        is_order_lost |= other.address.base == address.base
                             ? address.offset < other.address.offset + other.size &&
                                   other.address.offset < address.offset + place.size
                             : !are_apart(groups[group_numbers.at(other.address.base)].stores,
                                          {without_address(mem)});
    diamond_loads.insert(place);
    return ir_load(region, address, place.size, group);
}

Value Memory::load(rtx mem, Address address, int size) {
    if (private_bytes_in(address, size) > 0)
        return read_private(address.offset - locals.origin, size);
    const Value known = constant_at(address, size);
    if (known != NO_VALUE)
        return known;
    contents.accessed.insert({address, size});
    const int group = group_of(mem, address.base, false);
    return in_diamond ? load_in_diamond(mem, {address, size}, group)
                      : ir_load(region, address, size, group);
}

void Memory::store(rtx mem, Address address, int size, Value stored) {
    stored = arithmetic.low_bits(stored, 8 * size);
    if (private_bytes_in(address, size) > 0) {
        write_private(address.offset - locals.origin, size, stored);
        return;
    }
    contents.accessed.insert({address, size});
    contents.stored.insert({address, size});
    const int group = group_of(mem, address.base, true);
    if (in_diamond)
        contents.waiting[{address, size}] = stored;
    else
        ir_store(region, address, size, group, stored);
}

// Each run is the longest that is aligned and whose size is a power of two.
std::vector<std::pair<int64_t, int>> Memory::aligned_runs(const std::set<int64_t> &bytes) const {
    std::vector<std::pair<int64_t, int>> runs;
    for (const int64_t first : bytes) {
        if (!runs.empty() && first < runs.back().first + runs.back().second)
            continue;
        int adjacent = 1;
        while (adjacent < 8 && bytes.count(first + adjacent) != 0)
            adjacent++;
        int size = 8;
        while (size > adjacent || (locals.size - first) % size != 0)
            size /= 2;
        runs.emplace_back(first, size);
    }
    return runs;
}

void Memory::write_back(const_bitmap live) {
    std::set<int64_t> due;
    for (const auto &[byte, source] : contents.written)
        if (bitmap_bit_p(live, static_cast<int>(byte)))
            due.insert(byte);
    for (const auto &[first, size] : aligned_runs(due))
        ir_store(region, address_of_byte(first), size, private_group, read_private(first, size));
}

void Memory::enter_diamond() {
    in_diamond = true;
    diamond_loads.clear();
}

void Memory::merge_private(const std::vector<Contents> &ways, const Chooser &choose) {
    std::set<int64_t> differing;
    for (const Contents &way : ways)
        for (const auto &[byte, source] : way.written)
            for (const Contents &other : ways) {
                const auto found = other.written.find(byte);
                if (found == other.written.end() || !(found->second == source))
                    differing.insert(byte);
            }
    const auto runs = aligned_runs(differing);
    std::vector<std::vector<Value>> values(runs.size());
    for (const Contents &way : ways) {
        contents = way;
        for (size_t i = 0; i < runs.size(); i++)
            values[i].push_back(read_private(runs[i].first, runs[i].second));
    }
    for (size_t i = 0; i < runs.size(); i++)
        write_private(runs[i].first, runs[i].second, choose(values[i]));
}

bool Memory::merge(const std::vector<Contents> &ways, const Chooser &choose) {
    merge_private(ways, choose);
    const auto keep_shared = [](std::set<Location> &places, const std::set<Location> &others) {
        for (auto place = places.begin(); place != places.end();)
            place = others.count(*place) != 0 ? std::next(place) : places.erase(place);
    };
    for (const Contents &way : ways) {
        keep_shared(contents.accessed, way.accessed);
        keep_shared(contents.stored, way.stored);
        contents.waiting.insert(way.waiting.begin(), way.waiting.end());
    }

    const Location *previous = nullptr;
    for (auto &[place, stored] : contents.waiting) {
        // The stores will be made in the order of their places.
        if (previous && (previous->address.base != place.address.base ||
                         previous->address.offset + previous->size > place.address.offset))
            return false;
        previous = &place;
        if (contents.stored.count(place) == 0)
            return false;
        const Value old =
            ir_load(region, place.address, place.size, group_numbers.at(place.address.base));
        std::vector<Value> values;
        values.reserve(ways.size());
        for (const Contents &way : ways)
            values.push_back(way.waiting.count(place) != 0 ? way.waiting.at(place) : old);
        stored = choose(values);
    }
    return true;
}

bool Memory::leave_diamond() {
    for (const auto &[place, stored] : contents.waiting)
        ir_store(region, place.address, place.size, group_numbers.at(place.address.base), stored);
    contents.waiting.clear();
    in_diamond = false;
    return !is_order_lost && std::includes(contents.accessed.begin(), contents.accessed.end(),
                                           diamond_loads.begin(), diamond_loads.end());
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
