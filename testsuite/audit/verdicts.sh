# Small pairs of functions, each with one thing that the audit must notice or must let pass.
. "$SOURCE/testsuite/audit/audit.bash"

assemble a.o <<'END'
same: mov (%rdi), %rax; ret
respelled: lea (%rdi,%rdi), %rax; ret
rare: mov %rdi, %rax; ret
saved: mov %rdi, %rax; ret
stack: mov %rdi, %rax; ret
stray_read: mov (%rdi), %rax; ret
stray_write: mov (%rdi), %rax; ret
dead_stack: mov %rdi, %rax; ret
branch: mov (%rdi), %rax; cmp 8(%rdi), %rax; cmovb 8(%rdi), %rax; ret
unguarded: mov %rdi, %rax; imul %rdi, %rax; ret
needs_bmi2: mov %rdi, %rax; imul %rdi, %rax; ret
order: movq $0, (%rdi); mov (%rsi), %rcx; mov %rcx, 8(%rdi); ret
shifted: mov 8(%rsi), %rcx; movq $0, (%rdi); mov %rcx, 8(%rdi); ret
scratch: mov (%rsi), %rax; mov %rax, (%rdi); ret
rounded: mov (%rdi), %cl; lea 7(%rdi), %rcx; and $-8, %rcx; mov (%rcx), %rax; ret
halves: mov %rdi, %rax; mul %rsi; add %rcx, %rax; adc $0, %rdx; mov %rdx, %rax; ret
idle_choice: mov %rdi, %rax; test %rdx, %rdx; cmovs %rsi, %rax; ret
END
assemble b.o <<'END'
same: mov (%rdi), %rax; ret
respelled: mov %rdi, %rax; shl %rax; ret
rare: movabs $0x9e3779b97f4a7c15, %rcx; xor %eax, %eax; cmp %rcx, %rdi; sete %al; add %rdi, %rax; ret
saved: mov %rdi, %rbx; mov %rbx, %rax; ret
stack: mov %rdi, %rax; pop %rcx; push %rcx; push %rcx; ret
stray_read: mov 8(%rdi), %rcx; mov (%rdi), %rax; ret
stray_write: mov (%rdi), %rax; mov %rax, (%rdi); ret
dead_stack: mov %rdi, -136(%rsp); mov -136(%rsp), %rax; ret
branch: mov (%rdi), %rax; cmp 8(%rdi), %rax; jae 1f; mov 8(%rdi), %rax; 1: ret
unguarded: cmpl $0, has_adx(%rip); mov %rdi, %rdx; mulx %rdx, %rax, %rdx; ret
needs_bmi2: mov %rdi, %rdx; mulx %rdx, %rax, %rdx; ret
order: mov (%rsi), %rcx; movq $0, (%rdi); mov %rcx, 8(%rdi); ret
shifted: movq $0, (%rdi); mov 8(%rsi), %rcx; mov %rcx, 8(%rdi); ret
scratch: mov (%rsi), %rcx; mov %rcx, (%rdi); mov %rdi, %rax; mov %rcx, (%rax); ret
rounded: mov (%rdi), %cl; lea 7(%rdi), %rcx; shr $3, %rcx; mov (,%rcx,8), %rax; ret
halves: mov %edi, %eax; mov %esi, %edx; mov %rdi, %r8; mov %rsi, %r9; shr $32, %r8; shr $32, %r9
    imul %rsi, %rdi; mov %rax, %rsi; imul %rdx, %rsi; imul %r9, %rax; imul %r8, %rdx; imul %r9, %r8
    shr $32, %rsi; add %rax, %rsi; mov %edx, %eax; add %rax, %rsi; shr $32, %rdx; shr $32, %rsi
    add %rcx, %rdi; adc %rdx, %r8; lea (%r8,%rsi), %rax; ret
idle_choice: mov %rdi, %rax; cmp %rsi, %rdi; cmove %rsi, %rax; test %rdx, %rdx; cmovs %rsi, %rax; ret
END

check "a difference gives status 1" reports 1 a.o b.o
check "progress is shown" has progress "respelled: apart"
check "equal code is skipped" has report "^the same code: same$"
check "other code for the same sum is proved" says respelled "proved  "
check "so is a product whose high word alone is made of halves" says halves "proved  "
check "and a choice that equals one of its arms" says idle_choice "proved  "
check "a fault on one input is found" says rare "different.*arg1=0x9e3779b97f4a7c15"
check "saved registers must be restored" says saved "different.*rbx, which b.o must restore"
check "so must the stack" says stack "different.*rsp, in b.o"
check "a new read is not passed" says stray_read "undecided.*only the second object reads arg1\[1\]"
check "nor a new write" says stray_write "undecided.*only the second object writes arg1\[0\]"
check "nor use of the stack below the red zone" says dead_stack "undecided.*below the red zone"
check "a new branch on limbs is reported" says branch "different.*depends on limb data.*jae"
check "new instructions must obey the test" says unguarded "different.*BMI2 code without BMI2"
check "without a test they are noted" has report "note: the second object needs BMI2"
check "in-place calls are covered" says order "different \(arg2=arg1\)"
check "a doubt about the result is stated" says scratch "proved, if it returns nothing"
check "each alignment of a rounded pointer is a case" has report "covered: apart, arg1%8=0..7$"

check "--restrict leaves out overlaps" reports 0 a.o b.o order --restrict 1 --overlap 1=3
check "and --overlap makes no pointer of a limb" \
    says order "proved  pointers: arg1, arg2  .*covered: apart  note: .*arg3, which is not used"
check "--overlap adds one" gives 1 "different \(arg1=arg2\+8\)" a.o b.o shifted --overlap 1=2+8
check "--returns settles the result" gives 1 "the result in rax" a.o b.o scratch --returns 64
"$AUDIT" --quiet --json a.o a.o rare=saved >report.json
check "--json reports on a pair of names" "$PYTHON" -c '
import json
report = json.load(open("report.json"))
assert report["verdict"] == "proved" and report["functions"][0]["cases"] == ["apart"]'

# The stores are equal, and the register that was stored is not the result in both.
cat >typed.c <<'END'
long integer(long *r, long x) { r[0] = x + 1; r[1] = x + 2; return r[WHICH]; }
double real(double *r, double *x) { double a = x[0], b = x[1]; r[0] = a; r[1] = b; return WHICH ? a : b; }
END
for level in 1 2; do
    $CC -O2 -g$level -DWHICH=0 -c typed.c -o g$level.o
done
$CC -O2 -DWHICH=1 -c typed.c -o other.o
check "-g tells of an integer result" gives 1 "the result in rax" g2.o other.o integer
check "and of a real one" gives 1 "the result in xmm0" g2.o other.o real
check "-g1 does not make a function void" fails gives 0 "result: none" g1.o other.o integer
