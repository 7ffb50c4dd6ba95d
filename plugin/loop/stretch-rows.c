// SPDX-License-Identifier: GPL-3.0-or-later
// Writes rows column by column, and gives out registers as it goes. A row's carry word is its last
// high half plus what the flags hold. The high halves take turns with the variable's home, so the
// parallel move that brings them back at the end is mostly empty.
#include "loop/stretch.h"

#include "sched/moves.h"

typedef struct {
    Workspace *ws;
    const Scheme *scheme;
    const Region *body;
    const Rows *rows;
    Code *code;
    GprSet busy, known; // a register is known once it has been busy
    Gpr high[MOST_ROWS];
    Gpr zero;        // NO_GPR until one is needed
    Gpr *digits;     // by trip and value; NO_GPR before it is made
    int *readers;    // by trip and value: the instructions that are still to read it
    int next_access; // by trip and value: accesses before this one are done
} Writer;

// A value of the body in one trip.
typedef struct {
    int trip;
    Value value;
} Instance;

static int index_of(const Writer *writer, Instance instance) {
    return instance.trip * writer->body->nodes.count + instance.value;
}

static Operand in_register(Gpr gpr) {
    return (Operand){OPERAND_REGISTER, gpr, 0};
}

static Operand immediate(int64_t number) {
    return (Operand){OPERAND_IMMEDIATE, NO_GPR, number};
}

static void emit(Writer *writer, X86Op op, Operand first, Operand second, Operand third) {
    VEC_PUSH(writer->ws, writer->code->instructions,
             (Instruction){op, {first, second, third}, 8, outside_sums(NO_VALUE)});
}

static void update(Writer *writer, X86Op op, Gpr gpr, Operand source) {
    emit(writer, op, in_register(gpr), source, (Operand){0});
}

static Gpr home_of_row(const Writer *writer, int row) {
    return writer->scheme->setting.home[writer->rows->at[row].carry];
}

// A home is the last register to be lent, but for one that the loop does not use yet.
static Gpr take_register(Writer *writer, Gpr preferred) {
    GprSet free = writer->scheme->target.usable & ~writer->busy & ~gpr_bit(RDX);
    GprSet homes = 0;
    for (int row = 0; row < writer->rows->count; row++)
        homes |= gpr_bit(home_of_row(writer, row));
    const GprSet choices[] = {preferred == NO_GPR ? 0 : gpr_bit(preferred), writer->known & ~homes,
                              writer->known, ~0U};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (free & choices[i]) {
            Gpr gpr = (Gpr)__builtin_ctz(free & choices[i]);
            writer->busy |= gpr_bit(gpr);
            writer->known |= gpr_bit(gpr);
            return gpr;
        }
    refuse(writer->ws, "too few registers are free there");
}

static void release(Writer *writer, Gpr gpr) {
    writer->busy &= ~gpr_bit(gpr);
}

static Operand zero(Writer *writer) {
    if (writer->zero == NO_GPR) {
        writer->zero = take_register(writer, NO_GPR);
        update(writer, X86_MOV, writer->zero, immediate(0));
    }
    return in_register(writer->zero);
}

static void forget_zero(Writer *writer) {
    if (writer->zero != NO_GPR)
        release(writer, writer->zero);
    writer->zero = NO_GPR;
}

static Operand place_of(const Writer *writer, Instance access) {
    const Node *node = ir_node(writer->body, access.value);
    int pointer = (int)ir_node(writer->body, node->in[0])->imm;
    return (Operand){OPERAND_MEMORY, writer->scheme->setting.home[pointer],
                     (int64_t)node->imm + access.trip * loop_step(writer->scheme->loop, pointer)};
}

// A digit's register is free again after its last reader.
static Operand read_value(Writer *writer, Instance instance) {
    const Node *node = ir_node(writer->body, instance.value);
    int index = index_of(writer, instance);
    writer->readers[index]--;
    if (node->op == IR_INPUT)
        return in_register(writer->scheme->setting.home[node->imm]);
    if (node->op == IR_LOAD)
        return place_of(writer, instance);
    if (writer->digits[index] == NO_GPR)
        refuse(writer->ws, "a row needs a digit of a later column");
    if (!writer->readers[index])
        release(writer, writer->digits[index]);
    return in_register(writer->digits[index]);
}

// A store waits for its digit and for the loads before it, which it might overwrite.
static void store_digits(Writer *writer, int trips) {
    int size = writer->body->nodes.count;
    for (; writer->next_access < trips * size; writer->next_access++) {
        Instance access = {writer->next_access / size, writer->next_access % size};
        IrOp op = ir_node(writer->body, access.value)->op;
        if (op == IR_LOAD && writer->readers[writer->next_access] > 0)
            return;
        if (op != IR_STORE)
            continue;
        Instance digit = {access.trip, writer->rows->stored[access.value]};
        if (writer->digits[index_of(writer, digit)] == NO_GPR)
            return;
        emit(writer, X86_STORE, place_of(writer, access), read_value(writer, digit), (Operand){0});
    }
}

static const Column *column_at(const Writer *writer, int row, int position) {
    return &writer->rows->at[row].columns[position % writer->rows->columns];
}

static Instance instance_at(const Writer *writer, int position, Value value) {
    return (Instance){position / writer->rows->columns, value};
}

// Returns the register of the low half. The high half becomes the row's.
static Gpr multiply(Writer *writer, int row, int position) {
    const Column *column = column_at(writer, row, position);
    Operand factors[2];
    for (int i = 0; i < 2; i++)
        factors[i] = read_value(writer, instance_at(writer, position, column->factors[i]));
    int in_rdx = factors[0].kind == OPERAND_REGISTER ? factors[0].gpr != RDX : 0;
    if (factors[1].kind == OPERAND_REGISTER && factors[1].gpr == RDX)
        in_rdx = 1;
    if (factors[in_rdx].kind != OPERAND_REGISTER || factors[in_rdx].gpr != RDX)
        update(writer, X86_MOV, RDX, factors[in_rdx]);
    if (column->factors[0] == column->factors[1])
        factors[!in_rdx] = in_register(RDX);

    Gpr high = take_register(writer, home_of_row(writer, row));
    Gpr low = take_register(writer, NO_GPR);
    emit(writer, X86_MULX, in_register(high), in_register(low), factors[!in_rdx]);
    writer->high[row] = high;
    return low;
}

static void consume(Writer *writer, X86Op addition, Gpr sum, Gpr addend) {
    update(writer, addition, sum, in_register(addend));
    release(writer, addend);
}

static Operand read_addend(Writer *writer, int row, int position) {
    return read_value(writer,
                      instance_at(writer, position, column_at(writer, row, position)->addend));
}

static void deliver(Writer *writer, int row, int position, Gpr gpr) {
    int index =
        index_of(writer, instance_at(writer, position, column_at(writer, row, position)->digit));
    writer->digits[index] = gpr;
    if (!writer->readers[index])
        release(writer, gpr);
    store_digits(writer, position / writer->rows->columns + 1);
}

// A borrow would destroy OF, so r - t is r + ~t + 1, with the borrow's complement in CF.
static void write_on_two_chains(Writer *writer, int position) {
    Order order = writer->scheme->order;
    Gpr previous = writer->high[0];
    Gpr low = multiply(writer, 0, position);
    if (order == ADDEND_LAST)
        consume(writer, X86_ADOX, low, previous);
    else
        update(writer, X86_ADOX, order == HIGH_LAST ? low : previous,
               read_addend(writer, 0, position));
    if (writer->rows->at[0].subtracts)
        update(writer, X86_NOT, low, (Operand){0});
    if (order == ADDEND_LAST)
        update(writer, X86_ADCX, low, read_addend(writer, 0, position));
    else
        consume(writer, X86_ADCX, low, previous);
    deliver(writer, 0, position, low);
}

// The first row has CF and the second has OF. Alone, a row need not spare OF.
static X86Op chained_addition(const Writer *writer, int row) {
    return writer->rows->count == 1 ? X86_ADC : row ? X86_ADOX : X86_ADCX;
}

// A high half is below B - 1, so this carries nothing on.
static void absorb_flag(Writer *writer, int row, X86Op addition) {
    update(writer, addition, writer->high[row], addition == X86_ADC ? immediate(0) : zero(writer));
}

static Gpr apply_addend(Writer *writer, int row, int position, Gpr low, bool starts_chain) {
    X86Op addition = chained_addition(writer, row);
    if (!writer->rows->at[row].subtracts) {
        update(writer, starts_chain && addition == X86_ADC ? X86_ADD : addition, low,
               read_addend(writer, row, position));
        return low;
    }
    Gpr difference = take_register(writer, NO_GPR);
    update(writer, X86_MOV, difference, read_addend(writer, row, position));
    consume(writer, starts_chain ? X86_SUB : X86_SBB, difference, low);
    return difference;
}

// One pass joins the halves of the products, and a second brings in the addends. The carry out of
// the second waits for the next columns' first.
static void write_in_passes(Writer *writer, int row, int first, int end) {
    X86Op addition = chained_addition(writer, row);
    bool adds = column_at(writer, row, first)->addend != NO_VALUE;
    Gpr *lows = NEW_ARRAY(writer->ws, Gpr, end - first);
    for (int position = first; position < end; position++) {
        Gpr previous = writer->high[row];
        lows[position - first] = multiply(writer, row, position);
        consume(writer, addition, lows[position - first], previous);
        if (!adds)
            deliver(writer, row, position, lows[position - first]);
    }
    if (!adds)
        return;
    absorb_flag(writer, row, addition);
    for (int position = first; position < end; position++)
        deliver(writer, row, position,
                apply_addend(writer, row, position, lows[position - first], position == first));
}

// `high` holds a product's high half from one column to the next.
static void write_link(Writer *writer, int position, Gpr *high) {
    const Column *column = column_at(writer, 0, position);
    bool subtracts = writer->rows->at[0].subtracts;
    Gpr sum = *high;
    if (column->other != NO_VALUE) {
        sum = take_register(writer, NO_GPR);
        update(writer, X86_MOV, sum, read_addend(writer, 0, position));
        update(writer, subtracts ? X86_SBB : X86_ADC, sum,
               read_value(writer, instance_at(writer, position, column->other)));
        deliver(writer, 0, position, sum);
        return;
    }
    if (sum == NO_GPR) {
        sum = multiply(writer, 0, position);
        *high = writer->high[0];
        writer->high[0] = home_of_row(writer, 0);
    } else {
        *high = NO_GPR;
    }
    deliver(writer, 0, position, apply_addend(writer, 0, position, sum, false));
}

static void count_readers(Writer *writer, int trips) {
    for (int position = 0; position < trips * writer->rows->columns; position++)
        for (int row = 0; row < writer->rows->count; row++) {
            const Column *column = column_at(writer, row, position);
            const Value read[] = {column->factors[0], column->factors[1], column->addend,
                                  column->other};
            for (int i = 0; i < 4; i++)
                if (read[i] != NO_VALUE)
                    writer->readers[index_of(writer, instance_at(writer, position, read[i]))]++;
        }
    for (int trip = 0; trip < trips; trip++)
        for (Value value = 0; value < writer->body->nodes.count; value++)
            if (writer->rows->stored[value] != NO_VALUE)
                writer->readers[index_of(writer, (Instance){trip, writer->rows->stored[value]})]++;
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (writer->rows->kept[variable] != NO_VALUE)
            writer
                ->readers[index_of(writer, (Instance){trips - 1, writer->rows->kept[variable]})]++;
}

static FlagUse use_of_flag(const Row *row, unsigned bit, Holding otherwise) {
    return bit ? (FlagUse){.holds = HOLDS_BIT, .variable = __builtin_ctz(bit)}
               : (FlagUse){.holds = otherwise, .variable = row->carry};
}

static Invariant invariant_of(const Scheme *scheme) {
    const Row *first = &scheme->rows->at[0];
    const Row *last = &scheme->rows->at[scheme->rows->count - 1];
    bool two_chains = scheme->pass_columns == 0;
    Invariant invariant = {.cf = use_of_flag(first, scheme->bit_in_cf, HOLDS_CARRY)};
    invariant.cf.is_inverted = two_chains && first->subtracts;
    if (two_chains || first != last)
        invariant.of = use_of_flag(last, last->bits & ~scheme->bit_in_cf,
                                   scheme->keeps_of ? HOLDS_CARRY : HOLDS_ZERO);
    return invariant;
}

// Adding all ones carries unless the other word is zero.
static void set_flag(Writer *writer, FlagUse use, X86Op addition) {
    if (use.holds != HOLDS_BIT && !use.is_inverted)
        return;
    Gpr ones = take_register(writer, NO_GPR);
    Gpr other = use.holds == HOLDS_BIT ? writer->scheme->setting.home[use.variable] : ones;
    update(writer, X86_MOV, ones, immediate(-1));
    if (use.holds == HOLDS_BIT && use.is_inverted)
        update(writer, X86_LEA, other, (Operand){OPERAND_MEMORY, other, -1});
    update(writer, addition, ones, in_register(other));
    release(writer, ones);
}

// This lowers the phis. The back edge and the exit need the same move, so neither has to be split.
static void return_to_homes(Writer *writer, int trips) {
    Gpr sources[GPR_COUNT];
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        sources[gpr] = NO_GPR;
    for (int row = 0; row < writer->rows->count; row++)
        sources[home_of_row(writer, row)] = writer->high[row];
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (writer->rows->kept[variable] != NO_VALUE)
            sources[writer->scheme->setting.home[variable]] =
                read_value(writer, (Instance){trips - 1, writer->rows->kept[variable]}).gpr;
    emit_parallel_move(writer->ws, writer->code, sources);
}

static void write_run(Writer *writer, Invariant invariant, int trips) {
    const Rows *rows = writer->rows;
    int pass = writer->scheme->pass_columns;
    int columns = trips * rows->columns;
    Gpr high = NO_GPR;
    for (int position = 0; position < columns; position += max_int(pass, 1))
        for (int row = 0; row < rows->count; row++)
            if (rows->at[row].is_chain)
                write_link(writer, position, &high);
            else if (pass)
                write_in_passes(writer, row, position, min_int(position + pass, columns));
            else
                write_on_two_chains(writer, position);
    if (invariant.of.holds == HOLDS_ZERO)
        absorb_flag(writer, rows->count - 1, X86_ADOX);
    forget_zero(writer);
    return_to_homes(writer, trips);
    advance_pointers(writer->ws, writer->scheme, trips, writer->code);
}

static void occupy_homes(Writer *writer) {
    writer->busy = 0;
    for (int row = 0; row < writer->rows->count; row++)
        writer->high[row] = home_of_row(writer, row);
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        if (loop_carries(writer->scheme->loop, variable))
            writer->busy |= gpr_bit(writer->scheme->setting.home[variable]);
    writer->known |= writer->busy;
}

// While the trips run, only the carry words need their homes.
static void lend_homes(Writer *writer) {
    writer->busy = 0;
    for (int row = 0; row < writer->rows->count; row++)
        writer->busy |= gpr_bit(writer->high[row]);
}

static void settle_flag(Writer *writer, FlagUse use, int row, X86Op addition) {
    if (use.holds == HOLDS_BIT) {
        Gpr home = writer->scheme->setting.home[use.variable];
        update(writer, X86_MOV, home, immediate(use.is_inverted));
        update(writer, use.is_inverted ? X86_SBB : addition, home,
               use.is_inverted ? immediate(0) : in_register(home));
    } else if (use.is_inverted) {
        update(writer, X86_SBB, writer->high[row], immediate(-1));
    } else if (use.holds == HOLDS_CARRY) {
        absorb_flag(writer, row, addition);
    }
}

Stretch stretch_of_rows(Workspace *ws, const Scheme *scheme, int trips) {
    const Region *body = scheme->loop->body;
    Stretch stretch = {.invariant = invariant_of(scheme)};
    Writer writer = {.ws = ws,
                     .scheme = scheme,
                     .body = body,
                     .rows = scheme->rows,
                     .zero = NO_GPR,
                     .digits = NEW_ARRAY(ws, Gpr, trips * body->nodes.count),
                     .readers = NEW_ARRAY(ws, int, trips * body->nodes.count)};
    for (int i = 0; i < trips * body->nodes.count; i++)
        writer.digits[i] = NO_GPR;
    count_readers(&writer, trips);
    occupy_homes(&writer);
    writer.code = &stretch.start;
    set_flag(&writer, stretch.invariant.of, X86_ADOX);
    set_flag(&writer, stretch.invariant.cf,
             stretch.invariant.of.holds == HOLDS_ANYTHING ? X86_ADD : X86_ADCX);
    lend_homes(&writer);
    writer.code = &stretch.run;
    write_run(&writer, stretch.invariant, trips);
    occupy_homes(&writer);
    writer.code = &stretch.finish;
    settle_flag(&writer, stretch.invariant.of, scheme->rows->count - 1, X86_ADOX);
    settle_flag(&writer, stretch.invariant.cf, 0, X86_ADC);
    return stretch;
}
