// SPDX-License-Identifier: GPL-3.0-or-later
// A region: straight-line code as single-assignment 64-bit values.
//
// A value is the index of its node, and operands precede their users. Pure nodes are folded and
// hashed as they are built, so equal expressions are one value. Accesses stand in program order.
#ifndef DUALCARRY_IR_IR_H
#define DUALCARRY_IR_IR_H

#include "support/table.h"
#include "x86/registers.h"

typedef int Value;
enum {
    NO_VALUE = -1
};

typedef enum {
    IMM_NONE,
    IMM_NUMBER,
    IMM_REGISTER,
    IMM_OFFSET,
    IMM_COUNT
} ImmediateKind;

typedef enum {
#define IR_OP(name, text, operands, results, immediate) IR_##name,
#include "ir/ops.def"
#undef IR_OP
    IR_OP_COUNT
} IrOp;

typedef struct {
    const char *text;
    int operands, results;
    ImmediateKind immediate;
} IrOpInfo;

extern const IrOpInfo ir_ops[IR_OP_COUNT];

typedef struct {
    IrOp op;
    Value in[3];
    uint64_t imm;
    int size;  // of an access, in bytes
    int group; // of an access: see Region.distinct
    int line;  // in the user's source, or 0
} Node;

typedef struct {
    int first, second;
} GroupPair;

typedef struct {
    Workspace *ws;
    VEC(Node) nodes;
    Value outputs[GPR_COUNT]; // what each register must hold on exit; NO_VALUE if it is dead
    VEC(GroupPair) distinct;  // no access of one group overlaps an access of the other
    Table numbering;
    int line; // given to new nodes
} Region;

typedef struct {
    Value low, high;
} ValuePair;

typedef struct {
    Value base;
    int64_t offset;
} Address;

typedef struct {
    Value value;
    bool is_subtracted;
} SignedValue;

Region *region_new(Workspace *ws);
Region *region_copy(Workspace *ws, const Region *region);

static inline const Node *ir_node(const Region *region, Value value) {
    return &region->nodes.at[value];
}

static inline bool ir_is_access(const Node *node) {
    return node->op == IR_LOAD || node->op == IR_STORE;
}

static inline bool ir_is_bitwise(IrOp op) {
    return op == IR_AND || op == IR_OR || op == IR_XOR;
}

// Adds any node but IR_SECOND. `high` is NO_VALUE unless the operation has two results.
ValuePair ir_build(Region *region, Node node);

// Adds the node exactly as it is.
ValuePair ir_append(Region *region, Node node);

Value ir_const(Region *region, uint64_t number);
Value ir_leaf(Region *region, IrOp op, int number);
ValuePair ir_add(Region *region, Value a, Value b, Value carry);
ValuePair ir_sub(Region *region, Value a, Value b, Value borrow);
ValuePair ir_mul(Region *region, Value a, Value b);
Value ir_bitwise(Region *region, IrOp op, Value a, Value b);
Value ir_shift(Region *region, IrOp op, Value a, int count);
Value ir_shrd(Region *region, Value low, Value high, int count);
Value ir_select(Region *region, Value condition, Value odd, Value even);
Value ir_truncate(Region *region, Value a, int bits);
Value ir_inverted(Region *region, Value bit);
Value ir_inverted_if(Region *region, bool inverts, Value bit);
Value ir_load(Region *region, Address address, int size, int group);
void ir_store(Region *region, Address address, int size, int group, Value stored);

bool ir_is_const(const Region *region, Value value, uint64_t number);

// Whether the node would join two words that have no bit in common.
bool ir_may_join(const Region *region, const Node *node);

// Moves constant addends into the offset, as far as a displacement can hold them.
Address ir_address(const Region *region, Value pointer);

void ir_declare_distinct(Region *region, int group, int other);
bool ir_are_distinct(const Region *region, int group, int other);
bool ir_may_alias(const Region *region, Value access, Value other);

// The results of a pure operation on numbers.
void ir_compute(IrOp op, const uint64_t in[3], uint64_t imm, uint64_t out[2]);

// Fills in every computed value; inputs, symbols and loads are read from `numbers`.
void ir_evaluate(const Region *region, uint64_t *numbers);

// A bound on the value, given bounds on the earlier ones.
uint64_t ir_greatest_value(const Region *region, Value value, const uint64_t *earlier);

// That bound, for a region that is still growing.
typedef VEC(uint64_t) Bounds;
uint64_t ir_bound(const Region *region, Bounds *known, Value value);

// That bound for each value.
uint64_t *ir_greatest_values(const Region *region);

// How often each value is an output, or an operand of a live one. Naming a second result is no use
// of the first.
int *ir_use_counts(const Region *region);

// Which values the outputs and stores depend on.
bool *ir_live_values(const Region *region);

// Gives a value of `into` that equals the old value. `renamed` is filled in for the live values
// up to that one.
typedef Value Respelling(void *context, Region *into, const Value *renamed, Value old);

// For a respelling: the constant plus the old values, modulo B. Additions come before subtractions.
Value ir_total(Region *into, const Value *renamed, uint64_t constant, const SignedValue *terms,
               int count);

// Copies the live values, each as `respell` has it.
Region *ir_rebuild(const Region *region, Respelling *respell, void *context);

// An equal region without repeated loads, overwritten stores or dead values, in which a carry is
// the second result of an addition however the source worked it out.
Region *ir_simplify(const Region *region);

typedef struct {
    int values, multiplies, additions, loads, stores;
} RegionStatistics;

// Whether it carries, shifts or selects along three limbs or more.
bool ir_works_on_limbs(const Region *region);

RegionStatistics ir_statistics(const Region *region);

#endif
