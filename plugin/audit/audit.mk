# dualcarry-audit. Building it only copies files, so `make` needs neither Python nor its packages.

# Debian's Python packages serve this interpreter, which need not be the one on the path.
PYTHON ?= /usr/bin/python3

AUDIT := $(BUILD)/dualcarry-audit
AUDIT_HOME := $(BUILD)/python
AUDIT_LAUNCHER := plugin/audit/dualcarry-audit.in
AUDIT_SOURCES := $(wildcard plugin/audit/*.py)

all: $(AUDIT)

$(AUDIT): $(AUDIT_LAUNCHER) $(AUDIT_SOURCES) $(BUILD)/interpreter
	@rm -rf $(AUDIT_HOME)
	@mkdir -p $(AUDIT_HOME)/audit
	$(call step,COPY)cp $(AUDIT_SOURCES) $(AUDIT_HOME)/audit
	$(QUIET)sed "s,@PYTHON@,$$(cat $(BUILD)/interpreter)," $< >$(AUDIT_HOME)/dualcarry-audit
	$(QUIET)chmod +x $(AUDIT_HOME)/dualcarry-audit
	$(QUIET)ln -sf python/dualcarry-audit $@

# Touched only when PYTHON changes.
$(BUILD)/interpreter: always
	@mkdir -p $(@D)
	@path=$$(command -v '$(PYTHON)' || echo '$(PYTHON)'); grep -qsxF "$$path" $@ || echo "$$path" >$@
