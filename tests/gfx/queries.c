// The order of the calls of queries, readbacks and the pixel trace.
#include "gfx/suite.h"

#include <southpaw/trace.h>

static void an_occlusion_query_begins_and_ends_in_one_pass(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_query first = sp_query_create(device, SP_QUERY_OCCLUSION);
    sp_query second = sp_query_create(device, SP_QUERY_OCCLUSION);
    uint64_t result;
    assert_refused("query: kind is 2", sp_query_create(device, (sp_query_kind)2).id);
    assert_refused("no pass is open", sp_query_begin(device, first));
    assert_refused("has not ended", sp_query_result(device, first, &result));
    assert_ok(sp_pass_begin(device, NULL) && sp_query_begin(device, first));
    assert_refused("already open", sp_query_begin(device, second));
    assert_refused("is not open", sp_query_end(device, second));
    assert_refused("has not ended", sp_query_result(device, first, &result));
    assert_ok(sp_pass_end(device));
    assert_refused("is not open", sp_query_end(device, first));
    assert_refused("result is NULL", sp_query_result(device, first, NULL));
    assert_ok(sp_query_result(device, first, &result));
    assert_ok(sp_pass_begin(device, NULL) && sp_query_begin(device, first));
    assert_refused("has not ended", sp_query_result(device, first, &result));
}

static void a_timestamp_only_ends(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    sp_query query = sp_query_create(device, SP_QUERY_TIMESTAMP);
    assert_ok(sp_pass_begin(device, NULL));
    assert_refused("a timestamp has no beginning", sp_query_begin(device, query));
    assert_ok(sp_query_end(device, query) && sp_query_end(device, query));
}

static void waiting_for_what_can_never_come_ends_with_an_error(void **state)
{
    fixture *test = *state;
    sp_device *device = test->device;
    sp_query query = sp_query_create(device, SP_QUERY_TIMESTAMP);
    sp_readback readback = sp_buffer_read_later(device, test->quad.vertices, 0, 4);
    assert_true(sp_query_ready(device, query));
    assert_error_has("sp_query_ready: the query has not ended");
    assert_refused("is of a buffer, not of a texture", sp_readback_image(device, readback));
    sp_query_destroy(device, query);
    sp_readback_destroy(device, readback);
    sp_query_destroy(device, (sp_query){0});
    sp_readback_destroy(device, (sp_readback){0});
    assert_int_equal(test->errors_logged, 2);
    assert_true(sp_query_ready(device, query));
    assert_error_has("the query handle is stale");
    assert_true(sp_readback_ready(device, readback));
    assert_error_has("the readback handle is stale");
    assert_refused("stale", sp_readback_data(device, readback));
    assert_true(sp_query_ready(NULL, query) && sp_readback_ready(NULL, readback));
}

static void one_trace_is_taken_at_a_time(void **state)
{
    sp_device *device = ((fixture *)*state)->device;
    assert_refused("no trace has begun", sp_trace_end(device));
    assert_refused("x is -1", sp_trace_begin(device, -1, 0));
    assert_refused("y is 16384", sp_trace_begin(device, 0, 16384));
    assert_refused("the device is NULL", sp_trace_begin(NULL, 0, 0));
    assert_ok(sp_trace_begin(device, 0, 0));
    assert_refused("already begun", sp_trace_begin(device, 1, 1));
    assert_ok(sp_trace_end(device));
    assert_refused("no trace has begun", sp_trace_end(device));
}

int run_query_tests(void)
{
    const struct CMUnitTest queries[] = {
        fixture_test(an_occlusion_query_begins_and_ends_in_one_pass),
        fixture_test(a_timestamp_only_ends),
        fixture_test(waiting_for_what_can_never_come_ends_with_an_error),
        fixture_test(one_trace_is_taken_at_a_time),
    };
    return cmocka_run_group_tests(queries, NULL, NULL);
}
