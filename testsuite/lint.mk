# make lint: clang-format, clang-tidy and flake8 on all code, and mypy on the Python source.
# make format: rewrites the layout of the C and C++ in place.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy

ALL_CODE := $(sort $(shell find docs include plugin testsuite -name '*.[ch]' -o -name '*.cc'))
# The tests of diagnostics are wrong on purpose, so only their layout is checked.
TIDY_TARGETS := $(addprefix tidy/,$(filter-out %.h testsuite/diagnostics/%,$(ALL_CODE)))
TIDY_FOLDERS := $(addprefix tidy-folder/,$(patsubst %/,%,$(sort $(dir $(LAYER_SOURCES)))))

TIDY_FLAGS = -Iinclude -Iplugin -mbmi2 -madx -Wno-unknown-attributes \
             $(if $(filter %.cc,$*),-std=gnu++17,-std=gnu11)
tidy/plugin/%.c: TIDY_FLAGS = $(CORE_FLAGS)
tidy/plugin/%.cc: TIDY_FLAGS = $(LAYER_FLAGS)
# The analyser's budget for a function, as in its shallow mode.
ANALYSER_FLAGS := -Xclang -analyzer-config -Xclang max-nodes=75000

.PHONY: lint format check-format lint-python check-types $(TIDY_TARGETS) $(TIDY_FOLDERS)

lint: | headers
	@$(MAKE) --no-print-directory --keep-going --output-sync $(PARALLEL) check-format \
	    lint-python check-types \
	    $(TIDY_FOLDERS) $(filter-out tidy/plugin/gcc/%,$(TIDY_TARGETS))

check-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(ALL_CODE)

lint-python:
	@$(PYTHON) -Es -m flake8 --max-line-length 100 plugin $(AUDIT_LAUNCHER) $(INDEX_SOURCE) \
	    testsuite/audit
	@$(PYTHON) -Es -m flake8 --max-line-length 120 testsuite

# Capstone, pyelftools and Z3 come without types.
check-types:
	@$(PYTHON) -Es -m mypy --strict --ignore-missing-imports --no-error-summary \
	    --cache-dir $(BUILD)/lint/mypy plugin/audit $(AUDIT_LAUNCHER)
	@$(PYTHON) -Es -m mypy --strict --no-error-summary --cache-dir $(BUILD)/lint/mypy-index $(INDEX_SOURCE)

format:
	@$(CLANG_FORMAT) -i $(ALL_CODE)

# Without carets, Clang does not count aloud the warnings that it hides in system headers.
$(TIDY_TARGETS): tidy/%:
	@$(CLANG_TIDY) --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics $(ANALYSER_FLAGS)

# Most of the time for a file of the GCC layer goes to GCC's headers, so a folder is read as one file.
# Clang's analyser looks into included sources only if the name of that file has UnifiedSource.
$(TIDY_FOLDERS): tidy-folder/%:
	@mkdir -p $(BUILD)/lint/$*
	@printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' $(abspath $(wildcard $*/*.cc)) \
	    >$(BUILD)/lint/$*/UnifiedSource.cc
	@$(CLANG_TIDY) --quiet --config-file=.clang-tidy $(BUILD)/lint/$*/UnifiedSource.cc -- \
	    $(LAYER_FLAGS) -fno-caret-diagnostics $(ANALYSER_FLAGS)
