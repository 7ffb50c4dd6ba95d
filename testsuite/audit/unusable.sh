# What the audit cannot use gets status 2 and a reason.
. "$SOURCE/testsuite/audit/audit.bash"

assemble a.o <<'END'
unknown: rdtsc; ret
outside: sub $8, %rsp; call puts; add $8, %rsp; ret
runaway: jmp runaway
counted: mov (%rdi), %rax; add -8(%rdi,%rsi,8), %rax; ret
list: mov (%rdi), %rdi; jmp list
END
echo 'f: ret' >f.s
$CC -m32 -c f.s -o narrow.o
head -c 200 a.o >short.o
ar rc library.a a.o
echo 'void f(void) {}' | $CC -flto -fno-fat-lto-objects -x c -c - -o lto.o

check "no verdict gives status 2" reports 2 a.o a.o unknown outside counted list absent
check "an unknown instruction" says unknown 'undecided.*not known: `rdtsc` at unknown\+0x0'
check "a call out of the object" says outside "undecided.*it calls puts"
check "a length that is not given" says counted "undecided.*give its values with --arg"
check "an endless list" says list "undecided.*more than 32 pointers"
check "a missing function" says absent "undecided.*a.o has no function absent"
check "a runaway loop" gives 2 "took more than 0.3 s" a.o a.o runaway --timeout 0.3
check "a missing file" gives 2 "absent.o: No such file" a.o absent.o
check "a text file" gives 2 "f.s: not a usable" f.s a.o
check "a damaged file" gives 2 "short.o: not a usable" a.o short.o
check "a foreign file" gives 2 "for another machine" a.o narrow.o
check "a linked file" gives 2 "linked already" a.o "$PLUGIN"
check "an archive" gives 2 "it is an archive" library.a a.o
check "an object for link-time optimisation" gives 2 "compile without -flto" lto.o a.o
check "a bad option" gives 2 "invalid numbers value" a.o a.o --arg 3=9..1

"$AUDIT" a.o a.o >/dev/full 2>errors && status=0 || status=$?
check "a report that cannot be written" test "$status" = 2
check "and the reason" has errors "cannot write the report: No space"
