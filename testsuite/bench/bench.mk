# make bench [ONLY=part-of-name] [SECONDS=30] [CLANG=clang-N] [TUNE=native]
# make bench-kernels SETS='-mno-bmi2 -mno-adx' gives all three compilers baseline x86-64.

SECONDS := 30
ONLY :=
TUNE := generic
SETS := -mbmi2 -madx
# The newest Clang on the path. Evaluated late, since `deps` may install it.
CLANG ?= $(or $(shell ls $(subst :, ,$(PATH)) 2>/dev/null | grep -xE 'clang-[0-9]+' \
                      | sort -V | tail -n 1),clang)

BENCH := $(BUILD)/bench
BENCH_HEADERS := $(wildcard include/*.h $(addprefix testsuite/,kernels/*.h bench/*.h lib/*.h))
CONTENDER_SOURCES := testsuite/bench/contender.c testsuite/kernels/kernels.c $(BENCH_HEADERS) \
                     $(BENCH)/tuning
CONTENDER_FLAGS := -O2 $(SETS) -mtune=$(TUNE) -falign-functions=64 -Iinclude
RIVAL_FLAGS := $(CONTENDER_FLAGS) -include testsuite/bench/unrolled.h
DRIVER_FLAGS := -std=c11 -O2 -falign-functions=64 $(WARNINGS)

.PHONY: bench bench-kernels always

# One after the other, so that nothing else runs while they time. ONLY picks among the kernels.
bench: $(BENCH)/bench $(BENCH)/rows $(BENCH)/spellings
	@$(MAKE) --no-print-directory -j1 bench-kernels $(if $(ONLY),,bench-rows bench-spellings bench-operations)

bench-kernels: $(BENCH)/bench
	@$< $(BENCH) '$(SECONDS)' '$(ONLY)'

$(BENCH)/bench: $(addprefix testsuite/bench/,bench.c rivals.c tables.c chart.c) $(BENCH_HEADERS) \
                $(addprefix $(BENCH)/,timing.o plugin.o gcc.o clang.o)
	$(call step,LINK)$(CC) $(DRIVER_FLAGS) $(LDFLAGS) -o $@ $(filter %.c %.o,$^) -l:libcrypto.a -lgmp -lm

$(BENCH)/timing.o: testsuite/bench/timing.c testsuite/bench/timing.h | $(BENCH)
	$(call step,CC)$(CC) $(DRIVER_FLAGS) -c -o $@ $<

$(BENCH)/plugin.o: $(CONTENDER_SOURCES) $(PLUGIN) | $(BENCH)
	$(call step,CC)$(CC) $(CONTENDER_FLAGS) -fplugin=$(abspath $(PLUGIN)) -DCONTENDER=plugin -c -o $@ $<

$(BENCH)/gcc.o: $(CONTENDER_SOURCES) | $(BENCH)
	$(call step,CC)$(CC) $(RIVAL_FLAGS) -DCONTENDER=gcc -c -o $@ $<

$(BENCH)/clang.o: $(CONTENDER_SOURCES) $(BENCH)/clang.version
	$(call step,CLANG)$(CLANG) $(RIVAL_FLAGS) -DCONTENDER=clang -c -o $@ $<

# Touched only when TUNE or SETS changes.
$(BENCH)/tuning: always | $(BENCH)
	@grep -qsxF -e '$(TUNE) $(SETS)' $@ || echo '$(TUNE) $(SETS)' >$@

# Touched only when CLANG names another compiler.
$(BENCH)/clang.version: always | $(BENCH)
	@$(CLANG) --version > $@.new || { \
	    echo "The benchmark needs Clang: run 'make deps', or set CLANG." >&2; exit 1; }
	@cmp -s $@.new $@ || mv $@.new $@

$(BENCH): | $(REQUESTED_DEPS)
	@mkdir -p $@
