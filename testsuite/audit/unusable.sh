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

check "an unknown instruction" gives 2 'not known: `rdtsc` at unknown\+0x0' a.o a.o unknown
check "a call out of the object" gives 2 "it calls puts" a.o a.o outside
check "a runaway loop" gives 2 "took more than 0.3 s" a.o a.o runaway --timeout 0.3
check "a length that is not given" gives 2 "give its values with --arg" a.o a.o counted
check "an endless list" gives 2 "more than 32 pointers" a.o a.o list
check "a missing function" gives 2 "a.o has no function absent" a.o a.o absent
check "a missing file" gives 2 "absent.o: No such file" a.o absent.o
check "a text file" gives 2 "f.s: not a usable" f.s a.o
check "a damaged file" gives 2 "short.o: not a usable" a.o short.o
check "a foreign file" gives 2 "for another machine" a.o narrow.o
check "a linked file" gives 2 "linked already" a.o "$PLUGIN"
check "a bad option" gives 2 "invalid numbers value" a.o a.o --arg 3=9..1
