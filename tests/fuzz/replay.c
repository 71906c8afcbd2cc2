// Runs a fuzzed parser without libFuzzer, and leaves its seeds in seeds/ for scripts/fuzz.
#include "fuzz/fuzz.h"
#include "support/support.h"

#include "base/error.h"
#include "base/file.h"

#include <glob.h>
#include <string.h>

enum {
    MAX_INPUT_SIZE = 1 << 20,
    DAMAGED_COPIES = 40
};

static int seed_count;

// A copy of the exact size lets AddressSanitizer see a read past the end.
static bool accepts_copy(const void *data, size_t size)
{
    uint8_t *copy = malloc(size ? size : 1);
    assert_non_null(copy);
    sp_fail("%s", "");
    bool accepted = fuzz_accepts(memcpy(copy, data, size), size);
    free(copy);
    assert_true(accepted || *sp_error());
    return accepted;
}

static void save_seed(const void *data, size_t size)
{
    char path[32];
    snprintf(path, sizeof path, "seeds/%d", seed_count++);
    assert_ok(sp_file_write(path, data, size));
    assert_ok(accepts_copy(data, size));
}

static void every_seed_is_accepted(void **state)
{
    (void)state;
    fuzz_make_seeds(save_seed);
    assert_true(seed_count > 0);
}

static void damage_seed(const void *data, size_t size)
{
    uint64_t random = size;
    uint8_t *damaged = malloc(size);
    assert_non_null(damaged);
    for (int i = 0; i < DAMAGED_COPIES; i++) {
        memcpy(damaged, data, size);
        size_t position = test_random(&random) % size;
        damaged[position] = (uint8_t)test_random(&random);
        accepts_copy(damaged, size);
        accepts_copy(data, position);
    }
    free(damaged);
}

static void a_damaged_or_cut_seed_is_accepted_or_refused_with_a_reason(void **state)
{
    (void)state;
    fuzz_make_seeds(damage_seed);
}

#ifdef KEPT_INPUTS
static void inputs_that_once_crashed_are_accepted_or_refused_with_a_reason(void **state)
{
    (void)state;
    glob_t found;
    assert_int_equal(glob(KEPT_INPUTS "/*", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size;
        void *data = sp_file_read(found.gl_pathv[i], MAX_INPUT_SIZE, &size);
        assert_ok(data);
        print_message("%s\n", found.gl_pathv[i]);
        accepts_copy(data, size);
        free(data);
    }
    globfree(&found);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_accepted),
        cmocka_unit_test(a_damaged_or_cut_seed_is_accepted_or_refused_with_a_reason),
#ifdef KEPT_INPUTS
        cmocka_unit_test(inputs_that_once_crashed_are_accepted_or_refused_with_a_reason),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
