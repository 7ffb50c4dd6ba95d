// Memory as the lifter sees it. Private bytes of the frame are renamed to values, read-only words
// become constants, and every other access becomes a load or a store in an alias group.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_MEMORY_H
#define DUALCARRY_GCC_LIFT_MEMORY_H

#include "gcc/lift/arithmetic.h"
#include "gcc/lift/frame.h"

namespace dualcarry {

// What the IR calls a symbol: the address of `mem`, or for an entry of the GOT, what it holds.
struct Symbol {
    rtx mem;
    bool in_got;
};

// Takes a value for each of the ways that meet, and gives the one of the way that was taken.
using Chooser = std::function<Value(const std::vector<Value> &)>;

class Memory {
    struct Byte {
        Value source;
        int index; // Within the source, from its least significant byte.

        bool operator==(const Byte &other) const {
            return source == other.source && index == other.index;
        }
    };
    struct Location {
        Address address;
        int size;

        bool operator<(const Location &other) const {
            return std::tie(address.base, address.offset, size) <
                   std::tie(other.address.base, other.address.offset, other.size);
        }
    };

  public:
    // What holds on one way through the code.
    struct Contents {
        std::map<int64_t, Byte> written;
        std::set<Location> accessed, stored;
        std::map<Location, Value> waiting; // The stores of a diamond.
    };

    Memory(Region *into, Arithmetic &builder, const Locals &frame)
        : region(into), arithmetic(builder), locals(frame) {}

    // NO_VALUE unless rip-relative code can get the SYMBOL_REF's address or read the GOT's entry.
    Value symbol_address(rtx symbol);
    Value got_entry(rtx mem);

    // An access must lie wholly inside or outside the private bytes.
    bool straddles_private_bytes(Address address, int size) const;

    // The access is all of `mem` or one word of it. The upper bits of a narrow load mean nothing.
    Value load(rtx mem, Address address, int size);
    void store(rtx mem, Address address, int size, Value stored);

    // Stores the renamed bytes that are read after the region.
    void write_back(const_bitmap live);
    void declare_distinct_groups();

    // Within a diamond, loads are made on every way and stores wait for the join. These two return
    // false if that would access a place where the source does not.
    void enter_diamond();
    bool merge(const std::vector<Contents> &ways, const Chooser &choose);
    bool leave_diamond();

    std::vector<Symbol> symbols;
    Contents contents;

  private:
    struct Group {
        std::vector<rtx> loads, stores;
    };

    Value symbol_value(Symbol symbol);
    Value constant_at(Address address, int size);
    int private_bytes_in(Address address, int size) const;
    Address address_of_byte(int64_t byte) const;
    Value read_private(int64_t first, int size);
    void write_private(int64_t first, int size, Value stored);
    std::vector<std::pair<int64_t, int>> aligned_runs(const std::set<int64_t> &bytes) const;
    void merge_private(const std::vector<Contents> &ways, const Chooser &choose);
    Value load_in_diamond(rtx mem, Location place, int group);
    int group_of(rtx mem, Value base, bool is_store);

    Region *region;
    Arithmetic &arithmetic;
    Locals locals;
    bool in_diamond = false, is_order_lost = false;
    std::set<Location> diamond_loads;
    std::map<Value, int> group_numbers;
    std::vector<Group> groups{1}; // The first is for private bytes.
};

} // namespace dualcarry

#endif
