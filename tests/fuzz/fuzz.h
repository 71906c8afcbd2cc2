// What each fuzzed parser provides, for libFuzzer and for the test that replays inputs.
#ifndef SP_TESTS_FUZZ_H
#define SP_TESTS_FUZZ_H

#include <southpaw/base.h>

#include <stdio.h>
#include <stdlib.h>

// Parses any bytes and uses the result. Returns false, with sp_error() set, if they are refused.
bool fuzz_accepts(const uint8_t *data, size_t size);

// Gives `add` each of a few valid inputs that cover the format.
typedef void fuzz_seed_sink(const void *data, size_t size);
void fuzz_make_seeds(fuzz_seed_sink *add);

// Ends the program as a crash would, which makes libFuzzer keep the input.
#define FUZZ_REQUIRE(condition)                                                                    \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s does not hold (last error: %s)\n", __FILE__,        \
                            __LINE__, #condition, sp_error()),                                     \
                    abort()))

#endif
