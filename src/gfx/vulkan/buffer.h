// Buffers. Each has a home in device memory. An update goes to the dynamic ring, where draws read
// it; if a whole batch then passes without another, the contents are copied home.
#ifndef SP_GFX_VULKAN_BUFFER_H
#define SP_GFX_VULKAN_BUFFER_H

#include "gfx/vulkan/device.h"

struct sp_native_buffer {
    sp_vk_garbage garbage;
    sp_buffer_kind kind;
    VkDeviceSize size;
    sp_vk_storage home;
    sp_vk_span contents;
    uint64_t updated_batch;
    bool destroyed;
    sp_native_buffer *next_streamed;
};

sp_native_buffer *sp_vk_create_buffer(sp_native_device *native, const sp_buffer_desc *desc);
void *sp_vk_map_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t size);
void sp_vk_destroy_buffer(sp_native_device *native, sp_native_buffer *buffer);

// Ends a batch's uploads: sends buffers home, and makes every copy visible to draws.
void sp_vk_finish_buffer_uploads(sp_vk_device *device);

#endif
