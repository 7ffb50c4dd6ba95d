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
rewritten_under -pg
rewritten_under '-DCONVENTION=__attribute__((ms_abi))'
