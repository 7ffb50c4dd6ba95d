# Dispatch in two places: the function has one test, and its version has the others and jumps back.
. "$SOURCE/testsuite/audit/audit.bash"

# Each sets r[0] and r[1] to n b + r[0], where n is argument 2 and b is argument 3.
plain='push %rbx; mov %rdx, %rax; mul %rsi; add (%rdi), %rax; adc $0, %rdx; mov %rdx, %rbx
       mov %rax, (%rdi); mov %rbx, 8(%rdi); pop %rbx; ret'
fast='xor %eax, %eax; mulx %rsi, %rcx, %rdx; adox (%rdi), %rcx; adox %rax, %rdx
      mov %rcx, (%rdi); mov %rdx, 8(%rdi); ret'
adx='testl $256, __cpu_features2(%rip)'
bmi2='testl $131072, __cpu_model+12(%rip)'
length='cmp $4, %rsi; jae'

# Usage: dispatched NAME TEST-AND-JUMP TESTS-IN-VERSION   The label 1 follows the first test.
dispatched() {
    echo "$1: $2 $1.adx.0; 1: $plain"
    echo ".pushsection .text.version, \"ax\"; $1.adx.0: $3; $fast; .popsection"
}
{
    dispatched feature "$adx; jnz" "$bmi2; jz 1b"
    dispatched length "$length" "$adx; jz 1b; $bmi2; jz 1b"
    dispatched no_bmi2 "$adx; jnz" nop
    dispatched no_adx "$length" "$bmi2; jz 1b"
    dispatched late "$adx; jnz" "$bmi2; jz 1b+1"
    dispatched clobber "$adx; jnz" "$bmi2; not %rdx; jz 1b; not %rdx"
    dispatched secret 'cmp $4, %rdx; jae' "$adx; jz 1b; $bmi2; jz 1b"
    fast=${fast/adox/adcx} dispatched wrong "$length" "$adx; jz 1b; $bmi2; jz 1b"
} | assemble fast.o
for name in feature length no_bmi2 no_adx late clobber secret wrong; do
    echo "$name: $plain"
done | assemble plain.o

check "a difference gives status 1" reports 1 plain.o fast.o --arg 2=3,4 --returns void
check "a test of ADX, then one of BMI2 that jumps back" says feature "proved  "
check "a test of a length, then two that jump back" says length "proved  "
check "BMI2 must be tested" says no_bmi2 "different.*BMI2 code without BMI2"
check "so must ADX" says no_adx "different \(apart, arg2=4\).*ADX code without ADX"
check "the jump back must not miss an instruction" says late "undecided.*not return to its caller"
check "nor damage an argument" says clobber "different.*stored by .* at clobber\+"
check "the first test must not be of a limb" says secret "different.*depends on limb data.*jae"
check "the version is compared too" says wrong "different \(apart, arg2=4\).* at wrong.adx.0\+"
