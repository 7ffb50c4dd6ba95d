# make deps: installs the Debian packages that are missing, and does nothing if none is.
# Chromium is large and only tests the HTML page, so it needs WITH_CHROMIUM=yes.

# $(call unless,TEST,PACKAGE) names PACKAGE if the shell command TEST fails.
unless = $(shell { $(1); } >/dev/null 2>&1 || echo $(2))
unless_program = $(call unless,command -v $(firstword $(1)),$(2))
unless_module = $(call unless,$(PYTHON) -Es -c 'import $(1)',$(2))

MISSING_COMPILERS = $(call unless_program,$(CC),gcc) $(call unless_program,$(CXX),g++)
MISSING_PACKAGES = \
    $(call unless,test -f $(GCC_HEADERS)/gcc-plugin.h,gcc-$(GCC_MAJOR)-plugin-dev) \
    $(call unless,$(CC) -E -include gmp.h -x c /dev/null,libgmp-dev) \
    $(call unless,$(CC) -E -include openssl/opensslv.h -x c /dev/null,libssl-dev) \
    $(call unless_program,runtest,dejagnu) \
    $(call unless_program,pkg-config,pkgconf) \
    $(call unless_program,qemu-x86_64,qemu-user) \
    $(if $(WITH_CHROMIUM),$(call unless_program,chromium,chromium)) \
    $(call unless_program,python3,python3) \
    $(call unless_module,capstone,python3-capstone) \
    $(call unless_module,elftools,python3-pyelftools) \
    $(call unless_module,z3,python3-z3) \
    $(call unless_module,mypy,mypy) \
    $(call unless_module,flake8,flake8) \
    $(call unless_program,valgrind,valgrind) \
    $(call unless_program,$(CLANG_FORMAT),clang-format) \
    $(call unless_program,$(CLANG_TIDY),clang-tidy) \
    $(call unless_program,$(CLANG),clang)

APT_GET = $(call unless,test "$$(id -u)" = 0,sudo) env DEBIAN_FRONTEND=noninteractive apt-get

define install_packages
@command -v apt-get >/dev/null || { \
    echo "There is no apt-get here. Install the equivalents of: $(1)" >&2; exit 1; }
$(APT_GET) update
$(APT_GET) install -y --no-install-recommends $(1)
endef
install = $(if $(strip $(1)),$(call install_packages,$(strip $(1))),@:)

.PHONY: deps compilers

deps: compilers
	$(call install,$(MISSING_PACKAGES))

# A step of its own, since the name of the plugin headers' package depends on GCC's version.
compilers:
	$(call install,$(MISSING_COMPILERS))
