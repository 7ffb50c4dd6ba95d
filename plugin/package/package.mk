# make install, install-link, uninstall [PREFIX=/usr/local] [DESTDIR=] [LIBDIR=] and make dist.

PREFIX ?= $(or $(prefix),/usr/local)
LIBDIR ?= $(PREFIX)/lib

VERSION := $(shell sed -n 's/.*DUALCARRY_VERSION "\(.*\)"/\1/p' plugin/support/version.h)
RELEASE := dualcarry-$(VERSION)
RELEASE_FILES := Makefile plugin include testsuite docs README.md COPYING .ci .clang-format \
                 .clang-tidy .gitignore

# Through the environment, so that a path may hold any character.
install install-link uninstall: export PREFIX := $(PREFIX)
install install-link uninstall: export LIBDIR := $(LIBDIR)
install install-link uninstall: export DESTDIR := $(DESTDIR)

.PHONY: install install-link uninstall dist

install: $(PLUGIN) $(AUDIT) $(INDEX)
	@plugin/package/installer install $(PLUGIN) $(AUDIT_HOME) $(INDEX) $(VERSION) $(GCC_VERSION)

install-link: install
	@plugin/package/installer link $(GCC_VERSION) "$$($(CC) -print-file-name=plugin)"

uninstall:
	@plugin/package/installer uninstall

dist:
	@mkdir -p $(BUILD)
	$(QUIET)tar --create --gzip --file $(BUILD)/$(RELEASE).tar.gz --sort=name --owner=0 --group=0 \
	    --numeric-owner --exclude-backups --transform 's,^,$(RELEASE)/,S' $(wildcard $(RELEASE_FILES))
	@echo 'Wrote $(BUILD)/$(RELEASE).tar.gz'
