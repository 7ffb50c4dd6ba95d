// SPDX-License-Identifier: GPL-3.0-or-later
// Damaged IR text is refused with its line, or gives a region that the whole core can take.
#include "driver/pipeline.h"
#include "random-region.h"

#include <ctype.h>

static int parsed_texts, refused_texts;

static const char *any_insertion(Workspace *ws, const char *text) {
    static const char *const words[] = {"",
                                        "=",
                                        "\n",
                                        "#",
                                        "0",
                                        "-1",
                                        "63",
                                        "64",
                                        "0x",
                                        "2147483647",
                                        "-2147483648",
                                        "2147483648",
                                        "0xffffffffffffffff",
                                        "99999999999999999999",
                                        "size",
                                        "size 1",
                                        "group",
                                        "line",
                                        "store",
                                        "load",
                                        "mul",
                                        "add",
                                        "second",
                                        "symbol",
                                        "input",
                                        "rsp",
                                        "rax",
                                        "output",
                                        "distinct",
                                        "a-word-that-is-longer-than-any-token-may-be"};
    if (one_in(3))
        return workspace_format(ws, "v%d", random_below(24));
    if (one_in(8))
        return workspace_format(ws, "%c", 1 + random_below(255));
    if (one_in(8))
        return workspace_format(ws, "%.*s", random_below(60),
                                text + random_below((int)strlen(text) + 1));
    return ANY_OF(words);
}

// Replaces a word, or any few characters.
static const char *damaged(Workspace *ws, const char *text) {
    int length = (int)strlen(text);
    int start = random_below(length + 1);
    int end = min_int(start + random_below(4), length);
    if (!one_in(4)) {
        for (end = start; text[end] && !isspace((unsigned char)text[end]);)
            end++;
        while (start > 0 && !isspace((unsigned char)text[start - 1]))
            start--;
    }
    return workspace_format(ws, "%.*s%s%s\n", start, text, any_insertion(ws, text), text + end);
}

typedef struct {
    Workspace *ws;
    const char *text;
    const Region *region;
} Parsing;

static void parse(void *argument) {
    Parsing *parsing = argument;
    parsing->region = ir_parse(parsing->ws, parsing->text);
}

static void parse_damaged_text(void *argument) {
    Trial *trial = argument;
    Parsing parsing = {trial->ws, text_of(random_region(trial->ws, 5)), NULL};
    for (int changes = 1 + random_below(2); changes > 0; changes--)
        parsing.text = damaged(trial->ws, parsing.text);
    const char *refusal = attempt(trial->ws, parse, &parsing);
    if (refusal && strncmp(refusal, "line ", 5) != 0)
        refuse(trial->ws, "a refusal names no line: %s", refusal);
    refused_texts += refusal != NULL;
    if (refusal)
        return;

    trial->subject = parsing.region;
    const char *printed = text_of(parsing.region);
    if (strcmp(printed, text_of(ir_parse(trial->ws, printed))) != 0)
        refuse(trial->ws, "what was printed parses differently");
    if (parsed_texts++ % 8 == 0) {
        Target target = {.usable = 0xffff & ~gpr_bit(RSP), .most_slots = 16};
        Outcome outcome =
            rewrite_region(&(Request){parsing.region, target, .original = {999, 999}});
        if (!outcome.code == !outcome.refusal)
            refuse(trial->ws, "the outcome is not either code or a refusal");
    }
}

int main(void) {
    check_property("damaged text is parsed or refused", 20000, parse_damaged_text);
    printf("%d parsed, %d refused\n", parsed_texts, refused_texts);
    expect("both are common", parsed_texts > 1000 && refused_texts > 1000);
    return 0;
}
