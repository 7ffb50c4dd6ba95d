// SPDX-License-Identifier: GPL-3.0-or-later
// Memory and failure for the work on one region. Everything allocated here is released together,
// so a stage may refuse from any depth without cleaning up.
#ifndef DUALCARRY_SUPPORT_WORKSPACE_H
#define DUALCARRY_SUPPORT_WORKSPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct Workspace Workspace;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

Workspace *workspace_new(void);
void workspace_free(Workspace *ws);

// A workspace that ends with its parent and refuses to its parent's attempt, but can be emptied
// on its own.
Workspace *workspace_child(Workspace *parent);
void workspace_empty(Workspace *ws);

// Zeroed, and aligned for any type. Within an attempt, it refuses once its budget is spent. If
// memory runs out first, the process ends: the code must not depend on how much is free.
void *workspace_alloc(Workspace *ws, size_t size);
#define NEW_ARRAY(ws, type, count) ((type *)workspace_alloc(ws, sizeof(type) * (size_t)(count)))
#define NEW(ws, type) NEW_ARRAY(ws, type, 1)

// The bytes ever asked of the workspace's family. Most stages allocate as they go, so this
// measures work, and unlike a clock it gives the same on each run.
size_t workspace_turnover(const Workspace *ws);
// For work that allocates nothing.
void workspace_add_turnover(Workspace *ws, size_t bytes);

int *workspace_ints(Workspace *ws, int count, int initial);
const char *workspace_format(Workspace *ws, const char *format, ...) PRINTF_LIKE(2);

// Calls release(object) when the workspace is freed.
void workspace_adopt(Workspace *ws, void (*release)(void *), void *object);

// Runs work(argument). Returns NULL if it finished, or the reason that it gave to refuse().
const char *attempt(Workspace *ws, void (*work)(void *), void *argument);
__attribute__((noreturn)) void refuse(Workspace *ws, const char *format, ...) PRINTF_LIKE(2);

// Refuses because the plugin itself has gone wrong. Attempts may go on, but the workspace's family
// keeps the first such reason, and nothing that was made in it may be used.
__attribute__((noreturn)) void fail_internally(Workspace *ws, const char *format, ...)
    PRINTF_LIKE(2);
const char *workspace_fault(const Workspace *ws);

// A growing array. Pushing may move it, so hold indices across a push, not pointers.
#define VEC(type)            \
    struct {                 \
        type *at;            \
        int count, capacity; \
    }
typedef VEC(int) IntVec;

void *vec_make_room(Workspace *ws, void *items, int count, int *capacity, size_t item_size);

// Makes it at least `count` long.
void vec_extend(Workspace *ws, IntVec *vec, int count, int filler);

// Evaluates to the new item's index. The item must not itself push to the same array.
#define VEC_PUSH(ws, vec, ...)                                                                     \
    ((vec).at =                                                                                    \
         vec_make_room(ws, (vec).at, (vec).count, &(vec).capacity, sizeof(__typeof__(*(vec).at))), \
     (vec).at[(vec).count] = (__VA_ARGS__), (vec).count++)

#define VEC_EACH(item, vec)                                                                 \
    for (__typeof__(*(vec).at) *item = (vec).at; (item) && (item) < (vec).at + (vec).count; \
         (item)++)

static inline int min_int(int a, int b) {
    return a < b ? a : b;
}

static inline int max_int(int a, int b) {
    return a > b ? a : b;
}

#endif
