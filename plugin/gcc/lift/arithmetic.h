// Narrow, signed and double-word arithmetic in the IR's unsigned 64-bit words.
//
// A narrow number is carried in a word whose upper bits mean nothing, and is extended only where
// they come to matter. Each value's signed range shows when it is extended already.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#ifndef DUALCARRY_GCC_LIFT_ARITHMETIC_H
#define DUALCARRY_GCC_LIFT_ARITHMETIC_H

#include "gcc/core-api.h"

namespace dualcarry {

class Arithmetic {
  public:
    explicit Arithmetic(Region *into) : region(into) {}

    Value constant(uint64_t number);
    Value add(Value a, Value b);
    Value subtract(Value a, Value b);
    Value complement(Value a);
    Value bitwise(IrOp op, Value a, Value b);
    Value select(Value bit, Value if_set, Value if_clear);

    // The simplest value with the same low bits.
    Value low_bits(Value a, int bits);
    Value zero_extend(Value a, int bits);
    Value sign_extend(Value a, int bits);
    Value sign_mask(Value a);

    // These give 0 or 1.
    Value inverted(Value bit);
    Value is_nonzero(Value a);
    Value is_below(Value a, Value b);

    // Both are modulo 2^128. `op` is IR_SHL, IR_SHR or IR_SAR, and the count is below 128.
    ValuePair multiply_pairs(ValuePair a, ValuePair b);
    ValuePair shift_pair(IrOp op, ValuePair a, int count);

  private:
    __extension__ using Wide = __int128;
    struct Range {
        Wide least = INT64_MIN, most = INT64_MAX;
    };

    Range range(Value a);
    Range range_of_node(const Node &node) const;
    Range range_of_second(const Node &first) const;
    bool lies_in(Value a, Wide least, Wide most);
    bool is_step(Value from, Value to, uint64_t step) const;
    Value add_product(Value sum, Value factor, Value upper);

    Region *region;
    std::vector<Range> ranges;
};

} // namespace dualcarry

#endif
