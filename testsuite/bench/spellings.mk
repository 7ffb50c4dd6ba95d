# make bench-spellings: one product, written in every way that the tests know.

SPELLINGS_SOURCES := testsuite/bench/spellings-contender.c $(BENCH_HEADERS) \
                     $(wildcard testsuite/kernels/spellings/*.h)
SPELLINGS_OBJECTS := $(foreach contender,plugin gcc clang, \
                         $(addprefix $(BENCH)/spellings-$(contender),.c.o .c++.o))
# The stem is the language. System headers must be read before unrolled.h changes keywords.
SPELLINGS_FLAGS = -x $* -O2 -mbmi2 -madx -falign-functions=64 -Iinclude \
                  $(addprefix -include ,immintrin.h string.h $(if $(filter c++,$*),array))
SPELLINGS_RIVAL_FLAGS = $(SPELLINGS_FLAGS) -include testsuite/bench/unrolled.h

.PHONY: bench-spellings

bench-spellings: $(BENCH)/spellings
	@$< '$(SECONDS)' '$(ONLY)'

$(BENCH)/spellings: testsuite/bench/spellings.c $(BENCH)/timing.o $(SPELLINGS_OBJECTS)
	$(call step,LINK)$(CC) $(DRIVER_FLAGS) -mbmi2 -madx -o $@ $^ -lm

$(BENCH)/spellings-plugin.%.o: $(SPELLINGS_SOURCES) $(PLUGIN) | $(BENCH)
	$(call step,CC)$(CC) $(SPELLINGS_FLAGS) -fplugin=$(abspath $(PLUGIN)) -DCONTENDER=plugin -c -o $@ $<

$(BENCH)/spellings-gcc.%.o: $(SPELLINGS_SOURCES) | $(BENCH)
	$(call step,CC)$(CC) $(SPELLINGS_RIVAL_FLAGS) -DCONTENDER=gcc -c -o $@ $<

$(BENCH)/spellings-clang.%.o: $(SPELLINGS_SOURCES) $(BENCH)/clang.version
	$(call step,CLANG)$(CLANG) $(SPELLINGS_RIVAL_FLAGS) -DCONTENDER=clang -c -o $@ $<
