#include "gfx/suite.h"

static const sp_buffer_desc small = {.size = 16, .dynamic = true};

static void a_bad_buffer_descriptor_is_refused_by_field(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    static const struct {
        sp_buffer_desc desc;
        const char *error;
    } cases[] = {
        {{.dynamic = true, .name = "100%s"}, "buffer \"100%s\": size is 0"},
        {{.size = (1 << 30) + 1, .dynamic = true}, "from 1 to 1073741824"},
        {{.size = SIZE_MAX, .dynamic = true}, "from 1 to 1073741824"},
        {{SP_BUFFER_CONSTANT, 65537, .dynamic = true}, "from 1 to 65536"},
        {{.size = 16}, "data is NULL"},
        {{(sp_buffer_kind)5, 16, .dynamic = true}, "kind is 5"},
        {{.size = 16, .dynamic = true, .stride = 4}, "only for SP_BUFFER_STORAGE"},
        {{SP_BUFFER_STORAGE, 6}, "size 6 is no multiple of 4"},
        {{SP_BUFFER_STORAGE, 12, .stride = 6}, "stride 6 is neither 2 nor a multiple of 4"},
        {{SP_BUFFER_STORAGE, 2052, .stride = 2052}, "stride is 2052"},
        {{SP_BUFFER_STORAGE, 16, .stride = 12}, "no multiple of its stride, 12"},
        {{SP_BUFFER_STORAGE, 16, .format = SP_FORMAT_R32F}, "format is set, but typed is not"},
        {{SP_BUFFER_STORAGE, 16, .typed = true, .format = (sp_format)99}, "format 99"},
        {{SP_BUFFER_STORAGE, 16, .typed = true, .format = SP_FORMAT_BC1}, "BC1 cannot be a typed"},
        {{SP_BUFFER_STORAGE, 20, .typed = true, .format = SP_FORMAT_RG32F},
         "of the 8 bytes of format"},
        {{SP_BUFFER_STORAGE, 1 << 28, .typed = true, .format = SP_FORMAT_R8},
         "its elements is 268435456"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_refused(cases[i].error, sp_buffer_create(device, &cases[i].desc).id);
    }
    assert_refused("the descriptor is NULL", sp_buffer_create(device, NULL).id);
    sp_buffer_desc largest = {SP_BUFFER_CONSTANT, 65536, .dynamic = true};
    assert_ok(sp_buffer_create(device, &largest).id);
}

static void an_update_must_fit_a_dynamic_buffer(void **state)
{
    fixture *test = *state;
    static const char data[33] = {0};
    assert_refused("buffer \"corners\": it is not dynamic",
                   sp_buffer_update(test->device, test->quad.vertices, data, 4));
    assert_refused("size is 33, but it holds 32",
                   sp_buffer_update(test->device, test->quad.constants, data, 33));
    assert_refused("data is NULL", sp_buffer_update(test->device, test->quad.constants, NULL, 4));
    assert_ok(sp_buffer_update(test->device, test->quad.constants, NULL, 0));
}

static void count_call(void *user, void *bytes)
{
    *(int *)bytes = ++*(int *)user;
}

static void a_fill_is_called_once_unless_it_is_refused_or_empty(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_buffer buffer = sp_buffer_create(device, &small);
    int calls = 0;
    assert_refused("not dynamic",
                   sp_buffer_fill(device, test->quad.vertices, 4, count_call, &calls));
    assert_refused("it holds 16", sp_buffer_fill(device, buffer, 17, count_call, &calls));
    assert_refused("handle is zero", sp_buffer_fill(device, (sp_buffer){0}, 4, count_call, &calls));
    assert_refused("fill is NULL", sp_buffer_fill(device, buffer, 4, NULL, &calls));
    assert_ok(sp_buffer_fill(device, buffer, 0, count_call, &calls));
    assert_int_equal(calls, 0);
    assert_ok(sp_buffer_fill(device, buffer, 4, count_call, &calls));
    assert_int_equal(calls, 1);
    assert_int_equal(sp_device_stats(device).bytes_uploaded, 4);
}

static void a_handle_stays_stale_when_its_slot_is_used_again(void **state)
{
    fixture *test = *state;
    sp_buffer old = sp_buffer_create(test->device, &small);
    sp_buffer_destroy(test->device, old);
    sp_buffer fresh = sp_buffer_create(test->device, &small);
    assert_refused("stale", sp_buffer_update(test->device, old, "data", 4));
    sp_buffer_destroy(test->device, old);
    assert_int_equal(test->errors_logged, 2);
    assert_ok(sp_buffer_update(test->device, fresh, "data", 4));
}

static void a_zero_or_invented_handle_names_nothing(void **state)
{
    fixture *test = *state;
    quad_destroy(test->device, &(test_quad){0});
    sp_sampler_destroy(test->device, (sp_sampler){0});
    assert_int_equal(test->errors_logged, 0);
    assert_refused("handle is zero", sp_buffer_update(test->device, (sp_buffer){0}, "data", 4));
    const uint64_t invented[] = {1, UINT64_MAX, test->quad.texture.id};
    for (size_t i = 0; i < SP_COUNT_OF(invented); i++) {
        assert_refused("stale", sp_buffer_update(test->device, (sp_buffer){invented[i]}, "x", 1));
    }
}

static void constants_that_have_not_changed_are_not_uploaded(void **state)
{
    fixture *test = *state;
    quad_constants constants = {.tint = {1, 1, 1, 1}};
    assert_ok(sp_buffer_update(test->device, test->quad.constants, &constants, sizeof constants));
    assert_int_equal(sp_device_stats(test->device).bytes_uploaded, 0);
    constants.glow.a = 1;
    for (int i = 0; i < 3; i++) {
        assert_ok(
            sp_buffer_update(test->device, test->quad.constants, &constants, sizeof constants));
    }
    assert_int_equal(sp_device_stats(test->device).bytes_uploaded, sizeof constants);
}

static void thousands_of_buffers_can_live_at_once(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_buffer first = sp_buffer_create(device, &small);
    for (int i = 0; i < 5000; i++) {
        assert_ok(sp_buffer_create(device, &small).id);
    }
    assert_ok(sp_buffer_update(device, first, "data", 4));
}

static void a_long_name_is_cut_at_a_whole_character(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    char name[81] = "";
    for (size_t i = 0; i + 1 < sizeof name; i += 2) {
        name[i] = '\xc3';
        name[i + 1] = '\xa9';
    }
    sp_buffer buffer = sp_buffer_create(device, &(sp_buffer_desc){.size = 4, "data", .name = name});
    assert_refused("\xc3\xa9\": it is not dynamic", sp_buffer_update(device, buffer, "data", 4));
}

int run_buffer_tests(void)
{
    const struct CMUnitTest buffers[] = {
        fixture_test(a_bad_buffer_descriptor_is_refused_by_field),
        fixture_test(an_update_must_fit_a_dynamic_buffer),
        fixture_test(a_fill_is_called_once_unless_it_is_refused_or_empty),
        fixture_test(a_handle_stays_stale_when_its_slot_is_used_again),
        fixture_test(a_zero_or_invented_handle_names_nothing),
        fixture_test(constants_that_have_not_changed_are_not_uploaded),
        fixture_test(thousands_of_buffers_can_live_at_once),
        fixture_test(a_long_name_is_cut_at_a_whole_character),
    };
    return cmocka_run_group_tests(buffers, NULL, NULL);
}
