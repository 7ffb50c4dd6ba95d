// SPDX-License-Identifier: GPL-3.0-or-later
#include "check/memory.h"

#include <inttypes.h>

// A load or store of the source.
typedef struct {
    Value value;
    const Node *node;
    Value pointer; // base plus offset
    const Form *place;
    int awaited_stores; // earlier ones that may alias it and are not done
    bool is_overtaken;  // a later store that may alias it is done
    bool is_done;
} Access;

struct CheckedMemory {
    Proof *proof;
    VEC(Access) accesses; // in program order
};

static Value pointer_to(Region *region, Address address) {
    Value offset = ir_const(region, (uint64_t)address.offset);
    return ir_add(region, address.base, offset, ir_const(region, 0)).low;
}

CheckedMemory *memory_new(Proof *proof) {
    CheckedMemory *memory = NEW(proof->ws, CheckedMemory);
    memory->proof = proof;
    for (Value value = 0; value < proof->source->nodes.count; value++) {
        const Node *node = ir_node(proof->source, value);
        if (!ir_is_access(node))
            continue;
        Value pointer = pointer_to(proof->region, (Address){node->in[0], (int64_t)node->imm});
        Access access = {value, node, pointer, .place = proof_identity(proof, pointer)};
        VEC_EACH (earlier, memory->accesses)
            access.awaited_stores +=
                earlier->node->op == IR_STORE && ir_may_alias(proof->source, earlier->value, value);
        VEC_PUSH(proof->ws, memory->accesses, access);
    }
    return memory;
}

static bool is_at(const Access *access, IrOp op, const Form *place, int size) {
    return access->node->op == op && access->place == place && access->node->size == size;
}

Value memory_load(CheckedMemory *memory, Address address, int size) {
    Proof *proof = memory->proof;
    Value pointer = pointer_to(proof->region, address);
    const Form *place = proof_identity(proof, pointer);
    const char *fault = "loads from a place that the source does not load";
    VEC_EACH (load, memory->accesses) {
        if (!is_at(load, IR_LOAD, place, size))
            continue;
        if (!load->awaited_stores && !load->is_overtaken) {
            proof_claim(proof, pointer, load->pointer, "the address");
            return load->value;
        }
        fault = load->is_overtaken ? "loads after a store that may overwrite what the source loads"
                                   : "loads before a store that the source's load may see";
    }
    proof_complain(proof, fault);
}

// Stores to one place alias, so only the first that is left can be meant.
static Access *next_store_at(CheckedMemory *memory, const Form *place, int size) {
    const char *fault = "stores to a place that the source does not store";
    VEC_EACH (store, memory->accesses) {
        if (!is_at(store, IR_STORE, place, size))
            continue;
        if (!store->is_done)
            return store;
        fault = "stores to a place more often than the source";
    }
    proof_complain(memory->proof, fault);
}

static void claim_low_bytes(Proof *proof, Value actual, Value expected, int size) {
    if (size < 8 && proof_identity(proof, actual) != proof_identity(proof, expected)) {
        actual = ir_truncate(proof->region, actual, 8 * size);
        expected = ir_truncate(proof->region, expected, 8 * size);
    }
    proof_claim(proof, actual, expected, "the stored value");
}

void memory_store(CheckedMemory *memory, Address address, int size, Value stored) {
    Proof *proof = memory->proof;
    Value pointer = pointer_to(proof->region, address);
    Access *store = next_store_at(memory, proof_identity(proof, pointer), size);
    if (store->awaited_stores)
        proof_complain(proof, "stores before an earlier store that may alias it");
    proof_claim(proof, pointer, store->pointer, "the address");
    claim_low_bytes(proof, stored, store->node->in[1], size);
    store->is_done = true;
    VEC_EACH (other, memory->accesses) {
        if (other == store || !ir_may_alias(proof->source, store->value, other->value))
            continue;
        if (other->value < store->value)
            other->is_overtaken = true;
        else
            other->awaited_stores--;
    }
}

void memory_finish(const CheckedMemory *memory) {
    VEC_EACH (access, memory->accesses)
        if (access->node->op == IR_STORE && !access->is_done)
            refuse(memory->proof->ws, "the store of v%d at v%d%+" PRId64 " is missing",
                   access->node->in[1], access->node->in[0], (int64_t)access->node->imm);
}
