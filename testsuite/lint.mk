# make lint: clang-format and clang-tidy on all code. make format: rewrites the layout in place.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy

ALL_CODE := $(sort $(shell find include plugin testsuite -name '*.[ch]' -o -name '*.cc'))
# The tests of diagnostics are wrong on purpose, so only their layout is checked.
TIDY_TARGETS := $(addprefix tidy/,$(filter-out %.h testsuite/diagnostics/%,$(ALL_CODE)))

TIDY_FLAGS = -Iinclude -Iplugin -mbmi2 -madx -Wno-unknown-attributes \
             $(if $(filter %.cc,$*),-std=gnu++17,-std=gnu11)
tidy/plugin/%.c: TIDY_FLAGS = $(CORE_FLAGS)
tidy/plugin/%.cc: TIDY_FLAGS = $(LAYER_FLAGS)

.PHONY: lint format check-format $(TIDY_TARGETS)

lint: | headers
	@$(MAKE) --no-print-directory --keep-going --output-sync $(PARALLEL) check-format $(TIDY_TARGETS)

check-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(ALL_CODE)

format:
	@$(CLANG_FORMAT) -i $(ALL_CODE)

# Without carets, Clang does not count aloud the warnings that it hides in system headers.
$(TIDY_TARGETS): tidy/%:
	@$(CLANG_TIDY) --quiet $* -- $(TIDY_FLAGS) -fno-caret-diagnostics
