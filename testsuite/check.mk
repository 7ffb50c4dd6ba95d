# make check [TESTS='run/square unit/']: the DejaGnu suites, or the tests whose paths contain a word
# of TESTS. Each test leaves its files in its own directory under $(BUILD)/testsuite.

TESTS :=
ONLY_UNIT_TESTS := $(and $(TESTS),$(if $(filter-out unit/%,$(TESTS)),,yes))

.PHONY: check

check: $(CORE_OBJECTS) $(if $(ONLY_UNIT_TESTS),,$(PLUGIN) $(AUDIT) $(INDEX)) | $(REQUESTED_DEPS)
	@CC='$(CC)' CXX='$(CXX)' CLANG='$(CLANG)' PLUGIN='$(abspath $(PLUGIN))' \
	    AUDIT='$(abspath $(AUDIT))' INDEX='$(abspath $(INDEX))' PYTHON='$(PYTHON)' TESTS='$(TESTS)' \
	    UNIT_FLAGS='-std=gnu11 $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS)' \
	    CORE_OBJECTS='$(abspath $(CORE_OBJECTS))' \
	    testsuite/lib/run-suites '$(BUILD)/testsuite' $(JOBS)

# make check-sanitized: the core's tests, on a core that is built with ASan and UBSan.
.PHONY: check-sanitized

check-sanitized:
	@$(MAKE) --no-print-directory $(PARALLEL) check TESTS=unit/ BUILD='$(BUILD)/sanitized' \
	    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all'
