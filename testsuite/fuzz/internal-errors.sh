# A proof that a sample refutes fails the campaign, and so does a crash, in a region or a loop.

$CC -fPIC -I"$SOURCE/plugin" -c "$SOURCE/testsuite/limits/faults.c"
$CXX -shared faults.o "$(dirname "$PLUGIN")/layer.o" $CORE_OBJECTS -Wl,--no-as-needed -lgmp \
    -Wl,--wrap={rewrite_region,compile_loop,first_refuted_claim,_Z24build_target_option_nodeP11gcc_optionsS0_} -o dualcarry.so

campaign() {
    python3 -B "$SOURCE/testsuite/fuzz/campaign.py" "$CC" dualcarry.so work --programs 40 --batch 2 \
        --stop --shrink 0 --loops 50 --flags=-fplugin-arg-dualcarry-quiet | tee log
}

for stage in region loop; do
    export REFUTED=$stage
    check_on_adx "a refuted $stage fails the campaign" fails campaign
    check_on_adx "a refuted $stage is named" has log "^failed: .* 'internal error'"
    unset REFUTED

    export FAULT_PLACE=$stage FAULT=assertion
    check_on_adx "a crash in a $stage fails the campaign" fails campaign
    check_on_adx "a crash in a $stage is named" has log "^failed: .* internal compiler error"
    unset FAULT_PLACE
done
