# make audit [ONLY=part-of-name]: audits the benchmark's kernels and a formula against plain GCC.

.PHONY: audit

audit: $(PLUGIN) $(AUDIT) | $(REQUESTED_DEPS)
	@python3 -B testsuite/audit/survey.py '$(CC)' $(PLUGIN) $(AUDIT) $(BUILD)/audit '$(ONLY)'
