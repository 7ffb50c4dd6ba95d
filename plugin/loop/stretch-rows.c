// SPDX-License-Identifier: GPL-3.0-or-later
// Lowers rows to steps, column by column, for the allocator of regions. They skip the chain IR,
// whose links leave no carry in a flag, as these must across the back edge. A row's carry word is
// its last high half plus what the flags hold.
#include "loop/stretch.h"

#include "sched/allocate.h"

typedef struct {
    const Scheme *scheme;
    const Region *body;
    const Rows *rows;
    Plan *plan;
    Temp variables[MOST_VARIABLES]; // on entry
    Temp high[MOST_ROWS];
    Temp *words;     // by trip and value; NO_TEMP before it is made
    int *readers;    // by trip and value: the steps that are still to read it
    int next_access; // by trip and value: accesses before this one are done
} RowWriter;

// A value of the body in one trip.
typedef struct {
    int trip;
    Value value;
} Instance;

static int index_of(const RowWriter *writer, Instance instance) {
    return instance.trip * writer->body->nodes.count + instance.value;
}

static Temp step(RowWriter *writer, X86Op op, Temp a, Temp b) {
    return plan_step(writer->plan, op, a, b, 0);
}

static int pointer_of(const RowWriter *writer, Instance access) {
    return (int)ir_node(writer->body, ir_node(writer->body, access.value)->in[0])->imm;
}

static int64_t offset_of(const RowWriter *writer, Instance access) {
    return (int64_t)ir_node(writer->body, access.value)->imm +
           access.trip * loop_step(writer->scheme->loop, pointer_of(writer, access));
}

// The digit that the load would read back, or NO_TEMP.
static Temp stored_digit(const RowWriter *writer, Instance load) {
    int size = writer->body->nodes.count;
    for (int index = index_of(writer, load) - 1; index >= 0; index--) {
        Instance store = {index / size, index % size};
        if (ir_node(writer->body, store.value)->op != IR_STORE)
            continue;
        if (pointer_of(writer, store) != pointer_of(writer, load))
            break;
        int64_t distance = offset_of(writer, store) - offset_of(writer, load);
        Instance digit = {store.trip, writer->rows->stored[store.value]};
        if (distance > -8 && distance < 8)
            return distance ? NO_TEMP : writer->words[index_of(writer, digit)];
    }
    return NO_TEMP;
}

static Temp read_value(RowWriter *writer, Instance instance) {
    const Node *node = ir_node(writer->body, instance.value);
    Temp *word = &writer->words[index_of(writer, instance)];
    writer->readers[index_of(writer, instance)]--;
    if (node->op == IR_INPUT)
        return writer->variables[node->imm];
    if (node->op == IR_LOAD && *word == NO_TEMP)
        *word = stored_digit(writer, instance);
    if (node->op == IR_LOAD && *word == NO_TEMP) {
        *word = temp_new(&writer->plan->temps, TEMP_LOADED, (uint64_t)offset_of(writer, instance),
                         NO_VALUE);
        temp_info(writer->plan, *word)->base = writer->variables[pointer_of(writer, instance)];
        temp_info(writer->plan, *word)->size = node->size;
    }
    if (*word == NO_TEMP)
        refuse(writer->plan->ws, "a row needs a digit of a later column");
    return *word;
}

// A store waits for its digit and for the loads before it, which it might overwrite.
static void store_digits(RowWriter *writer, int trips) {
    int size = writer->body->nodes.count;
    Plan *plan = writer->plan;
    for (; writer->next_access < trips * size; writer->next_access++) {
        Instance access = {writer->next_access / size, writer->next_access % size};
        IrOp op = ir_node(writer->body, access.value)->op;
        if (op == IR_LOAD && writer->readers[writer->next_access] > 0)
            return;
        if (op != IR_STORE)
            continue;
        Temp digit = writer->words[index_of(
            writer, (Instance){access.trip, writer->rows->stored[access.value]})];
        if (digit == NO_TEMP)
            return;
        plan_step(plan, X86_STORE, digit, writer->variables[pointer_of(writer, access)],
                  offset_of(writer, access));
        plan->steps.at[plan->steps.count - 1].store = access.value;
    }
}

static const RowColumn *column_at(const RowWriter *writer, int row, int position) {
    return &writer->rows->at[row].columns[position % writer->rows->columns];
}

static Instance instance_at(const RowWriter *writer, int position, Value value) {
    return (Instance){position / writer->rows->columns, value};
}

// Less is better. A word in memory takes a load wherever it goes.
static int rank_for_rdx(const RowWriter *writer, Temp factor) {
    const TempInfo *info = temp_info(writer->plan, factor);
    return info->kind != TEMP_INPUT ? 1 : info->number == RDX ? 0 : 2;
}

// Returns the low half, and the high one is the next temporary.
static Temp multiply_values(RowWriter *writer, int trip, const Value values[2]) {
    Temp factors[2];
    for (int i = 0; i < 2; i++)
        factors[i] = read_value(writer, (Instance){trip, values[i]});
    bool swap = rank_for_rdx(writer, factors[1]) < rank_for_rdx(writer, factors[0]);
    return step(writer, X86_MULX, factors[swap], factors[!swap]);
}

static Temp multiply(RowWriter *writer, int row, int position) {
    return multiply_values(writer, position / writer->rows->columns,
                           column_at(writer, row, position)->factors);
}

// The product of which the value is a half, if two chains share it.
static Value shared_product(const RowWriter *writer, Value value) {
    const Node *node = ir_node(writer->body, value);
    Value first = node->op == IR_SECOND ? node->in[0] : value;
    return ir_node(writer->body, first)->op == IR_MUL ? first : NO_VALUE;
}

static Temp read_word(RowWriter *writer, Instance instance) {
    Instance product = {instance.trip, shared_product(writer, instance.value)};
    if (product.value != NO_VALUE && writer->words[index_of(writer, instance)] == NO_TEMP) {
        Temp *halves = &writer->words[index_of(writer, product)];
        halves[0] = multiply_values(writer, product.trip, ir_node(writer->body, product.value)->in);
        halves[1] = halves[0] + 1;
    }
    return read_value(writer, instance);
}

static Temp read_addend(RowWriter *writer, int row, int position) {
    return read_word(writer,
                     instance_at(writer, position, column_at(writer, row, position)->addend));
}

static void deliver(RowWriter *writer, int row, int position, Temp digit) {
    Instance instance = instance_at(writer, position, column_at(writer, row, position)->digit);
    writer->words[index_of(writer, instance)] = digit;
    store_digits(writer, instance.trip + 1);
}

// A borrow would destroy OF, so r - t is r + ~t + 1, with the borrow's complement in CF.
static void write_on_two_chains(RowWriter *writer, int position) {
    Temp previous = writer->high[0];
    Temp low = multiply(writer, 0, position);
    Temp addend = read_addend(writer, 0, position);
    const Temp orders[ORDER_COUNT][3] = {[ADDEND_LAST] = {low, previous, addend},
                                         [HIGH_LAST] = {low, addend, previous},
                                         [LOW_LAST] = {previous, addend, low}};
    const Temp *words = orders[writer->scheme->order];
    Temp part = step(writer, X86_ADOX, words[0], words[1]);
    if (writer->rows->at[0].subtracts)
        part = step(writer, X86_NOT, part, NO_TEMP);
    writer->high[0] = low + 1;
    deliver(writer, 0, position, step(writer, X86_ADCX, part, words[2]));
}

// The first row has CF and the second has OF. Alone, a row need not spare OF.
static X86Op chained_addition(const RowWriter *writer, int row) {
    return writer->rows->count == 1 ? X86_ADC : row ? X86_ADOX : X86_ADCX;
}

// A high half is below B - 1, so this carries nothing on.
static void absorb_flag(RowWriter *writer, int row, X86Op addition) {
    writer->high[row] = step(writer, addition, writer->high[row], plan_constant(writer->plan, 0));
}

static Temp apply_addend(RowWriter *writer, int row, int position, Temp word, bool starts_chain) {
    X86Op addition = chained_addition(writer, row);
    Temp addend = read_addend(writer, row, position);
    if (writer->rows->at[row].subtracts)
        return step(writer, starts_chain ? X86_SUB : X86_SBB, addend, word);
    return step(writer, starts_chain && addition == X86_ADC ? X86_ADD : addition, word, addend);
}

// One pass joins the halves of the products, and a second brings in the addends. The carry out of
// the second waits for the next columns' first.
static void write_in_passes(RowWriter *writer, int row, int first, int end) {
    X86Op addition = chained_addition(writer, row);
    bool adds = column_at(writer, row, first)->addend != NO_VALUE;
    Temp *joined = NEW_ARRAY(writer->plan->ws, Temp, end - first);
    for (int position = first; position < end; position++) {
        Temp low = multiply(writer, row, position);
        joined[position - first] = step(writer, addition, low, writer->high[row]);
        writer->high[row] = low + 1;
        if (!adds)
            deliver(writer, row, position, joined[position - first]);
    }
    if (!adds)
        return;
    absorb_flag(writer, row, addition);
    for (int position = first; position < end; position++)
        deliver(writer, row, position,
                apply_addend(writer, row, position, joined[position - first], position == first));
}

// `high` holds a product's high half from one column to the next.
static void write_link(RowWriter *writer, int row, int position, Temp *high) {
    const RowColumn *column = column_at(writer, row, position);
    Temp word = *high;
    *high = NO_TEMP;
    if (column->other != NO_VALUE) {
        word = read_word(writer, instance_at(writer, position, column->other));
    } else if (word == NO_TEMP) {
        word = multiply(writer, row, position);
        *high = word + 1;
    }
    deliver(writer, row, position, apply_addend(writer, row, position, word, false));
}

static void count_readers(RowWriter *writer, int trips) {
    for (int position = 0; position < trips * writer->rows->columns; position++)
        for (int row = 0; row < writer->rows->count; row++) {
            const RowColumn *column = column_at(writer, row, position);
            const Value read[] = {column->factors[0], column->factors[1], column->addend,
                                  column->other};
            for (int i = 0; i < 4; i++)
                if (read[i] != NO_VALUE)
                    writer->readers[index_of(writer, instance_at(writer, position, read[i]))]++;
        }
    bool shares_products = writer->rows->count > 1 && writer->rows->at[0].is_chain;
    for (int trip = 0; shares_products && trip < trips; trip++)
        VEC_EACH (node, writer->body->nodes)
            for (int i = 0; node->op == IR_MUL && i < 2; i++)
                writer->readers[index_of(writer, (Instance){trip, node->in[i]})]++;
}

// The allocator's closing move lowers the phis. The back edge and the exit need the same one, so
// neither has to be split.
static void name_outputs(RowWriter *writer, int trips) {
    const Gpr *homes = writer->scheme->setting.home;
    Temp *outputs = writer->plan->outputs;
    for (int variable = 0; variable < MOST_VARIABLES; variable++) {
        if (writer->rows->kept[variable] != NO_VALUE)
            outputs[homes[variable]] =
                read_value(writer, (Instance){trips - 1, writer->rows->kept[variable]});
        else if (homes[variable] == RDX)
            outputs[RDX] = writer->variables[variable];
    }
    for (int row = 0; row < writer->rows->count; row++)
        outputs[homes[writer->rows->at[row].carry]] = writer->high[row];
}

static void write_run(RowWriter *writer, Invariant invariant, int trips) {
    const Rows *rows = writer->rows;
    int pass = writer->scheme->pass_columns;
    int columns = trips * rows->columns;
    Temp high = NO_TEMP;
    for (int position = 0; position < columns; position += max_int(pass, 1))
        for (int row = 0; row < rows->count; row++)
            if (rows->at[row].is_chain)
                write_link(writer, row, position, &high);
            else if (pass)
                write_in_passes(writer, row, position, min_int(position + pass, columns));
            else
                write_on_two_chains(writer, position);
    if (invariant.of.holds == HOLDS_ZERO)
        absorb_flag(writer, rows->count - 1, X86_ADOX);
    name_outputs(writer, trips);
}

Stretch stretch_of_rows(Workspace *ws, const Scheme *scheme, int trips) {
    const Region *body = scheme->loop->body;
    Stretch stretch = flags_of_rows(ws, scheme);
    RowWriter writer = {.scheme = scheme,
                        .body = body,
                        .rows = scheme->rows,
                        .plan = plan_new(ws, body),
                        .words = workspace_ints(ws, trips * body->nodes.count, NO_TEMP),
                        .readers = NEW_ARRAY(ws, int, trips * body->nodes.count)};
    for (int variable = 0; variable < MOST_VARIABLES; variable++)
        writer.variables[variable] = temp_new(&writer.plan->temps, TEMP_INPUT,
                                              (uint64_t)scheme->setting.home[variable], NO_VALUE);
    for (int row = 0; row < scheme->rows->count; row++)
        writer.high[row] = writer.variables[scheme->rows->at[row].carry];
    count_readers(&writer, trips);
    write_run(&writer, stretch.invariant, trips);

    int *order = NEW_ARRAY(ws, int, writer.plan->steps.count);
    for (int index = 0; index < writer.plan->steps.count; index++)
        order[index] = index;
    writer.plan->leaves_carry = true;
    stretch.run = *allocate(ws, writer.plan, order, &scheme->target);
    advance_pointers(ws, scheme, trips, &stretch.run);
    return stretch;
}
