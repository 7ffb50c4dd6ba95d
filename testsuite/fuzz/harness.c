/* Runs each random program as the plugin compiled it and as plain GCC did, and prints "NUMBER
 * fault" for each that differs. With -DSECRETS, under Valgrind, it also compares what the two leak.
 */
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../lib/operands.h"
#include "call.h"

#ifdef SECRETS
#include <valgrind/memcheck.h>
#define TRIALS 6
#else
#define VALGRIND_MAKE_MEM_UNDEFINED(start, bytes) (void)0
#define VALGRIND_MAKE_MEM_DEFINED(start, bytes) (void)0
#define VALGRIND_COUNT_ERRORS 0U
#define TRIALS 300
#endif

enum {
    PAGE_WORDS = 512,
    ZONES = 3,
    MOST_SECRETS = 256,
    SECONDS_FOR_A_PROGRAM = 60
};

int use_adx;

/* Written by the instructions that probes.py adds. */
word spare, effects;
bool adx_ran_with_hook[2];

word shared[SHARED_WORDS];
__thread word per_thread[SHARED_WORDS];

void opaque_stir(word *words, int count) {
    for (int i = 0; i < count; i++)
        words[i] = ~words[i] ^ shared[i % SHARED_WORDS]++;
}

word opaque_mix(word a, word b, word c, word d, word e, word f, word g, word h, word i) {
    return a + 3 * b + 5 * c + 7 * d + 9 * e + 11 * f + 13 * g + 15 * h + 17 * i;
}

void *opaque_same(void *pointer) {
    return pointer;
}

void opaque_set_hook(int value) {
    use_adx = value;
}

static const volatile word *secrets[MOST_SECRETS];
static int secret_count;

/* It depends on the place, so that no stray copy is taken for a secret that was left. */
static word secret_for(const volatile word *place) {
    return (uintptr_t)place * UINT64_C(0x9e3779b97f4a7c15);
}

void opaque_plant_secret(word *words, int count) {
    for (int i = 0; i < count; i++) {
        shared[0] = 3 * shared[0] + words[i];
        words[i] = secret_for(&words[i]);
        if (secret_count < MOST_SECRETS)
            secrets[secret_count++] = &words[i];
    }
}

/* Looks into dead frames, so it must come before any call that would reuse them. */
__attribute__((always_inline)) static inline bool is_secret_left(void) {
    for (int i = 0; i < secret_count; i++)
        if (*secrets[i] == secret_for(secrets[i]))
            return true;
    return false;
}

/* Calls run(call) with noise in the other registers. Returns 0 if the saved ones survive. */
word call_among_noise(struct call *call, void (*run)(struct call *), word noise);
__asm__(".pushsection .text\n"
        "call_among_noise:\n"
        ".irp saved, rbx, rbp, r12, r13, r14, r15, rdx\n push %\\saved\n .endr\n"
        ".irp any, rbx, rbp, r12, r13, r14, r15, rax, rcx, r8, r9, r10, r11\n"
        "  mov %rdx, %\\any\n rol $5, %rdx\n"
        ".endr\n"
        "call *%rsi\n pop %rdx\n xor %eax, %eax\n"
        ".irp saved, rbx, rbp, r12, r13, r14, r15\n"
        "  xor %rdx, %\\saved\n or %\\saved, %rax\n rol $5, %rdx\n"
        ".endr\n"
        ".irp saved, r15, r14, r13, r12, rbp, rbx\n pop %\\saved\n .endr\n"
        "ret\n"
        ".popsection");

/* Each is a page between two that fault. A program may write only to the first, so the harness
 * fills them through a second mapping. */
static word *zones[ZONES];
static word (*writable_zones)[PAGE_WORDS];

static bool map_zones(void) {
    const size_t page = sizeof *writable_zones;
    int file = memfd_create("zones", 0);
    if (file < 0 || ftruncate(file, (off_t)(ZONES * page)) != 0)
        return false;
    writable_zones = mmap(NULL, ZONES * page, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    word *pages = mmap(NULL, (2 * ZONES + 1) * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (writable_zones == MAP_FAILED || pages == MAP_FAILED)
        return false;
    for (int zone = 0; zone < ZONES; zone++) {
        zones[zone] = mmap(pages + (2 * zone + 1) * PAGE_WORDS, page,
                           zone == 0 ? PROT_READ | PROT_WRITE : PROT_READ, MAP_SHARED | MAP_FIXED,
                           file, (off_t)(zone * page));
        if (zones[zone] == MAP_FAILED)
            return false;
    }
    return true;
}

struct state {
    struct call call;
    word zones[ZONES][PAGE_WORDS], shared[SHARED_WORDS], per_thread[SHARED_WORDS];
    word hook, effects, damage, leaves_secret;
};

static int words_in(struct extent extent, size_t n) {
    int scaled = extent.per_n * (int)n + extent.beyond;
    return scaled > extent.fixed ? scaled : extent.fixed;
}

/* Against either end of its own zone, or near the middle of the first, where operands overlap. */
static word *place_operand(struct state *state, int zone, int count, bool may_overlap) {
    int start = random_word() % 2 ? 0 : PAGE_WORDS - count;
    if (may_overlap) {
        word farthest = random_word() % 4 ? 5 : 3 * LONGEST_N;
        zone = 0;
        start = PAGE_WORDS / 2 + (int)(random_word() % 2 ? 0 : random_word() % farthest);
    }
    fill_operand(&state->zones[zone][start], count);
    return zones[zone] + start;
}

static void draw_inputs(struct state *state, const struct program *program) {
    struct call *call = &state->call;
    word overlaps = program->may_overlap && random_word() % 2 ? random_word() : 0;
    call->n = random_word() % (random_word() % 2 ? 6 : LONGEST_N + 1);
    if (random_word() % 4 == 0) /* Blocks of rows take only these. */
        call->n = 8 * (1 + random_word() % (LONGEST_N / 8));
    call->r = place_operand(state, 0, words_in(program->r, call->n), overlaps != 0);
    call->a = place_operand(state, 1, words_in(program->a, call->n), overlaps & 3);
    call->b = place_operand(state, 2, words_in(program->b, call->n), overlaps & 4);
    call->maybe = random_word() % 2 ? shared : NULL;
    call->hook = &use_adx;
    state->hook = random_word() % 8 != 0;
    fill_operand(call->argument, sizeof call->argument / sizeof(word));
    fill_operand(state->shared, SHARED_WORDS);
    fill_operand(state->per_thread, SHARED_WORDS);
}

/* Returns how often a branch or an address depended on a secret. Only n and pointers are public. */
static unsigned run_from(const struct state *before, const struct program *program,
                         struct state *after) {
    after->call = before->call;
    VALGRIND_MAKE_MEM_UNDEFINED(after->call.argument, sizeof after->call.argument);
    for (int zone = 0; zone < ZONES; zone++) {
        memcpy(writable_zones[zone], before->zones[zone], sizeof before->zones[zone]);
        VALGRIND_MAKE_MEM_UNDEFINED(zones[zone], sizeof before->zones[zone]);
    }
    memcpy(shared, before->shared, sizeof shared);
    memcpy(per_thread, before->per_thread, sizeof per_thread);
    use_adx = (int)before->hook;
    effects = 0;
    secret_count = 0;
    adx_ran_with_hook[0] = false;

    unsigned leaks = VALGRIND_COUNT_ERRORS;
    after->damage = call_among_noise(&after->call, program->run, random_word());
    leaks = VALGRIND_COUNT_ERRORS - leaks;

    after->leaves_secret = is_secret_left();
    after->hook = use_adx;
    after->effects = effects;
    for (int zone = 0; zone < ZONES; zone++)
        memcpy(after->zones[zone], zones[zone], sizeof after->zones[zone]);
    memcpy(after->shared, shared, sizeof shared);
    memcpy(after->per_thread, per_thread, sizeof per_thread);
    VALGRIND_MAKE_MEM_DEFINED(after, sizeof *after);
    return leaks;
}

static sigjmp_buf after_signal;

static void on_signal(int signal) {
    siglongjmp(after_signal, signal);
}

static const char *fault_of(const struct program *tested, const struct program *plain) {
    static struct state before;
    static struct state expected;
    static struct state actual;
    static const char *volatile crash;
    int signal = sigsetjmp(after_signal, 1);
    if (signal)
        return signal == SIGALRM ? "hangs" : crash;
    alarm(SECONDS_FOR_A_PROGRAM);

    unsigned plain_leaks = 0;
    unsigned leaks = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        draw_inputs(&before, plain);
        crash = "crashes without the plugin";
        plain_leaks += run_from(&before, plain, &expected);
        crash = "crashes";
        leaks += run_from(&before, tested, &actual);
        if (actual.damage)
            return "loses a saved register";
        if (adx_ran_with_hook[0])
            return "runs ADX code while the hook is 0";
        if (actual.leaves_secret)
            return "loses a wipe";
        if (actual.effects != expected.effects)
            return "loses or repeats a volatile asm";
        if (memcmp(&actual, &expected, sizeof actual) != 0)
            return "gives a wrong result";
    }
    return leaks && !plain_leaks ? "leaks a secret" : NULL;
}

int main(void) {
    static char signal_stack[1 << 16];
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGALRM};
    sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK},
                  NULL);

    if (!map_zones())
        return 1;

    for (int number = 0; plain_programs[number].run; number++) {
        const char *fault = fault_of(&tested_programs[number], &plain_programs[number]);
        if (fault)
            printf("%d %s\n", number, fault);
    }
    return 0;
}
