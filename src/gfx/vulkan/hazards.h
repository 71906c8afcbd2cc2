// Barriers between the calls that write a resource and the others that use it.
//
// A call notes each of its uses, and then settles them. Where one clashes with a use that no
// barrier has ordered yet, one barrier orders everything so far. Calls that share nothing overlap.
#ifndef SP_GFX_VULKAN_HAZARDS_H
#define SP_GFX_VULKAN_HAZARDS_H

#include "gfx/vulkan/memory.h"

// The moments at which a resource was last used.
typedef struct sp_vk_history {
    uint64_t read;
    uint64_t written;
} sp_vk_history;

typedef struct sp_vk_hazards {
    uint64_t now;         // The moment of the call that is being recorded.
    uint64_t ordered;     // The last moment before the last barrier.
    uint64_t batch_start; // The first moment of the current batch.
    bool found;
} sp_vk_hazards;

static inline void sp_vk_note_read(sp_vk_hazards *hazards, sp_vk_history *history)
{
    hazards->found |= history->written > hazards->ordered;
    history->read = hazards->now;
}

static inline void sp_vk_note_write(sp_vk_hazards *hazards, sp_vk_history *history)
{
    hazards->found |= history->written > hazards->ordered || history->read > hazards->ordered;
    history->written = hazards->now;
}

// If not, a copy to the resource can go among the batch's uploads.
static inline bool sp_vk_used_in_batch(const sp_vk_hazards *hazards, const sp_vk_history *history)
{
    return history->read >= hazards->batch_start || history->written >= hazards->batch_start;
}

// Records any barrier that the noted uses need, which suspends the pass. The batch must not be
// submitted between the notes and the call's own commands.
void sp_vk_settle(sp_vk_device *device);

// Makes all that follows wait for all that came before.
void sp_vk_full_barrier(sp_vk_device *device, VkCommandBuffer commands);

#endif
