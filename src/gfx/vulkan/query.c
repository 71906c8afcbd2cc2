#include "gfx/vulkan/device.h"

#include <stdlib.h>

enum {
    SLOTS_PER_BATCH = 4096,
    MOST_DISORDER = 1 << 24, // In ticks.
};

struct sp_native_query {
    sp_vk_garbage garbage;
    sp_query_kind kind;
    uint64_t round; // How often it has started afresh.
    uint64_t batch; // The last that holds a slot of this round, or 0.
    uint64_t result;
};

struct sp_vk_query_slot {
    sp_native_query *query;
    uint64_t round;
};

sp_native_query *sp_vk_create_query(sp_native_device *native, sp_query_kind kind)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (kind == SP_QUERY_OCCLUSION && !device->features.precise_occlusion) {
        sp_fail("this device lacks occlusionQueryPrecise, so it cannot count samples");
        return NULL;
    }
    sp_native_query *query = sp_vk_pace(device) ? sp_alloc(1, sizeof *query) : NULL;
    if (query) {
        query->kind = kind;
    }
    return query;
}

static void release(sp_vk_device *device, void *resource)
{
    (void)device;
    free(resource);
}

void sp_vk_destroy_query(sp_native_device *native, sp_native_query *query)
{
    sp_vk_release_later(sp_vk_device_of(native), &query->garbage, release, 0);
}

// --- Slots ---

static bool create_slots(sp_vk_device *device, sp_query_kind kind, sp_vk_query_slots *slots)
{
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = kind == SP_QUERY_OCCLUSION ? VK_QUERY_TYPE_OCCLUSION : VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = SLOTS_PER_BATCH,
    };
    slots->items = slots->items ? slots->items : sp_alloc(SLOTS_PER_BATCH, sizeof *slots->items);
    return slots->items && SP_VK_CREATE(device, vkCreateQueryPool, &info, &slots->pool);
}

// Returns the slots, of which the last is the query's; or NULL. Their cost has sp_vk_pace() submit
// the batch before they run out.
static const sp_vk_query_slots *take_slot(sp_vk_device *device, sp_native_query *query)
{
    sp_vk_batch *batch = device->batch;
    sp_vk_query_slots *slots = &batch->query_slots[query->kind];
    if (!slots->pool && !create_slots(device, query->kind, slots)) {
        return NULL;
    }
    device->vk.vkCmdResetQueryPool(batch->uploads, slots->pool, slots->count, 1);
    slots->items[slots->count++] = (struct sp_vk_query_slot){query, query->round};
    batch->cost += SP_VK_MAX_BATCH_COST / SLOTS_PER_BATCH;
    query->batch = batch->number;
    return slots;
}

// Counting from the first timestamp keeps a double exact, and lets a narrow clock wrap.
static uint64_t nanoseconds_at(sp_vk_device *device, uint64_t tick)
{
    sp_vk_queries *queries = &device->queries;
    // A GPU may write two close timestamps out of order, which must not look like a wrap.
    bool is_earlier = ((queries->last_tick - tick) & queries->tick_mask) < MOST_DISORDER;
    if (!queries->ticks || !is_earlier) {
        queries->ticks += queries->ticks ? (tick - queries->last_tick) & queries->tick_mask : 1;
        queries->last_tick = tick;
    }
    return (uint64_t)((double)queries->ticks * device->limits.timestampPeriod);
}

bool sp_vk_collect_queries(sp_vk_device *device, sp_vk_query_slots slots[SP_VK_QUERY_KINDS])
{
    for (int kind = 0; kind < SP_VK_QUERY_KINDS; kind++) {
        for (uint32_t i = 0; i < slots[kind].count; i++) {
            const struct sp_vk_query_slot *slot = &slots[kind].items[i];
            uint64_t value = 0;
            if (!SP_VK_CALL(device, vkGetQueryPoolResults, slots[kind].pool, i, 1, sizeof value,
                            &value, sizeof value,
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT)) {
                return false;
            }
            value = kind == SP_QUERY_TIMESTAMP ? nanoseconds_at(device, value) : value;
            slot->query->result += slot->round == slot->query->round ? value : 0;
        }
        slots[kind].count = 0;
    }
    return true;
}

void sp_vk_destroy_query_slots(sp_vk_device *device, sp_vk_query_slots slots[SP_VK_QUERY_KINDS])
{
    for (int kind = 0; kind < SP_VK_QUERY_KINDS; kind++) {
        device->vk.vkDestroyQueryPool(device->handle, slots[kind].pool, NULL);
        free(slots[kind].items);
    }
}

// --- Measuring ---

bool sp_vk_start_counting(sp_vk_device *device)
{
    sp_vk_queries *queries = &device->queries;
    if (!queries->open || queries->counting) {
        return true;
    }
    const sp_vk_query_slots *slots = take_slot(device, queries->open);
    if (slots) {
        device->vk.vkCmdBeginQuery(device->batch->commands, slots->pool, slots->count - 1,
                                   VK_QUERY_CONTROL_PRECISE_BIT);
    }
    queries->counting = slots != NULL;
    return queries->counting;
}

void sp_vk_stop_counting(sp_vk_device *device)
{
    const sp_vk_query_slots *slots = &device->batch->query_slots[SP_QUERY_OCCLUSION];
    if (device->queries.counting) {
        device->vk.vkCmdEndQuery(device->batch->commands, slots->pool, slots->count - 1);
        device->queries.counting = false;
    }
}

static void start_afresh(sp_native_query *query)
{
    query->round++;
    query->batch = 0;
    query->result = 0;
}

bool sp_vk_begin_query(sp_native_device *native, sp_native_query *query)
{
    start_afresh(query);
    sp_vk_device_of(native)->queries.open = query;
    return true;
}

static bool take_timestamp(sp_vk_device *device, sp_native_query *query)
{
    start_afresh(query);
    const sp_vk_query_slots *slots = sp_vk_pace(device) ? take_slot(device, query) : NULL;
    if (slots) {
        device->vk.vkCmdWriteTimestamp(device->batch->commands,
                                       VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slots->pool,
                                       slots->count - 1);
    }
    return slots != NULL;
}

bool sp_vk_end_query(sp_native_device *native, sp_native_query *query)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (query->kind == SP_QUERY_TIMESTAMP) {
        return take_timestamp(device, query);
    }
    sp_vk_stop_counting(device);
    device->queries.open = NULL;
    return true;
}

bool sp_vk_finish_query(sp_native_device *native, sp_native_query *query, bool wait,
                        uint64_t *result, bool *done)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_advance(device, query->batch, wait)) {
        return false;
    }
    *done = query->batch <= device->finished_batch;
    *result = query->result;
    return true;
}
