// Queries. A Vulkan query cannot outlast its render pass, so an occlusion query takes a slot for
// each stretch of its draws. The slots belong to the batch, and are added up once it has run.
#ifndef SP_GFX_VULKAN_QUERY_H
#define SP_GFX_VULKAN_QUERY_H

#include "gfx/backend.h"
#include "gfx/vulkan/memory.h"

enum {
    SP_VK_QUERY_KINDS = SP_QUERY_TIMESTAMP + 1
};

// A batch's slots of one kind.
typedef struct sp_vk_query_slots {
    VkQueryPool pool; // Null until it is needed.
    struct sp_vk_query_slot *items;
    uint32_t count;
} sp_vk_query_slots;

typedef struct sp_vk_queries {
    sp_native_query *open;
    bool counting; // The last slot has begun and not ended.
    uint64_t tick_mask;
    uint64_t last_tick;
    uint64_t ticks; // From 1 at the first timestamp.
} sp_vk_queries;

sp_native_query *sp_vk_create_query(sp_native_device *native, sp_query_kind kind);
bool sp_vk_begin_query(sp_native_device *native, sp_native_query *query);
bool sp_vk_end_query(sp_native_device *native, sp_native_query *query);
bool sp_vk_finish_query(sp_native_device *native, sp_native_query *query, bool wait,
                        uint64_t *result, bool *done);
void sp_vk_destroy_query(sp_native_device *native, sp_native_query *query);

// These come inside a render pass: before each draw, and before its end.
bool sp_vk_start_counting(sp_vk_device *device);
void sp_vk_stop_counting(sp_vk_device *device);

// Hands the results of a batch that has run to their queries, and empties its slots.
bool sp_vk_collect_queries(sp_vk_device *device, sp_vk_query_slots slots[SP_VK_QUERY_KINDS]);

void sp_vk_destroy_query_slots(sp_vk_device *device, sp_vk_query_slots slots[SP_VK_QUERY_KINDS]);

#endif
