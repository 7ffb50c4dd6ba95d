// A part loads each word once and stores it once, at its end.
//
// SPDX-License-Identifier: GPL-3.0-or-later

#include "gcc/nests/parts.h"

namespace dualcarry {
namespace {

// Each needs a register at once.
constexpr size_t most_cursors_in_barrier = 6;

tree asm_operand(const std::string &constraint, tree value) {
    tree text = build_string(static_cast<int>(constraint.size() + 1), constraint.c_str());
    return build_tree_list(build_tree_list(NULL_TREE, text), value);
}

// Accesses of one clique with different bases do not alias, as with `restrict`. The block's
// conditions make that so, and barriers keep GCC from applying it between two blocks.
tree word_at(tree pointer, int64_t offset, unsigned short clique, int base) {
    tree reference = build2(MEM_REF, build_aligned_type(uint64_type_node, BITS_PER_UNIT), pointer,
                            build_int_cst(build_pointer_type(char_type_node), offset));
    MR_DEPENDENCE_CLIQUE(reference) = clique;
    MR_DEPENDENCE_BASE(reference) = static_cast<unsigned short>(clique ? base : 0);
    return reference;
}

tree assigned(gimple_seq &into, gimple *statement, tree type) {
    gimple_set_lhs(statement, make_ssa_name(type));
    gimple_seq_add_stmt_without_update(&into, statement);
    return gimple_get_lhs(statement);
}

// Returns the low word of factor * multiplier + digit + carry, and puts the high one in `carry`.
// Sums of two words would each get a stack slot of their own from GCC.
tree multiply_add(gimple_seq &into, tree factor, tree multiplier, tree digit, tree &carry) {
    tree word = uint64_type_node;
    tree wide = build_nonstandard_integer_type(128, true);
    tree product = make_ssa_name(wide);
    gimple_seq_add_stmt_without_update(
        &into, gimple_build_assign(product, WIDEN_MULT_EXPR, factor, multiplier));
    tree low = gimple_convert(&into, word, product);
    tree high = gimple_convert(&into, word,
                               gimple_build(&into, RSHIFT_EXPR, wide, product, bitsize_int(64)));
    for (tree addend : {digit, carry}) {
        tree sum = assigned(into, gimple_build_call_internal(IFN_ADD_OVERFLOW, 2, low, addend),
                            build_complex_type(word));
        low = gimple_build(&into, REALPART_EXPR, word, sum);
        high = gimple_build(&into, PLUS_EXPR, word, high,
                            gimple_build(&into, IMAGPART_EXPR, word, sum));
    }
    carry = high;
    return low;
}

} // namespace

PartWriter::PartWriter(JoinedBlock &block, std::map<tree, tree> phis)
    : joined(block), inputs(std::move(phis)),
      saved(create_tmp_var(build_array_type_nelts(uint64_type_node, 2 * block.walk.terms), "rows")),
      words(block.walk.steps.size()) {
    TREE_ADDRESSABLE(saved) = true;
}

tree PartWriter::value_of(Use use, gimple_seq &into) {
    tree expression = unshare_expr(use.value);
    for_each_name(expression, [&](tree &name) { name = name_for({use.trip, name}, into); });
    return is_gimple_val(expression) ? expression : compute(expression, into);
}

// A statement is copied where its value is first needed. The head comes before all that follows.
tree PartWriter::name_for(Use name, gimple_seq &into) {
    const TripValues &values = joined.walk.values;
    if (!is_defined_in(values.loop, name.value))
        return name.value;
    if (const auto known = names.find(values.key_of(name)); known != names.end())
        return known->second;
    const Definition definition = values.definition_of(name);
    if (definition.is_input)
        return inputs.at(name.value);

    tree type = TREE_TYPE(name.value);
    tree made = make_ssa_name(type);
    gimple *copy;
    if (definition.statement) {
        copy = gimple_copy(definition.statement);
        gimple_set_lhs(copy, made);
        for (unsigned i = 1; i < gimple_num_ops(copy); i++)
            for_each_name(*gimple_op_ptr(copy, i), [&](tree &operand) {
                operand = name_for({name.trip, operand}, into);
            });
    } else if (definition.alias) {
        copy = gimple_build_assign(made, value_of(*definition.alias, into));
    } else {
        gcc_assert(definition.words);
        tree bits = unsigned_type_for(type);
        tree whole = build_zero_cst(bits);
        for (size_t i = 0; i < definition.words->size(); i++)
            if (const StepWord word = definition.words->at(i); word.step >= 0)
                whole =
                    fold_build2(BIT_IOR_EXPR, bits, whole,
                                fold_build2(LSHIFT_EXPR, bits,
                                            fold_convert(bits, words.at(word.step).at(word.term)),
                                            bitsize_int(64 * i)));
        copy = gimple_build_assign(made, compute(fold_convert(type, whole), into));
    }
    gimple_seq_add_stmt_without_update(&into, copy);
    return names[values.key_of(name)] = made;
}

tree PartWriter::reference_to(ArrayPlace place) {
    auto cursor = std::find_if(cursors.begin(), cursors.end(), [&](const Cursor &known) {
        return known.place.array == place.array &&
               known.place.offset.per_length == place.offset.per_length;
    });
    if (cursor == cursors.end())
        cursor = cursors.insert(
            cursor, {place, make_ssa_name(uint64_type_node), make_ssa_name(ptr_type_node)});
    return word_at(cursor->hidden, place.offset.constant - cursor->place.offset.constant, clique,
                   place.array + 2);
}

tree PartWriter::saved_word(int index) {
    return word_at(build_fold_addr_expr(saved), INT64_C(8) * index, clique, 1);
}

tree PartWriter::read(tree reference) {
    tree value = make_ssa_name(uint64_type_node);
    gimple_seq_add_stmt_without_update(&sequence, gimple_build_assign(value, reference));
    return value;
}

tree PartWriter::load(ArrayPlace place) {
    tree &held = contents[{place.array, place.offset.constant, place.offset.per_length}];
    return held = held ? held : read(reference_to(place));
}

void PartWriter::store(ArrayPlace place, tree value) {
    const WordKey key = {place.array, place.offset.constant, place.offset.per_length};
    contents[key] = value;
    changed.insert(key);
}

void PartWriter::write_row(int index) {
    const BlockStep &step = joined.walk.steps[index];
    const NestStep &cut = joined.block.steps.at[index];
    const Linear first = limbs_before(&joined.block, &cut, part);
    const int64_t count = part == PART_HEAD    ? cut.head_limbs
                          : part == PART_TILES ? int64_t{TILE_LIMBS}
                                               : linear_plus(cut.limbs, -1, first).constant;
    const auto limb_of = [&](const Affine &start, int64_t limb) {
        return joined.place_of(start.plus(8, affine_of(first)).plus(limb, {8}));
    };
    const auto save = [&](int slot, tree value) {
        gimple_seq_add_stmt_without_update(&sequence, gimple_build_assign(saved_word(slot), value));
    };

    const int slots = 2 * std::exchange(next_term, next_term + static_cast<int>(step.terms.size()));
    std::vector<tree> multipliers;
    std::vector<tree> &carries = words[index] = {};
    for (const BlockTerm &term : step.terms) {
        const int slot = slots + 2 * static_cast<int>(carries.size());
        multipliers.push_back(part != PART_HEAD    ? read(saved_word(slot))
                              : term.multiplier_at ? load(joined.place_of(*term.multiplier_at))
                                                   : value_of(term.multiplier, sequence));
        carries.push_back(part == PART_HEAD ? value_of(term.carry, sequence)
                                            : read(saved_word(slot + 1)));
        if (part == PART_HEAD)
            save(slot, multipliers.back());
    }
    for (int64_t limb = 0; limb < count; limb++) {
        tree digit = step.addends ? load(limb_of(*step.addends, limb)) : word_constant(0);
        for (size_t i = 0; i < step.terms.size(); i++) {
            tree factor = load(limb_of(step.terms[i].factors, limb));
            digit = multiply_add(sequence, factor, multipliers[i], digit, carries[i]);
        }
        store(limb_of(step.address, limb), digit);
    }
    // In the tail that keeps the rows apart. As one sum, all their carries would ripple through it.
    for (size_t i = 0; i < carries.size(); i++)
        save(slots + 2 * static_cast<int>(i) + 1, carries[i]);
}

void PartWriter::write_other(int index) {
    const BlockStep &step = joined.walk.steps[index];
    if (part != (joined.block.steps.at[index].is_in_head ? PART_HEAD : PART_TAIL))
        return;
    if (step.kind == BlockStep::load)
        words[index] = {load(joined.place_of(step.address))};
    else
        store(joined.place_of(step.address),
              value_of({step.stored.trip, as_word(step.stored.value)}, sequence));
}

// It hides the cursors, so that GCC leaves one register to each, and keeps the saved words in
// memory.
gimple *PartWriter::barrier(size_t first_cursor) {
    const std::vector<Cursor> own(
        cursors.data() + first_cursor,
        cursors.data() + std::min(cursors.size(), first_cursor + most_cursors_in_barrier));
    vec<tree, va_gc> *outputs = nullptr;
    vec<tree, va_gc> *operands = nullptr;
    vec<tree, va_gc> *clobbers = nullptr;
    for (const Cursor &cursor : own) {
        vec_safe_push(operands,
                      asm_operand(std::to_string(vec_safe_length(outputs)), cursor.first));
        vec_safe_push(outputs, asm_operand("=r", cursor.hidden));
    }
    vec_safe_push(outputs, asm_operand("=m", saved));
    vec_safe_push(operands, asm_operand("m", saved));
    vec_safe_push(clobbers, build_tree_list(NULL_TREE, build_string(sizeof "memory", "memory")));
    gasm *statement = gimple_build_asm_vec("", operands, outputs, clobbers, nullptr);
    gimple_asm_set_volatile(statement, true);
    for (const Cursor &cursor : own)
        SSA_NAME_DEF_STMT(cursor.hidden) = statement;
    return statement;
}

PartCode PartWriter::write(NestPart next) {
    part = next;
    next_term = 0;
    // Clique 1 is GCC's own, and 0 is none.
    cfun->last_clique = std::max<unsigned short>(cfun->last_clique, 1);
    clique = cfun->last_clique < USHRT_MAX ? ++cfun->last_clique : 0;
    gimple_seq body = nullptr;
    const auto place_at = [&](location_t location) {
        annotate_all_with_location(sequence, location);
        gimple_seq_add_seq_without_update(&body, std::exchange(sequence, nullptr));
    };
    for (int index = 0; index < joined.block.steps.count; index++) {
        if (joined.block.steps.at[index].is_row)
            write_row(index);
        else
            write_other(index);
        place_at(joined.walk.steps[index].location);
    }
    for (const WordKey &key : std::exchange(changed, {})) {
        const auto [array, constant, per_length] = key;
        gimple_seq_add_stmt_without_update(
            &sequence,
            gimple_build_assign(reference_to({array, {constant, per_length}}), contents.at(key)));
    }
    place_at(joined.walk.steps.back().location);
    contents.clear();

    PartCode code;
    for (size_t i = 0; i == 0 || i < cursors.size(); i += most_cursors_in_barrier)
        gimple_seq_add_stmt_without_update(&code.statements, barrier(i));
    gimple_seq_add_seq_without_update(&code.statements, body);
    code.cursors = std::exchange(cursors, {});
    if (part == PART_TAIL)
        gimple_seq_add_stmt_without_update(&code.statements, barrier(0));
    return code;
}

} // namespace dualcarry
