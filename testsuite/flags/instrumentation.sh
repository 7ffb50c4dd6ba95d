# Builds in which a function may be kept, as long as it is right and the report says why.
. "$SOURCE/testsuite/flags/kernels.bash"
export ASAN_OPTIONS=detect_leaks=0 # The leak checker needs ptrace, which containers may forbid.

right_under -fsanitize=address
right_under -fsanitize=undefined -fno-sanitize-recover
right_under --coverage
right_under -Og
right_under -mcmodel=large
right_under -fno-pie -no-pie -mstackrealign -maccumulate-outgoing-args -mtune=k8
