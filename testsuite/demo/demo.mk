# make demo: one multiply with and without the plugin. Uses the flags and timer of bench.mk.

DEMO := $(BUILD)/demo

.PHONY: demo

demo: $(DEMO)/demo
	@$<
	@printf '\nThe source is %s. To see the new code, open %s.\n' \
	    testsuite/demo/fe.c $(DEMO)/fe.c.fe_mul.html

$(DEMO)/demo: testsuite/demo/demo.c $(DEMO)/plain_fe.o $(BENCH)/timing.o $(DEMO)/fe.o
	$(call step,LINK)$(CC) $(DRIVER_FLAGS) -o $@ $^ -lm

# Compiled every time, since its report is part of the demo.
$(DEMO)/fe.o: testsuite/demo/fe.c $(PLUGIN) always | $(DEMO)
	$(call step,CC)$(CC) $(CONTENDER_FLAGS) -fplugin=$(abspath $(PLUGIN)) \
	    -fno-diagnostics-show-caret -fplugin-arg-dualcarry-report \
	    -fplugin-arg-dualcarry-dump=$(DEMO) -c -o $@ $<

$(DEMO)/plain_fe.o: testsuite/demo/fe.c $(BENCH_HEADERS) | $(DEMO)
	$(call step,CC)$(CC) $(RIVAL_FLAGS) -Dfe_mul=plain_fe_mul -c -o $@ $<

$(DEMO): | $(REQUESTED_DEPS)
	@mkdir -p $@
