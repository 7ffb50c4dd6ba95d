# The processor is the judge of what each instruction means, and of the mutants that are proved.

run() { PYTHONPATH=$SOURCE/plugin "$PYTHON" -sB "$SOURCE/testsuite/audit/$1" "${@:2}"; }

check_on_adx "each instruction means what the processor does" run instructions.py "$CC" 30 100
check_on_adx "no mutant that misbehaves is proved" run mutants.py "$CC" "$PLUGIN" 10 2
