// Small pixel shaders with known values, both built in and compiled at run time.
#include "bench.h"
#include "support/table.h"

#include "idioms.hlsl.h"

#include <southpaw/shader.h>

// --- Our own ---

#define IDIOM(entry, ...)                                                                          \
    {                                                                                              \
        &idioms_##entry, #entry,                                                                   \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

static const struct idiom {
    const sp_shader *built;
    const char *entry;
    double expected[4];
} idioms[] = {
    IDIOM(Spellings, 3, 9, 6, 8),
    IDIOM(UniformParameter, 1, 2, 2.5, 3),
    IDIOM(UnrolledOffsets, 0 + 1 + 2, 0 + 3 + 2, 0, 1 + 2 + 3),
    IDIOM(ManyCbuffers, 352 + 12 * 1, 352 + 12 * 2, 352 + 12 * 3, 352 + 12 * 4),
    IDIOM(BoundedMarch, 3, 0.875, 6, 0),
    IDIOM(ContinueInSwitch, 2, 0 + 3 + 4, 4, 0),
    IDIOM(ReturnFromLoops, 2, 3, -1, -1),
    IDIOM(IndexedStores, 1, 2, 9, 16),
    IDIOM(AfterDiscard, 3.5 * 3.5 - 2.5 * 2.5, 1, 2, 0),
    IDIOM(DivisionLimits, -1, -1, -2, -1),
    IDIOM(LongShifts, 5 << 3, 80 >> 3, -4, 2),
    IDIOM(ConversionLimits, 0, 0, 127, 255),
    IDIOM(HalfLimits, 0x7bff, 0x3c01, 3, 5),
    IDIOM(NotANumber, 2, 3, 0, 2),
    IDIOM(OutsideTextures, 0, 0, 3, 0),
    IDIOM(OutsideArrays, 17, 18, 19, 20),
};

static void test_built_shaders_give_direct3ds_values(void **state)
{
    test_bench bench = bench_begin(*state);
    for (size_t i = 0; i < sizeof idioms / sizeof *idioms; i++) {
        bench_expect(&bench, idioms[i].built, idioms[i].expected);
    }
    assert_int_equal(bench.failures, 0);
}

static void test_run_time_shaders_give_direct3ds_values(void **state)
{
    test_bench bench = bench_begin(*state);
    for (size_t i = 0; i < sizeof idioms / sizeof *idioms; i++) {
        bench_expect_at_run_time(&bench, IDIOMS_HLSL, idioms[i].entry, idioms[i].expected);
    }
    assert_int_equal(bench.failures, 0);
}

static void test_ddx_is_from_a_quads_top_row_and_ddy_from_its_left_column(void **state)
{
    test_bench bench = bench_begin(*state);
    const sp_image *picture = bench_draw(&bench, &idioms_Derivatives);
    assert_ok(picture);
    for (int y = 0; y < BENCH_HEIGHT; y++) {
        for (int x = 0; x < BENCH_WIDTH; x++) {
            sp_color slopes = {(y & ~1) + 0.5f, (x & ~1) + 0.5f, y + 0.5f, x + 0.5f};
            assert_pixel(picture, x, y, 0, slopes);
        }
    }
}

static void test_a_loop_that_only_a_discard_ends_is_left(void **state)
{
    test_bench bench = bench_begin(*state);
    const sp_image *picture = bench_draw(&bench, &idioms_DiscardEndsLoop);
    assert_ok(picture);
    assert_pixel(picture, 1, 1, 0, (sp_color){4.5f, 2, 1, 0});
    assert_near(test_pixel(picture, 2, 1).r, 4, 0);
    assert_near(test_pixel(picture, 3, 1).r, BENCH_CLEAR, 0);
}

// --- The outside table, whose rows CMake turns into files if it finds it ---

#define ROW(name) extern const sp_shader row_##name##_PS;
#include "rows.inc"
#undef ROW

static const struct row {
    const char *name;
    const sp_shader *built;
} rows[] = {
#define ROW(name) {#name, &row_##name##_PS},
#include "rows.inc"
#undef ROW
    {0},
};

static void check_table(sp_device *device, bool at_run_time)
{
    if (!rows[0].name) {
        skip();
    }
    test_table table;
    test_table_open(&table, "hlsl-idioms.tsv");
    test_bench bench = bench_begin(device);
    const struct row *row = rows;
    for (; row->name && test_table_next(&table); row++) {
        assert_string_equal(test_table_text(&table, "name"), row->name);
        double expected[4];
        assert_int_equal(test_table_numbers(&table, "expected", expected, 4), 4);
        if (at_run_time) {
            char path[TEST_TABLE_LINE];
            snprintf(path, sizeof path, "%s/row_%s.hlsl", ROW_FOLDER, row->name);
            bench_expect_at_run_time(&bench, path, "PS", expected);
        } else {
            bench_expect(&bench, row->built, expected);
        }
    }
    assert_null(row->name);
    assert_false(test_table_next(&table));
    assert_int_equal(bench.failures, 0);
}

static void test_the_tables_idioms_are_right_when_built(void **state)
{
    check_table(*state, false);
}

static void test_the_tables_idioms_are_right_at_run_time(void **state)
{
    check_table(*state, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(test_built_shaders_give_direct3ds_values),
        device_test(test_run_time_shaders_give_direct3ds_values),
        device_test(test_ddx_is_from_a_quads_top_row_and_ddy_from_its_left_column),
        device_test(test_a_loop_that_only_a_discard_ends_is_left),
        device_test(test_the_tables_idioms_are_right_when_built),
        device_test(test_the_tables_idioms_are_right_at_run_time),
    };
    return run_device_tests(tests);
}
