# Flags that change the frame, the registers or the way to a symbol.
. "$SOURCE/testsuite/flags/kernels.bash"

rewritten_under -fPIC
rewritten_under -mno-red-zone
rewritten_under -mgeneral-regs-only
rewritten_under -ffixed-r15 -ffixed-rbx
reserved_are_unused() { ! objdump -d --disassemble=with_spills program | grep -E '%(r15|[er]bx)'; }
check "fixed registers are left alone" reserved_are_unused
rewritten_under -fno-omit-frame-pointer
rewritten_under -fstack-protector-all -fcf-protection -fstack-clash-protection
rewritten_under -fzero-call-used-regs=used-gpr
scratch_is_zeroed() {
    objdump -d --disassemble=with_spills program | tail -n 14 >epilogue
    for register in eax ecx edx esi edi r8d r9d r10d r11d; do
        has epilogue "xor +%$register,%$register" || return
    done
}
check "the new code's registers are zeroed" scratch_is_zeroed
rewritten_under -pg
rewritten_under '-DCONVENTION=__attribute__((ms_abi))'
rewritten_under -mgeneral-regs-only '-DCONVENTION=__attribute__((no_caller_saved_registers))'

reads_unsaved_registers() {
    plugin_cc -O2 -mbmi2 -madx -fplugin-arg-dualcarry-report -c "$flags/unsaved-register.c" 2>report &&
        has report "'reads_rbp' (rewritten|kept)" && lacks report "internal error"
}
check "an asm may read a register that the prologue does not save" reads_unsaved_registers
