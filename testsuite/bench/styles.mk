# make bench-styles: the X25519 of docs/example, written and built in the ways that docs/porting.md
# compares. Each style is a shared object, built with and without the plugin.

STYLES := $(BENCH)/styles
STYLE_SOURCES := testsuite/bench/styles
EXAMPLE_SOURCES := docs/example/ladder.c docs/example/x25519.c

# A header that comes first takes the place of one of the example's own.
in_place = -include $(STYLE_SOURCES)/$(1).h
apart = $(call in_place,$(1)-apart) $(STYLE_SOURCES)/$(1)-apart.c

STYLE_NAMES := example unsaturated assertions field-apart field-apart-lto limbs-apart \
               limbs-apart-lto asm-products asm-loop
STYLE_unsaturated := $(call in_place,unsaturated)
STYLE_assertions := -UNDEBUG
STYLE_field-apart := $(call apart,field)
STYLE_field-apart-lto := $(call apart,field) -flto
STYLE_limbs-apart := $(call apart,limbs)
STYLE_limbs-apart-lto := $(call apart,limbs) -flto
STYLE_asm-products := $(call in_place,assembly)
STYLE_asm-loop := $(call in_place,assembly) -DASM_LOOP

# These build the example without `auto` and without its mark, and name its functions.
NAMINGS := name-multiply name-formula name-field
NAMED_name-multiply := fe_mul
NAMED_name-formula := ladder_step
NAMED_name-field := 'fe_*'
CHOICE = $(if $(NAMED_$*),-DDUALCARRY_H -DDUALCARRY= -fplugin-arg-dualcarry-functions=$(NAMED_$*), \
                          -fplugin-arg-dualcarry-auto)

STYLE_BUILDS := $(STYLES)/openssl.so \
                $(foreach name,$(STYLE_NAMES),$(STYLES)/$(name).gcc.so $(STYLES)/$(name).plugin.so) \
                $(NAMINGS:%=$(STYLES)/%.plugin.so)
STYLE_INPUTS := $(wildcard docs/example/* $(STYLE_SOURCES)/*) testsuite/bench/styles.mk
# The stem is the style.
BUILD_STYLE = -DNDEBUG -shared -fPIC -fno-semantic-interposition -Wl,-Bsymbolic -Iinclude \
              $(STYLE_$*) $(EXAMPLE_SOURCES) -o $@

.PHONY: bench-styles

bench-styles: $(STYLES)/compare $(STYLE_BUILDS)
	@$^

$(STYLES)/compare: docs/example/compare.c docs/example/x25519.h | $(STYLES)
	$(call step,CC)$(CC) $(DRIVER_FLAGS) -o $@ $< -ldl

$(STYLES)/openssl.so: $(STYLE_SOURCES)/openssl.c | $(STYLES)
	$(call step,CC)$(CC) -O2 -shared -fPIC -Wl,--exclude-libs=ALL -o $@ $< -l:libcrypto.a

# Alone, GCC does better at -O3, where it unrolls the loops over limbs.
$(STYLES)/%.gcc.so: $(STYLE_INPUTS) | $(STYLES)
	$(call step,CC)$(CC) -O3 $(BUILD_STYLE)

$(STYLES)/%.plugin.so: $(STYLE_INPUTS) $(PLUGIN) | $(STYLES)
	$(call step,CC)$(CC) -O2 -fplugin=$(abspath $(PLUGIN)) $(CHOICE) \
	    -fplugin-arg-dualcarry-quiet $(BUILD_STYLE)

$(STYLES): | $(REQUESTED_DEPS)
	@mkdir -p $@
