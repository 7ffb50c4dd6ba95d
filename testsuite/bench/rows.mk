# make bench-rows: the part of the benchmark whose lengths are known only at run time.

ROWS_SOURCES := testsuite/bench/rows-contender.c $(BENCH_HEADERS) $(BENCH)/tuning

.PHONY: bench-rows

bench-rows: $(BENCH)/rows
	@$< '$(SECONDS)' '$(ONLY)'

$(BENCH)/rows: testsuite/bench/rows.c $(BENCH_HEADERS) \
               $(addprefix $(BENCH)/,timing.o rows-plugin.o rows-gcc.o rows-clang.o)
	$(call step,LINK)$(CC) $(DRIVER_FLAGS) $(LDFLAGS) -o $@ $(filter %.c %.o,$^) -l:libcrypto.a -lgmp -lm

$(BENCH)/rows-plugin.o: $(ROWS_SOURCES) $(PLUGIN) | $(BENCH)
	$(call step,CC)$(CC) $(CONTENDER_FLAGS) -fplugin=$(abspath $(PLUGIN)) -DCONTENDER=plugin -c -o $@ $<

$(BENCH)/rows-gcc.o: $(ROWS_SOURCES) | $(BENCH)
	$(call step,CC)$(CC) $(CONTENDER_FLAGS) -DCONTENDER=gcc -c -o $@ $<

$(BENCH)/rows-clang.o: $(ROWS_SOURCES) $(BENCH)/clang.version
	$(call step,CLANG)$(CLANG) $(CONTENDER_FLAGS) -DCONTENDER=clang -c -o $@ $<
