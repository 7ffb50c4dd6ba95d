// Splits the copying and zeroing of limb arrays into moves of single words.
//
// A memcpy, memmove, memset or aggregate assignment would keep the array in memory and go through
// vector registers. Word moves let GCC replace the array with scalars.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/prepare/places.h"
#include "gcc/prepare/steps.h"

namespace dualcarry {
namespace {

constexpr unsigned word_bytes = 8;

// As many words as the equivalent loop could have and still be unrolled.
constexpr unsigned max_block_bytes = max_unrolled_trips * word_bytes;

struct BlockMove {
    Place to, from;
    bool is_zeroing = false; // Then there is no `from`.
    tree bytes = NULL_TREE;
};

Place place_at(tree pointer) {
    if (TREE_CODE(pointer) == ADDR_EXPR)
        return place_of_object(TREE_OPERAND(pointer, 0));
    return TREE_CODE(pointer) == SSA_NAME ? Place{pointer, 0} : Place{};
}

BlockMove read_assignment(const gimple *stmt) {
    tree to = gimple_assign_lhs(stmt), from = gimple_assign_rhs1(stmt);
    if (!AGGREGATE_TYPE_P(TREE_TYPE(to)) || gimple_clobber_p(stmt))
        return {};
    // In GIMPLE, the only constructor of an aggregate is the empty one.
    const bool is_zeroing = TREE_CODE(from) == CONSTRUCTOR;
    // A C++ base class may be stored without its tail padding, so a field's size comes first.
    tree bytes = TREE_CODE(to) == COMPONENT_REF ? DECL_SIZE_UNIT(TREE_OPERAND(to, 1))
                                                : TYPE_SIZE_UNIT(TREE_TYPE(to));
    return {place_of_object(to), is_zeroing ? Place{} : place_of_object(from), is_zeroing, bytes};
}

BlockMove read_block_move(const gimple *stmt) {
    if (gimple_assign_single_p(stmt))
        return read_assignment(stmt);

    const bool is_copy = gimple_call_builtin_p(stmt, BUILT_IN_MEMCPY) ||
                         gimple_call_builtin_p(stmt, BUILT_IN_MEMMOVE);
    const bool is_zeroing =
        gimple_call_builtin_p(stmt, BUILT_IN_MEMSET) && integer_zerop(gimple_call_arg(stmt, 1));
    if ((!is_copy && !is_zeroing) || gimple_call_lhs(stmt))
        return {};
    return {place_at(gimple_call_arg(stmt, 0)),
            is_zeroing ? Place{} : place_at(gimple_call_arg(stmt, 1)), is_zeroing,
            gimple_call_arg(stmt, 2)};
}

bool is_made_of_limbs(tree type) {
    if (TREE_CODE(type) == ARRAY_TYPE)
        return is_made_of_limbs(TREE_TYPE(type));
    if (!RECORD_OR_UNION_TYPE_P(type))
        return INTEGRAL_TYPE_P(type) && TYPE_PRECISION(type) == word_bytes * BITS_PER_UNIT;
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && !is_made_of_limbs(TREE_TYPE(field)))
            return false;
    return true;
}

bool holds_limbs(const Place &place) {
    if (!place.pointer || !POINTER_TYPE_P(TREE_TYPE(place.pointer)) ||
        place.offset % word_bytes != 0)
        return false;
    return is_made_of_limbs(TREE_TYPE(TREE_CODE(place.pointer) == ADDR_EXPR
                                          ? TREE_OPERAND(place.pointer, 0)
                                          : TREE_TYPE(place.pointer)));
}

bool is_local(const Place &place, const function *fun) {
    return TREE_CODE(place.pointer) == ADDR_EXPR &&
           auto_var_in_fn_p(TREE_OPERAND(place.pointer, 0), fun->decl);
}

// An output that is cleared is about to be summed into. Copies between the caller's arrays take
// no part in the arithmetic, and stay wide.
bool is_worth_splitting(const BlockMove &move, const function *fun) {
    return move.to.pointer && (move.is_zeroing || move.from.pointer) &&
           tree_fits_uhwi_p(move.bytes) && tree_to_uhwi(move.bytes) <= max_block_bytes &&
           tree_to_uhwi(move.bytes) % word_bytes == 0 &&
           (move.is_zeroing ? holds_limbs(move.to)
                            : (holds_limbs(move.to) || holds_limbs(move.from)) &&
                                  (is_local(move.to, fun) || is_local(move.from, fun)));
}

bool reverses_bytes(tree type, hash_set<tree> &seen) {
    if (!type || !AGGREGATE_TYPE_P(type) || seen.add(type))
        return false;
    if (TYPE_REVERSE_STORAGE_ORDER(type))
        return true;
    if (TREE_CODE(type) == ARRAY_TYPE)
        return reverses_bytes(TREE_TYPE(type), seen);
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL && reverses_bytes(TREE_TYPE(field), seen))
            return true;
    return false;
}

tree find_reversed_object(tree *operand, int *, void *seen) {
    const bool is_reversed =
        (DECL_P(*operand) || REFERENCE_CLASS_P(*operand)) &&
        (reverse_storage_order_for_component_p(*operand) ||
         reverses_bytes(TREE_TYPE(*operand), *static_cast<hash_set<tree> *>(seen)));
    return is_reversed ? *operand : NULL_TREE;
}

// GCC assumes that a word is only ever accessed in one scalar_storage_order, so it would pass
// values between ours and a reversed one unswapped. Any pointer may lead to such a word.
bool mentions_reversed_object(function *fun) {
    hash_set<tree> seen;
    basic_block block;
    FOR_EACH_BB_FN (block, fun)
        for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
            for (unsigned i = 0; i < gimple_num_ops(gsi_stmt(at)); i++)
                if (walk_tree(gimple_op_ptr(gsi_stmt(at), i), find_reversed_object, &seen, nullptr))
                    return true;
    return false;
}

// Like memcpy, the access assumes no alignment and may alias anything.
tree word_at(const Place &place, size_t index) {
    tree any_pointer = build_pointer_type_for_mode(char_type_node, ptr_mode, true);
    tree offset = build_int_cstu(any_pointer, place.offset + index * word_bytes);
    return build2(MEM_REF, build_aligned_type(uint64_type_node, BITS_PER_UNIT),
                  unshare_expr(place.pointer), offset);
}

void insert_move(gimple_stmt_iterator *at, tree to, tree from) {
    gassign *move = gimple_build_assign(to, from);
    gimple_set_location(move, gimple_location(gsi_stmt(*at)));
    // A block may be copied with some of its words unset.
    suppress_warning(move, OPT_Wuninitialized);
    gsi_insert_before(at, move, GSI_SAME_STMT);
}

// Leaves `at` on the next statement. All loads come first, in case the blocks overlap.
void replace_with_words(gimple_stmt_iterator *at, const BlockMove &move) {
    std::vector<tree> words(tree_to_uhwi(move.bytes) / word_bytes,
                            build_zero_cst(uint64_type_node));
    for (size_t i = 0; i < words.size() && !move.is_zeroing; i++) {
        words[i] = make_ssa_name(uint64_type_node);
        insert_move(at, words[i], word_at(move.from, i));
    }
    for (size_t i = 0; i < words.size(); i++)
        insert_move(at, word_at(move.to, i), words[i]);

    gimple *original = gsi_stmt(*at);
    unlink_stmt_vdef(original);
    gsi_remove(at, true);
    release_defs(original);
}

} // namespace

Place place_of_object(tree object) {
    poly_int64 offset;
    tree base = get_addr_base_and_unit_offset(object, &offset);
    if (!base || TREE_THIS_VOLATILE(base) ||
        !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
        return {};
    if (TREE_CODE(base) == MEM_REF)
        return {TREE_OPERAND(base, 0), (mem_ref_offset(base) + offset).force_shwi().to_constant()};
    if (!DECL_P(base) || (VAR_P(base) && DECL_HARD_REGISTER(base)))
        return {};
    return {build_fold_addr_expr(base), offset.to_constant()};
}

bool copies_limbs(const gimple *stmt) {
    const BlockMove move = read_block_move(stmt);
    return !move.is_zeroing && is_worth_splitting(move, cfun);
}

unsigned split_block_moves(function *fun) {
    if (mentions_reversed_object(fun))
        return 0;
    long room = instruction_budget;
    basic_block block;
    FOR_EACH_BB_FN (block, fun) {
        // A loop that survived unrolling is better off with wide moves.
        if (is_in_plain_loop(block))
            continue;
        for (auto at = gsi_start_bb(block); !gsi_end_p(at) && room > 0;) {
            gimple *stmt = gsi_stmt(at);
            const BlockMove move = read_block_move(stmt);
            if (is_worth_splitting(move, fun) && !gimple_has_volatile_ops(stmt) &&
                !stmt_could_throw_p(fun, stmt)) {
                room -= 2 * tree_to_shwi(move.bytes) / word_bytes;
                replace_with_words(&at, move);
            } else {
                gsi_next(&at);
            }
        }
    }
    mark_virtual_operands_for_renaming(fun);
    return TODO_update_ssa_only_virtuals | TODO_update_address_taken;
}

} // namespace dualcarry
