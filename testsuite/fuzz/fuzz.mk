# make fuzz [PROGRAMS=20000] [SEED=1] [FUZZ_OPTIONS='--secrets --audit 5']: random programs against GCC.
# Each one that fails is shrunk, and left in $(BUILD)/fuzz with the command that compiles it.

PROGRAMS := 20000
SEED := 1
FUZZ_OPTIONS :=

.PHONY: fuzz

fuzz: $(PLUGIN) $(AUDIT) | $(REQUESTED_DEPS)
	@python3 -B testsuite/fuzz/campaign.py '$(CC)' $(PLUGIN) $(BUILD)/fuzz --jobs $(JOBS) \
	    --programs '$(PROGRAMS)' --seed '$(SEED)' $(FUZZ_OPTIONS)
