// Where the back end puts barriers, and when it waits.
#include "inside.h"

#include "ordering.hlsl.h"

static struct VolkDeviceTable real;
static int barriers;
static int render_passes;
static int waits;
static bool seems_busy;

static VKAPI_ATTR void VKAPI_CALL
count_barrier(VkCommandBuffer commands, VkPipelineStageFlags before, VkPipelineStageFlags after,
              VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memories,
              uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
              const VkImageMemoryBarrier *images)
{
    barriers++;
    real.vkCmdPipelineBarrier(commands, before, after, flags, memory_count, memories, buffer_count,
                              buffers, image_count, images);
}

static VKAPI_ATTR void VKAPI_CALL count_render_pass(VkCommandBuffer commands,
                                                    const VkRenderPassBeginInfo *info,
                                                    VkSubpassContents contents)
{
    render_passes++;
    real.vkCmdBeginRenderPass(commands, info, contents);
}

static VKAPI_ATTR VkResult VKAPI_CALL count_wait(VkDevice device, uint32_t count,
                                                 const VkFence *fences, VkBool32 all,
                                                 uint64_t timeout)
{
    waits++;
    return real.vkWaitForFences(device, count, fences, all, timeout);
}

static VKAPI_ATTR VkResult VKAPI_CALL get_status(VkDevice device, VkFence fence)
{
    return seems_busy ? VK_NOT_READY : real.vkGetFenceStatus(device, fence);
}

static void start_counting(sp_device *device)
{
    struct VolkDeviceTable *table = &inside(device)->vk;
    real = *table;
    barriers = render_passes = waits = 0;
    seems_busy = false;
    table->vkCmdPipelineBarrier = count_barrier;
    table->vkCmdBeginRenderPass = count_render_pass;
    table->vkWaitForFences = count_wait;
    table->vkGetFenceStatus = get_status;
}

static void add(sp_device *device, sp_buffer to, sp_buffer from)
{
    assert_ok(sp_set_writable_buffer(device, 0, to) &&
              sp_set_buffer(device, SP_STAGE_COMPUTE, 0, from) && sp_dispatch(device, 1, 1, 1));
}

static uint32_t first_word(sp_device *device, sp_buffer buffer)
{
    return *(const uint32_t *)test_read_buffer(device, buffer, sizeof(uint32_t));
}

static void only_dispatches_that_depend_on_each_other_get_a_barrier(void **state)
{
    sp_device *device = *state;
    sp_buffer buffers[4];
    for (size_t i = 0; i < SP_COUNT_OF(buffers); i++) {
        buffers[i] = test_storage(device, &(uint32_t){10}, 4, 4);
    }
    sp_pipeline adding =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = &ordering_Add});
    assert_ok(sp_compute_begin(device, NULL) && sp_set_pipeline(device, adding));
    start_counting(device);
    add(device, buffers[1], buffers[0]);
    add(device, buffers[2], buffers[0]);
    assert_int_equal(barriers, 0);
    add(device, buffers[3], buffers[1]);
    assert_int_equal(barriers, 1);
    add(device, buffers[0], buffers[2]);
    assert_int_equal(barriers, 1);
    add(device, buffers[2], buffers[1]);
    assert_int_equal(barriers, 2);
    assert_ok(sp_pass_end(device));
    assert_int_equal(first_word(device, buffers[0]), 10 + 21 + 1);
    assert_int_equal(first_word(device, buffers[2]), 21 + 21 + 1);
}

static void a_write_splits_a_pass_only_if_the_frame_has_used_the_buffer(void **state)
{
    sp_device *device = *state;
    vertex vertices[6];
    sp_buffer buffer = test_storage(device, NULL, sizeof vertices, 0);
    start_counting(device);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_ALWAYS});
    assert_ok(sp_set_vertices(device, 0, buffer, 0));
    for (int i = 0; i < 2; i++) {
        box_vertices(device, (box){.color = i ? GREEN : RED}, vertices);
        assert_ok(sp_buffer_write(device, buffer, 0, vertices, sizeof vertices) &&
                  sp_draw(device, &(sp_draw_desc){.count = 6}));
        assert_int_equal(render_passes, 1 + i);
    }
    assert_filled(end_screen(device), GREEN);
}

static void asking_whether_a_readback_is_ready_never_waits(void **state)
{
    sp_device *device = *state;
    sp_buffer buffer = test_storage(device, &(uint32_t){7}, 4, 4);
    assert_ok(sp_device_present(device));
    start_counting(device);
    seems_busy = true;
    sp_readback readback = sp_buffer_read_later(device, buffer, 0, 4);
    for (int i = 0; i < 3; i++) {
        assert_false(sp_readback_ready(device, readback));
    }
    assert_int_equal(waits, 0);
    seems_busy = false;
    while (!sp_readback_ready(device, readback)) {
    }
    assert_int_equal(*(const uint32_t *)sp_readback_data(device, readback), 7);
}

static void an_occlusion_query_counts_across_splits_and_submissions(void **state)
{
    sp_device *device = *state;
    sp_query query = sp_query_create(device, SP_QUERY_OCCLUSION);
    start_counting(device);
    begin_screen(device);
    use_pipeline(device, (sp_pipeline_desc){.depth.compare = SP_COMPARE_ALWAYS});
    assert_ok(sp_query_begin(device, query));
    for (int i = 0; i < 3; i++) {
        draw_box(device, (box){.color = RED});
        assert_ok(sp_vk_advance(inside(device), inside(device)->batch_number, true));
    }
    uint64_t samples = 0;
    assert_ok(sp_pass_end(device) && sp_query_result(device, query, &samples));
    assert_int_equal(render_passes, 3);
    assert_int_equal(samples, 3 * TEST_SCREEN_SIZE * TEST_SCREEN_SIZE);
}

static void a_frame_may_have_more_queries_than_a_batch_has_slots(void **state)
{
    sp_device *device = *state;
    test_need_features(device, SP_FEATURE_TIMESTAMPS);
    sp_query first = sp_query_create(device, SP_QUERY_TIMESTAMP);
    sp_query last = sp_query_create(device, SP_QUERY_TIMESTAMP);
    assert_ok(sp_query_end(device, first));
    for (int i = 0; i < 9000; i++) {
        assert_ok(sp_query_end(device, last));
    }
    uint64_t start = 0;
    uint64_t end = 0;
    assert_ok(sp_query_result(device, first, &start) && sp_query_result(device, last, &end));
    assert_true(start < end && end - start < UINT64_C(600000000000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(only_dispatches_that_depend_on_each_other_get_a_barrier),
        device_test(a_write_splits_a_pass_only_if_the_frame_has_used_the_buffer),
        device_test(asking_whether_a_readback_is_ready_never_waits),
        device_test(an_occlusion_query_counts_across_splits_and_submissions),
        device_test(a_frame_may_have_more_queries_than_a_batch_has_slots),
    };
    return run_device_tests(tests);
}
