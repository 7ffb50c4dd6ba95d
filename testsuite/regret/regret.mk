# make bench-regret: times programs with and without the plugin, and fails if one is slower with it.
# Each confirmed loss is left in $(BUILD)/regret/losses, with its command on the first line.
#   PROGRAMS=1000 SEED=1      how many programs to draw, and which
#   ONLY='hash rows-0012'     of those, the ones whose names contain one of the words
#   FILES='a.c b.c'           these instead, each in every configuration; see timer.c for their entry
#   PLUGIN_UNDER_TEST=FILE    another plugin, in place of this tree's
#   REGRET_FLAGS=-mtune=...   more flags for every program

FILES :=
PLUGIN_UNDER_TEST :=
REGRET_FLAGS :=

.PHONY: bench-regret

bench-regret: PROGRAMS := 1000
bench-regret: $(if $(PLUGIN_UNDER_TEST),,$(PLUGIN)) | $(REQUESTED_DEPS)
	@PYTHONPATH=testsuite/fuzz python3 -B testsuite/regret/regret.py '$(CC)' \
	    '$(or $(PLUGIN_UNDER_TEST),$(PLUGIN))' '$(BUILD)/regret' --jobs $(JOBS) \
	    --programs '$(PROGRAMS)' --seed '$(SEED)' --only '$(ONLY)' --flags='$(REGRET_FLAGS)' \
	    --files $(FILES)
