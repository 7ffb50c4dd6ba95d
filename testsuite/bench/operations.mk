# make bench-operations: additions and formulas in plain C, under `auto` and with no -m flags.
#   ONLY='fp2 p256_add'       those whose names in operations.def contain one of the words
#   PLUGIN_UNDER_TEST=FILE    another plugin, in place of this tree's
#   OPERATIONS_FLAGS=...      more flags for the plugin's build, such as -fplugin-arg-dualcarry-report
#   RIVALS='a.o b.a'          objects or archives with the assembly of s2n-bignum and blst
# GCC has the same flags without the plugin. Clang, if present, gets its loops unrolled by force.

OPERATIONS_FLAGS :=
RIVALS :=

OPERATIONS := $(BENCH)/operations
# Each as NAME:SIGNATURE.
OPERATION_ROWS := $(shell sed -nE 's/^OPERATION.(\w+), (\w+),.*/\1:\2/p' testsuite/bench/operations.def)
OPERATION_NAMES := $(foreach row,$(OPERATION_ROWS),$(firstword $(subst :, ,$(row))))
CHOSEN_OPERATIONS := $(strip $(foreach name,$(OPERATION_NAMES), \
    $(if $(strip $(foreach word,$(or $(ONLY),_),$(findstring $(word),$(name)))),$(name))))
OPERATION_BUILDS := plugin gcc $(if $(REQUESTED_DEPS)$(shell command -v $(CLANG)),clang)
OPERATION_OBJECTS := $(foreach name,$(CHOSEN_OPERATIONS), \
                         $(OPERATION_BUILDS:%=$(OPERATIONS)/%-$(name).o))
OPERATION_DRIVER := $(addprefix $(OPERATIONS)/,operations.o operations-check.o operations-rivals.o chart.o)
OPERATION_SOURCES := testsuite/bench/operations-contender.c testsuite/bench/operations.def \
                     $(BENCH_HEADERS) $(wildcard testsuite/kernels/operations/*.h)

OPERATION_PLUGIN := $(abspath $(or $(PLUGIN_UNDER_TEST),$(PLUGIN)))
OPERATION_PLUGIN_FLAGS := -fplugin=$(OPERATION_PLUGIN) \
    -fplugin-arg-$(basename $(notdir $(OPERATION_PLUGIN)))-auto $(OPERATIONS_FLAGS)
# The stem is the operation.
COMPILE_OPERATION = -O2 -falign-functions=64 -DNAME=$* \
                    -DSIGNATURE=$(patsubst $*:%,%,$(filter $*:%,$(OPERATION_ROWS))) -c -o $@ $<

.PHONY: bench-operations

bench-operations: $(OPERATIONS)/operations
	@$< '$(SECONDS)' $(OPERATIONS)/chart.svg
	@echo; echo "Compilers: GCC $(GCC_VERSION)$(if $(filter clang,$(OPERATION_BUILDS)),; $$(head -n 1 $(BENCH)/clang.version))."

# Always linked afresh, since ONLY and RIVALS decide what goes in. Weak references take nothing from
# an archive by themselves.
$(OPERATIONS)/operations: $(BENCH)/timing.o $(OPERATION_DRIVER) $(OPERATION_OBJECTS) always
	@test -n '$(CHOSEN_OPERATIONS)' || { \
	    echo "No operation has '$(ONLY)' in its name. The operations are:" $(OPERATION_NAMES) >&2; exit 1; }
	$(call step,LINK)$(CC) $(LDFLAGS) -o $@ $(filter %.o,$^) -Wl,--whole-archive $(RIVALS) -Wl,--no-whole-archive \
	    -l:libcrypto.a -lgmp -lm

# A vectorised swap would stall OpenSSL's ladder step on the limbs that it has just stored.
$(OPERATION_DRIVER): $(OPERATIONS)/%.o: testsuite/bench/%.c testsuite/bench/operations.def \
                                        $(BENCH_HEADERS) | $(OPERATIONS)
	$(call step,CC)$(CC) $(DRIVER_FLAGS) -fno-tree-vectorize -c -o $@ $<

$(OPERATIONS)/plugin-%.o: $(OPERATION_SOURCES) $(or $(PLUGIN_UNDER_TEST),$(PLUGIN)) $(OPERATIONS)/flags
	$(call step,CC)$(CC) $(OPERATION_PLUGIN_FLAGS) -DCONTENDER=plugin $(COMPILE_OPERATION)

$(OPERATIONS)/gcc-%.o: $(OPERATION_SOURCES) | $(OPERATIONS)
	$(call step,CC)$(CC) -DCONTENDER=gcc $(COMPILE_OPERATION)

# System headers must be read before unrolled.h changes keywords.
$(OPERATIONS)/clang-%.o: $(OPERATION_SOURCES) $(BENCH)/clang.version | $(OPERATIONS)
	$(call step,CLANG)$(CLANG) -include immintrin.h -include testsuite/bench/unrolled.h -DCONTENDER=clang $(COMPILE_OPERATION)

# Touched only when the plugin's path or flags change.
$(OPERATIONS)/flags: always | $(OPERATIONS)
	@grep -qsxF -e '$(OPERATION_PLUGIN_FLAGS)' $@ || echo '$(OPERATION_PLUGIN_FLAGS)' >$@

$(OPERATIONS): | $(BENCH)
	@mkdir -p $@
