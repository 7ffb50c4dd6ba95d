# The plugin loads only into the GCC that it was built for: choose it with CC and CXX.
ifeq ($(origin CC),default)
CC := gcc
endif
BUILD ?= build
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
OBJCOPY ?= objcopy

PLUGIN := $(BUILD)/dualcarry.so
# Evaluated late, since `deps` may install the compiler and its headers in the same run.
GCC_MAJOR = $(shell $(CC) -dumpversion | cut -d. -f1)
GCC_VERSION = $(shell $(CC) -dumpfullversion)
GCC_HEADERS = $(shell $(CC) -print-file-name=plugin)/include
# Whatever uses an installed tool waits for this, so that `make -j deps check` works.
REQUESTED_DEPS := $(filter deps,$(MAKECMDGOALS))

# The tests and the linters use every core even without -j.
JOBS ?= $(shell nproc)
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# $(call step,WHAT) starts a recipe with one short line, and $(QUIET) hides its other commands.
# V=1 shows the commands instead, and -s shows neither.
QUIET := $(if $(filter 1,$(V)),,@)
IS_SILENT := $(findstring s,$(firstword -$(MAKEFLAGS)))
step = $(QUIET)$(if $(QUIET),$(if $(IS_SILENT),,printf '  %-5s %s\n' $(1) '$@'; ))

# CI passes WERROR=-Werror.
WARNINGS := -Wall -Wextra -Wshadow -Wundef -Wformat=2 $(WERROR)
CORE_FLAGS := -std=c11 -Iplugin $(WARNINGS) -Wpedantic -Wstrict-prototypes -Wmissing-prototypes -Wvla
LAYER_FLAGS = -std=gnu++17 -fno-rtti -fno-exceptions -Iplugin -isystem $(GCC_HEADERS) $(WARNINGS)

CORE_SOURCES := $(wildcard plugin/*/*.c)
LAYER_SOURCES := $(wildcard plugin/gcc/*.cc plugin/gcc/*/*.cc)
CORE_OBJECTS := $(CORE_SOURCES:%.c=$(BUILD)/%.o)
LAYER_OBJECTS := $(LAYER_SOURCES:%.cc=$(BUILD)/%.o)

.PHONY: all clean headers
.DELETE_ON_ERROR:

all: $(PLUGIN)

$(PLUGIN): plugin/gcc/exports.map $(BUILD)/layer.o $(CORE_OBJECTS)
	$(call step,LINK)$(CXX) -shared $(LDFLAGS) -Wl,--version-script=$< -o $@ $(filter %.o,$^) \
	    -Wl,--no-as-needed -lgmp

# The references to GCC are weak, so that the plugin loads into any GCC and can say that it is the
# wrong one. It checks each of them as it starts.
$(BUILD)/layer.o: plugin/gcc/list-imports $(LAYER_OBJECTS)
	$(call step,LINK)$(CXX) -r -nostdlib -flinker-output=nolto-rel -o $@.strong $(LAYER_OBJECTS)
	$(QUIET)$< $@.strong "$$($(CC) -print-prog-name=cc1)" $(BUILD)/imports $(BUILD)/imports.s
	$(QUIET)$(OBJCOPY) --weaken-symbols=$(BUILD)/imports $@.strong $@.weak
	$(QUIET)$(CXX) -r -nostdlib -o $@ $@.weak $(BUILD)/imports.s

# Hidden symbols cannot be captured by cc1's own of the same name.
$(BUILD)/plugin/%.o: plugin/%.c | headers
	@mkdir -p $(@D)
	$(call step,CC)$(CC) $(CORE_FLAGS) $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden \
	    -MMD -MP -c -o $@ $<

# The assembler embeds these, which the compiler cannot know.
$(BUILD)/plugin/page/page.o: $(wildcard $(addprefix plugin/page/*.,html css js))

COMPILE_LAYER = $(CXX) $(LAYER_FLAGS) $(CPPFLAGS) $(CXXFLAGS) -fPIC
PRECOMPILED := $(BUILD)/precompiled.h

$(BUILD)/plugin/%.o: plugin/%.cc $(PRECOMPILED).gch
	@mkdir -p $(@D)
	$(call step,CXX)$(COMPILE_LAYER) -include $(PRECOMPILED) -MMD -MP -c -o $@ $<

# Reading GCC's headers would otherwise take most of the time of each file.
$(PRECOMPILED).gch: plugin/gcc/gcc-api.h $(BUILD)/compiler
	@echo '#include "gcc/gcc-api.h"' >$(PRECOMPILED)
	$(call step,CXX)$(COMPILE_LAYER) -x c++-header -o $@ $(PRECOMPILED)

# Touched only when CC names another GCC, or GCC has been upgraded.
$(BUILD)/compiler: headers
	@mkdir -p $(@D)
	@identity='$(GCC_VERSION) $(GCC_HEADERS)'; grep -qsxF "$$identity" $@ || echo "$$identity" >$@

headers: | $(REQUESTED_DEPS)
	@test -f $(GCC_HEADERS)/gcc-plugin.h || { \
	    echo "The plugin headers of $(CC) are missing:" \
	         "install gcc-$(GCC_MAJOR)-plugin-dev, or run 'make deps'." >&2; exit 1; }

clean:
	rm -rf $(BUILD)

include plugin/audit/audit.mk plugin/index/index.mk plugin/package/package.mk
include $(addprefix testsuite/,deps.mk check.mk fuzz/fuzz.mk lint.mk bench/bench.mk bench/rows.mk bench/spellings.mk demo/demo.mk)
include testsuite/bench/operations.mk testsuite/bench/styles.mk testsuite/regret/regret.mk testsuite/audit/survey.mk

-include $(CORE_OBJECTS:.o=.d) $(LAYER_OBJECTS:.o=.d)
