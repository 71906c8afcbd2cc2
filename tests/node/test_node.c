// Workers and 32-bit addresses. It runs with three workers.
#include "support/support.h"

#include "base/threads.h"

#include <southpaw/gfx.h>

#include <stdatomic.h>

enum {
    TEAM_SIZE = 4
};

static sp_device *start(int threads)
{
    sp_device *device = sp_device_create(&(sp_device_desc){.threads = threads});
    assert_ok(device);
    return device;
}

static void test_devices_take_idle_workers_and_give_them_back(void **state)
{
    (void)state;
    sp_device *first = start(2);
    sp_device *second = start(64);
    sp_device *third = start(0);
    assert_string_equal(sp_device_describe(first).name, "wasm");
    assert_int_equal(sp_device_describe(first).threads, 2);
    assert_int_equal(sp_device_describe(second).threads, 3);
    assert_int_equal(sp_device_describe(third).threads, 1);
    sp_device_destroy(first);
    sp_device_destroy(second);
    sp_device_destroy(third);
    sp_device *alone = start(0);
    assert_int_equal(sp_device_describe(alone).threads, TEAM_SIZE);
    sp_device_destroy(alone);
}

// No member returns until all have come, so this ends only if they run at once.
static void meet(void *context, int member)
{
    atomic_int *present = context;
    atomic_fetch_or(present, 1 << member);
    while (atomic_load(present) != (1 << TEAM_SIZE) - 1) {
    }
}

static void test_workers_run_although_the_program_never_yields(void **state)
{
    (void)state;
    atomic_int present = 0;
    sp_team *team = sp_team_create(TEAM_SIZE);
    assert_ok(team);
    sp_team_run(team, meet, &present);
    sp_team_destroy(team);
    assert_int_equal(present, 15);
}

static void test_a_team_larger_than_the_workers_is_refused(void **state)
{
    (void)state;
    assert_null(sp_team_create(TEAM_SIZE + 1));
    assert_error_has("only 4 of 5 threads");
}

// As the CPU back end stores them, each has a little over 2^32 bytes or texels, which a 32-bit size
// would take for a few million.
static void test_textures_beyond_the_address_space_are_refused(void **state)
{
    (void)state;
    sp_device *device = start(1);
    sp_texture_desc wide = {
        .format = SP_FORMAT_RG16F, .width = 16384, .height = 16384, .render_target = true};
    assert_int_equal(sp_texture_create(device, &wide).id, 0);
    assert_error_has("address space");
    sp_texture_desc deep = {.kind = SP_TEXTURE_2D_ARRAY,
                            .format = SP_FORMAT_R8,
                            .width = 2046,
                            .height = 1022,
                            .layers = 2048,
                            .render_target = true};
    assert_int_equal(sp_texture_create(device, &deep).id, 0);
    assert_error_has("the CPU back end's limit");
    sp_device_destroy(device);
}

static void test_running_out_of_memory_is_an_error(void **state)
{
    (void)state;
    assert_null(sp_image_create(&(sp_image){SP_FORMAT_RGBA32F, 16384, 8191}));
    assert_error_has("out of memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_devices_take_idle_workers_and_give_them_back),
        cmocka_unit_test(test_workers_run_although_the_program_never_yields),
        cmocka_unit_test(test_a_team_larger_than_the_workers_is_refused),
        cmocka_unit_test(test_textures_beyond_the_address_space_are_refused),
        cmocka_unit_test(test_running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
