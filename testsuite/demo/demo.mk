# make demo: one multiply with and without the plugin. Uses the flags and timer of bench.mk.

DEMO := $(BUILD)/demo
DEMO_LISTING := $(DEMO)/fe.c.fe_mul.1.listing

.PHONY: demo

demo: $(DEMO)/demo
	@$<
	@printf '\nThe schedule, from %s:\n\n' $(DEMO_LISTING)
	@head -n 30 $(DEMO_LISTING)

$(DEMO)/demo: testsuite/demo/demo.c $(DEMO)/fe.o $(DEMO)/plain_fe.o $(BENCH)/timing.o
	$(CC) $(DRIVER_FLAGS) -o $@ $^ -lm

# Compiled every time, since the command and its report are part of the demo.
$(DEMO)/fe.o: testsuite/demo/fe.c $(PLUGIN) always | $(DEMO)
	@rm -f $(DEMO_LISTING)
	$(CC) $(CONTENDER_FLAGS) -fplugin=$(abspath $(PLUGIN)) -fplugin-arg-dualcarry-report \
	    -fplugin-arg-dualcarry-dump=$(DEMO) -c -o $@ $<

$(DEMO)/plain_fe.o: testsuite/demo/fe.c $(BENCH_HEADERS) | $(DEMO)
	$(CC) $(RIVAL_FLAGS) -Dfe_mul=plain_fe_mul -c -o $@ $<

$(DEMO): | $(REQUESTED_DEPS)
	@mkdir -p $@
