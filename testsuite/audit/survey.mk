# make audit [ONLY=part-of-name]: audits the benchmark's kernels and a formula against plain GCC.
# make audit-mutants [MUTANTS=1000] [SEED=1]: checks that it proves no damaged code that misbehaves.

MUTANTS := 1000

.PHONY: audit audit-mutants

audit: $(PLUGIN) $(AUDIT) | $(REQUESTED_DEPS)
	@python3 -B testsuite/audit/survey.py '$(CC)' $(PLUGIN) $(AUDIT) $(BUILD)/audit '$(ONLY)'

audit-mutants: $(PLUGIN) | $(REQUESTED_DEPS)
	@mkdir -p $(BUILD)/mutants
	@cd $(BUILD)/mutants && PYTHONPATH='$(CURDIR)/plugin' $(PYTHON) -sB \
	    '$(CURDIR)/testsuite/audit/mutants.py' '$(CC)' '$(abspath $(PLUGIN))' '$(MUTANTS)' 10 '$(SEED)'
