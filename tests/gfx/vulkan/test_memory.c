// What frames and resources ask of the driver.
#include "inside.h"

#include <string.h>

static struct VolkDeviceTable real;
static struct {
    int allocations;
    int live_allocations;
    int buffers;
    int pools;
    int submissions;
    int waits;
    int idle_waits;
} counts;

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                                               const VkAllocationCallbacks *heap,
                                               VkDeviceMemory *made)
{
    counts.allocations++;
    counts.live_allocations++;
    return real.vkAllocateMemory(device, info, heap, made);
}

static VKAPI_ATTR void VKAPI_CALL release(VkDevice device, VkDeviceMemory memory,
                                          const VkAllocationCallbacks *heap)
{
    counts.live_allocations--;
    real.vkFreeMemory(device, memory, heap);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                                                    const VkAllocationCallbacks *heap,
                                                    VkBuffer *made)
{
    counts.buffers++;
    return real.vkCreateBuffer(device, info, heap, made);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkDescriptorPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *heap,
                                                  VkDescriptorPool *made)
{
    counts.pools++;
    return real.vkCreateDescriptorPool(device, info, heap, made);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *parts, VkFence fence)
{
    counts.submissions++;
    return real.vkQueueSubmit(queue, count, parts, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_fences(VkDevice device, uint32_t count,
                                                      const VkFence *fences, VkBool32 all,
                                                      uint64_t timeout)
{
    counts.waits++;
    return real.vkWaitForFences(device, count, fences, all, timeout);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_queue(VkQueue queue)
{
    counts.idle_waits++;
    return real.vkQueueWaitIdle(queue);
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_for_device(VkDevice device)
{
    counts.idle_waits++;
    return real.vkDeviceWaitIdle(device);
}

static void start_counting(sp_device *device)
{
    struct VolkDeviceTable *table = &inside(device)->vk;
    real = *table;
    memset(&counts, 0, sizeof counts);
    table->vkAllocateMemory = allocate;
    table->vkFreeMemory = release;
    table->vkCreateBuffer = create_buffer;
    table->vkCreateDescriptorPool = create_pool;
    table->vkQueueSubmit = submit;
    table->vkWaitForFences = wait_for_fences;
    table->vkQueueWaitIdle = wait_for_queue;
    table->vkDeviceWaitIdle = wait_for_device;
}

static void present_frames(sp_device *device, int count)
{
    for (int i = 0; i < count; i++) {
        assert_ok(sp_device_present(device));
    }
}

static void a_steady_frame_creates_no_memory_and_leaves_the_last_in_flight(void **state)
{
    static vertex vertices[30000];
    sp_device *device = *state;
    sp_buffer stream = make_dynamic_buffer(device, SP_BUFFER_VERTEX, sizeof vertices);
    sp_buffer tint = make_dynamic_buffer(device, SP_BUFFER_CONSTANT, sizeof(sp_color));
    sp_texture video = make_solid_texture(device, RED);
    sp_pipeline tinted = make_pipeline(device, (sp_pipeline_desc){.pixel_shader = &suite_PSTinted});
    uint64_t seed = 1;
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 10) {
            start_counting(device);
        }
        begin_screen(device);
        sp_set_pipeline(device, tinted);
        sp_set_vertices(device, 0, stream, 0);
        sp_set_constants(device, SP_STAGE_PIXEL, suite_Tint_slot, tint);
        sp_buffer_update(device, stream, vertices, sizeof vertices);
        sp_texture_update(device, video, &(sp_image){.width = 1, .height = 1, .data = &frame},
                          NULL);
        for (int i = 0; i < 20; i++) {
            sp_color color = random_color(&seed);
            sp_buffer_update(device, tint, &color, sizeof color);
            sp_draw(device, &(sp_draw_desc){.count = 3});
        }
        assert_ok(sp_pass_end(device) && sp_device_present(device));
        // The batch being recorded, the one just sent, and before them the last one waited for.
        assert_int_equal(inside(device)->finished_batch + 2, inside(device)->batch_number);
    }
    assert_int_equal(counts.allocations + counts.buffers + counts.pools, 0);
    assert_int_equal(counts.idle_waits, 0);
    assert_int_equal(counts.submissions, 30);
    assert_int_equal(counts.waits, 30);
}

static void many_resources_share_a_few_allocations_which_are_given_back(void **state)
{
    enum {
        COUNT = 500
    };
    sp_device *device = *state;
    sp_buffer buffers[COUNT];
    sp_texture textures[COUNT];
    start_counting(device);
    for (int i = 0; i < COUNT; i++) {
        buffers[i] = make_dynamic_buffer(device, SP_BUFFER_VERTEX, 100 + 200 * (size_t)i);
        textures[i] = make_texture(device, (sp_texture_desc){.width = 100, .height = 100});
    }
    assert_in_range(counts.allocations, 4, 10);
    for (int i = 0; i < COUNT; i++) {
        sp_buffer_destroy(device, buffers[i]);
        sp_texture_destroy(device, textures[i]);
    }
    present_frames(device, SP_VK_BATCHES);
    assert_in_range(counts.live_allocations, 0, 2);
}

static void staging_memory_is_bounded_and_given_back_after_loading(void **state)
{
    static uint8_t texels[1024 * 1024 * 4];
    sp_device *device = *state;
    sp_image image = {.width = 1024, .height = 1024, .data = texels};
    sp_texture texture = make_texture(device, (sp_texture_desc){.width = 1024, .height = 1024});
    start_counting(device);
    for (int i = 0; i < 80; i++) {
        assert_ok(sp_texture_update(device, texture, &image, NULL));
    }
    assert_in_range(counts.buffers, 1, 2 * 17);
    present_frames(device, 12);
    assert_int_equal(inside(device)->staging.count, 0);
    assert_in_range(counts.live_allocations, 0, 1);
}

static void mark(bool *used, sp_range range, bool taken)
{
    for (uint64_t i = range.offset; i < range.offset + range.size; i++) {
        assert_int_not_equal(used[i], taken);
        used[i] = taken;
    }
}

static void ranges_are_aligned_never_overlap_and_merge_when_returned(void **state)
{
    enum {
        SIZE = 4096,
        SLOTS = 64
    };
    (void)state;
    bool used[SIZE] = {0};
    sp_range held[SLOTS] = {0};
    sp_ranges ranges;
    assert_ok(sp_ranges_start(&ranges, SIZE));
    uint64_t seed = 3;
    for (int step = 0; step < 20000 + SLOTS; step++) {
        bool emptying = step >= 20000;
        sp_range *range = &held[emptying ? step % SLOTS : (int)(test_random(&seed) % SLOTS)];
        uint64_t alignment = 1u << test_random(&seed) % 8;
        uint64_t size = 1 + test_random(&seed) % 200;
        if (range->size) {
            mark(used, *range, false);
            sp_ranges_return(&ranges, *range);
            range->size = 0;
        } else if (!emptying && sp_ranges_reserve(&ranges) &&
                   sp_ranges_take(&ranges, size, alignment, range)) {
            assert_true(range->offset % alignment == 0 && range->offset + size <= SIZE);
            mark(used, *range, true);
        }
    }
    assert_true(sp_ranges_take(&ranges, SIZE, SIZE, &held[0]));
    assert_false(sp_ranges_take(&ranges, 1, 1, &held[1]));
    sp_ranges_free(&ranges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_steady_frame_creates_no_memory_and_leaves_the_last_in_flight),
        device_test(many_resources_share_a_few_allocations_which_are_given_back),
        device_test(staging_memory_is_bounded_and_given_back_after_loading),
        cmocka_unit_test(ranges_are_aligned_never_overlap_and_merge_when_returned),
    };
    return run_device_tests(tests);
}
