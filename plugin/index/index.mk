# dualcarry-index. Like the audit, it is only copied, so `make` needs no Python.

INDEX := $(BUILD)/dualcarry-index
INDEX_SOURCE := plugin/index/dualcarry-index.in

all: $(INDEX)

$(INDEX): $(INDEX_SOURCE) $(BUILD)/interpreter
	$(call step,COPY)sed "s,@PYTHON@,$$(cat $(BUILD)/interpreter)," $< >$@
	$(QUIET)chmod +x $@
