// SPDX-License-Identifier: GPL-3.0-or-later
#include "ir/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void print_node(const Node *node, Value value, FILE *out) {
    const IrOpInfo *info = &ir_ops[node->op];
    for (int i = 0; i < info->results; i++)
        fprintf(out, "v%d ", value + i);
    fprintf(out, "%s%s", info->results ? "= " : "", info->text);
    for (int i = 0; i < info->operands; i++)
        fprintf(out, " v%d", node->in[i]);
    if (info->immediate == IMM_NUMBER)
        fprintf(out, " %#" PRIx64, node->imm);
    if (info->immediate == IMM_COUNT)
        fprintf(out, " %" PRIu64, node->imm);
    if (info->immediate == IMM_REGISTER)
        fprintf(out, " %s", gpr_name((int)node->imm, 8));
    if (info->immediate == IMM_OFFSET)
        fprintf(out, " %+" PRId64 " size %d group %d", (int64_t)node->imm, node->size, node->group);
    if (node->line)
        fprintf(out, " line %d", node->line);
    fputc('\n', out);
}

void ir_print(const Region *region, FILE *out) {
    RegionStatistics counts = ir_statistics(region);
    fprintf(out, "# %d values, %d multiplies, %d additions, %d loads, %d stores\n", counts.values,
            counts.multiplies, counts.additions, counts.loads, counts.stores);
    for (Value value = 0; value < region->nodes.count; value++)
        if (ir_node(region, value)->op != IR_SECOND)
            print_node(ir_node(region, value), value, out);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (region->outputs[gpr] != NO_VALUE)
            fprintf(out, "output %s v%d\n", gpr_name(gpr, 8), region->outputs[gpr]);
    VEC_EACH (pair, region->distinct)
        fprintf(out, "distinct %d %d\n", pair->first, pair->second);
}

enum {
    TOKEN_WORDS = 4
};

typedef union {
    char text[TOKEN_WORDS * sizeof(uint64_t)];
    uint64_t key[TOKEN_WORDS];
} Token;

typedef struct {
    Region *region;
    Table names;
    const char *next;
    int line;
} Parser;

__attribute__((noreturn)) static void expected(const Parser *parser, const char *what,
                                               const Token *found) {
    refuse(parser->region->ws, "line %d: expected %s, found '%s'", parser->line, what, found->text);
}

static bool is(const Token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}

// Empty at the end of the line.
static Token next_token(Parser *parser) {
    Token token = {{0}};
    parser->next += strspn(parser->next, " \t\r");
    size_t length = strcspn(parser->next, " \t\r\n#");
    if (length >= sizeof token.text)
        refuse(parser->region->ws, "line %d: a word is too long", parser->line);
    memcpy(token.text, parser->next, length);
    parser->next += length;
    return token;
}

static uint64_t parse_number(Parser *parser, int64_t least, int64_t most) {
    Token token = next_token(parser);
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(token.text, &end, 0);
    if (errno || end == token.text || *end || (int64_t)number < least || (int64_t)number > most)
        expected(parser, "a number in range", &token);
    return number;
}

static int parse_index(Parser *parser) {
    return (int)parse_number(parser, 0, INT32_MAX);
}

static int parse_register(Parser *parser) {
    Token token = next_token(parser);
    for (int gpr = 0; gpr < GPR_COUNT; gpr++)
        if (is(&token, gpr_name(gpr, 8)))
            return gpr;
    expected(parser, "a register", &token);
}

static int parse_size(Parser *parser) {
    Token token = next_token(parser);
    if (strlen(token.text) != 1 || !strchr("1248", *token.text))
        expected(parser, "a size of 1, 2, 4 or 8", &token);
    return *token.text - '0';
}

static Entry *name_entry(Parser *parser, const Token *name) {
    return table_entry(parser->region->ws, &parser->names, name->key, TOKEN_WORDS);
}

static Value parse_value(Parser *parser) {
    Token name = next_token(parser);
    Value value = name_entry(parser, &name)->value;
    if (value == NO_VALUE)
        expected(parser, "a defined value", &name);
    return value;
}

static uint64_t parse_immediate(Parser *parser, ImmediateKind kind) {
    switch (kind) {
    case IMM_NUMBER:
        return parse_number(parser, INT64_MIN, INT64_MAX);
    case IMM_REGISTER:
        return (uint64_t)parse_register(parser);
    case IMM_OFFSET:
        return parse_number(parser, INT32_MIN, INT32_MAX);
    case IMM_COUNT:
        return parse_number(parser, 1, 63);
    default:
        return 0;
    }
}

static void parse_properties(Parser *parser, Node *node) {
    for (Token token = next_token(parser); *token.text; token = next_token(parser)) {
        if (is(&token, "line"))
            node->line = parse_index(parser);
        else if (is(&token, "group") && ir_is_access(node))
            node->group = parse_index(parser);
        else if (is(&token, "size") && ir_is_access(node))
            node->size = parse_size(parser);
        else
            expected(parser, "the end of the line", &token);
    }
}

static IrOp parse_operation(Parser *parser, const Token *token, int results) {
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (op != IR_SECOND && is(token, ir_ops[op].text) && ir_ops[op].results == results)
            return op;
    expected(parser, "an operation with that many results", token);
}

static void parse_node(Parser *parser, Token token) {
    Token names[2];
    int results = 0;
    if (!is(&token, "store")) {
        for (; !is(&token, "="); token = next_token(parser)) {
            if (results == 2 || !*token.text)
                expected(parser, "'='", &token);
            names[results++] = token;
        }
        token = next_token(parser);
    }
    Node node = {.op = parse_operation(parser, &token, results)};
    for (int i = 0; i < ir_ops[node.op].operands; i++)
        node.in[i] = parse_value(parser);
    node.imm = parse_immediate(parser, ir_ops[node.op].immediate);
    node.size = ir_is_access(&node) ? 8 : 0;
    parse_properties(parser, &node);
    Value value = ir_append(parser->region, node).low;
    for (int i = 0; i < results; i++) {
        Entry *entry = name_entry(parser, &names[i]);
        if (entry->value != NO_VALUE)
            expected(parser, "a new name", &names[i]);
        entry->value = value + i;
    }
}

static void parse_line(Parser *parser) {
    Token token = next_token(parser);
    if (is(&token, "output")) {
        int gpr = parse_register(parser);
        parser->region->outputs[gpr] = parse_value(parser);
    } else if (is(&token, "distinct")) {
        int group = parse_index(parser);
        ir_declare_distinct(parser->region, group, parse_index(parser));
    } else if (*token.text) {
        parse_node(parser, token);
    }
    token = next_token(parser);
    if (*token.text)
        expected(parser, "the end of the line", &token);
}

Region *ir_parse(Workspace *ws, const char *text) {
    Parser parser = {.region = region_new(ws), .next = text};
    while (*parser.next) {
        parser.line++;
        parse_line(&parser);
        parser.next += strcspn(parser.next, "\n");
        parser.next += *parser.next == '\n';
    }
    return parser.region;
}
