#include "support/support.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/pool.h"

#include <stdlib.h>

static void an_error_can_quote_the_one_before(void **state)
{
    (void)state;
    sp_fail("inner %d%%", 5);
    assert_false(sp_fail("outer: %s", sp_error()));
    assert_string_equal(sp_error(), "outer: inner 5%");
}

static void an_impossible_allocation_is_an_error(void **state)
{
    (void)state;
    assert_null(sp_alloc(SIZE_MAX / 2, 4));
    assert_error_has("out of memory");
}

static void a_removed_id_stays_stale_when_its_slot_is_reused(void **state)
{
    (void)state;
    sp_pool pool = {.item_size = sizeof(int)};
    uint64_t first;
    uint64_t second;
    *(int *)sp_pool_add(&pool, &first) = 7;
    sp_pool_remove(&pool, first);
    assert_null(sp_pool_get(&pool, 0));
    assert_int_equal(*(int *)sp_pool_add(&pool, &second), 0);
    assert_int_equal(pool.slot_count, 1);
    assert_null(sp_pool_get(&pool, first));
    assert_non_null(sp_pool_get(&pool, second));
    sp_pool_free(&pool);
}

static void a_file_with_accents_in_its_name_reads_back(void **state)
{
    (void)state;
    assert_ok(sp_file_write("tést 纹理.bin", "old", 3));
    assert_ok(sp_file_write("tést 纹理.bin", "newer", 5));
    size_t size;
    char *data = sp_file_read("tést 纹理.bin", 5, &size);
    assert_int_equal(size, 5);
    assert_string_equal(data, "newer");
    free(data);
    assert_null(sp_file_read("tést 纹理.bin", 4, &size));
    assert_error_has("tést 纹理.bin: the file is larger than the limit of 4 bytes");
}

static void file_errors_name_the_file(void **state)
{
    (void)state;
    size_t size;
    assert_null(sp_file_read("absent.bin", 10, &size));
    assert_error_has("absent.bin: No such file");
    assert_false(sp_file_write("absent/out.bin", "x", 1));
    assert_error_has("absent/out.bin: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_can_quote_the_one_before),
        cmocka_unit_test(an_impossible_allocation_is_an_error),
        cmocka_unit_test(a_removed_id_stays_stale_when_its_slot_is_reused),
        cmocka_unit_test(a_file_with_accents_in_its_name_reads_back),
        cmocka_unit_test(file_errors_name_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
