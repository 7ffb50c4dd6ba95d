// SPDX-License-Identifier: GPL-3.0-or-later
#include "support/workspace.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_BYTES = 1 << 16,
#ifdef __SANITIZE_ADDRESS__
    LARGEST_IN_SHARED_BLOCK = 0, // so that the sanitizer sees where each object ends
#else
    LARGEST_IN_SHARED_BLOCK = BLOCK_BYTES / 4,
#endif
    MEGABYTE_BUDGET = 1024
};

typedef struct Chunk {
    struct Chunk *previous;
    max_align_t data[];
} Chunk;

typedef struct Adopted {
    struct Adopted *previous;
    void (*release)(void *);
    void *object;
} Adopted;

struct Workspace {
    Workspace *root; // holds the handler and the reason
    Chunk *blocks;
    char *unused;
    size_t unused_bytes;
    size_t own_bytes, family_bytes; // the root counts those of its children too
    size_t turnover;
    Adopted *adopted;
    jmp_buf *handler;
    const char *reason, *fault;
};

static void *zeroed(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        perror("dualcarry: error");
        exit(EXIT_FAILURE);
    }
    return memory;
}

Workspace *workspace_new(void) {
    Workspace *ws = zeroed(sizeof(Workspace));
    ws->root = ws;
    return ws;
}

void workspace_empty(Workspace *ws) {
    for (Adopted *adopted = ws->adopted; adopted; adopted = adopted->previous)
        adopted->release(adopted->object);
    while (ws->blocks) {
        Chunk *block = ws->blocks;
        ws->blocks = block->previous;
        free(block);
    }
    ws->root->family_bytes -= ws->own_bytes;
    ws->own_bytes = 0;
    ws->adopted = NULL;
    ws->fault = NULL;
    ws->unused_bytes = 0;
}

void workspace_free(Workspace *ws) {
    workspace_empty(ws);
    free(ws);
}

static void release_child(void *child) {
    workspace_free(child);
}

Workspace *workspace_child(Workspace *parent) {
    Workspace *child = workspace_new();
    child->root = parent->root;
    workspace_adopt(parent, release_child, child);
    return child;
}

__attribute__((noreturn)) static void give_up(Workspace *ws, const char *reason) {
    ws->root->reason = reason;
    longjmp(*ws->root->handler, 1);
}

static void *new_block(Workspace *ws, size_t size) {
    Workspace *root = ws->root;
    if (root->handler && (root->family_bytes + size) >> 20 >= MEGABYTE_BUDGET)
        give_up(ws, "its rewrite exceeds the budget of 1 GB of memory");
    Chunk *block = zeroed(sizeof(Chunk) + size);
    ws->own_bytes += size;
    root->family_bytes += size;
    block->previous = ws->blocks;
    ws->blocks = block;
    return block->data;
}

size_t workspace_turnover(const Workspace *ws) {
    return ws->root->turnover;
}

void workspace_add_turnover(Workspace *ws, size_t bytes) {
    ws->root->turnover += bytes;
}

void *workspace_alloc(Workspace *ws, size_t size) {
    ws->root->turnover += size;
    if (size > LARGEST_IN_SHARED_BLOCK)
        return new_block(ws, size);
    size = (size + alignof(max_align_t) - 1) & -alignof(max_align_t);
    if (size >= ws->unused_bytes) {
        ws->unused = new_block(ws, BLOCK_BYTES);
        ws->unused_bytes = BLOCK_BYTES;
    }
    void *memory = ws->unused;
    ws->unused += size;
    ws->unused_bytes -= size;
    return memory;
}

int *workspace_ints(Workspace *ws, int count, int initial) {
    int *items = NEW_ARRAY(ws, int, count);
    for (int i = 0; i < count; i++)
        items[i] = initial;
    return items;
}

__attribute__((format(printf, 2, 0))) static const char *
format_list(Workspace *ws, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = workspace_alloc(ws, size);
    vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

const char *workspace_format(Workspace *ws, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_list(ws, format, arguments);
    va_end(arguments);
    return text;
}

void workspace_adopt(Workspace *ws, void (*release)(void *), void *object) {
    Adopted *adopted = NEW(ws, Adopted);
    *adopted = (Adopted){ws->adopted, release, object};
    ws->adopted = adopted;
}

const char *attempt(Workspace *ws, void (*work)(void *), void *argument) {
    jmp_buf here;
    Workspace *root = ws->root;
    jmp_buf *outer = root->handler;
    root->handler = &here;
    if (setjmp(here)) {
        root->handler = outer;
        return root->reason;
    }
    work(argument);
    root->handler = outer;
    return NULL;
}

void refuse(Workspace *ws, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *reason = format_list(ws->root, format, arguments);
    va_end(arguments);
    give_up(ws, reason);
}

void fail_internally(Workspace *ws, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *what = format_list(ws->root, format, arguments);
    va_end(arguments);
    const char *fault = workspace_format(ws->root, "internal error: %s", what);
    if (!ws->root->fault)
        ws->root->fault = fault;
    give_up(ws, fault);
}

const char *workspace_fault(const Workspace *ws) {
    return ws->root->fault;
}

void *vec_make_room(Workspace *ws, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity)
        return items;
    // The allocation may refuse, and the array must then be as it was.
    int doubled = count ? 2 * count : 4;
    void *larger = workspace_alloc(ws, (size_t)doubled * item_size);
    *capacity = doubled;
    return count ? memcpy(larger, items, (size_t)count * item_size) : larger;
}

void vec_extend(Workspace *ws, IntVec *vec, int count, int filler) {
    while (vec->count < count)
        VEC_PUSH(ws, *vec, filler);
}
