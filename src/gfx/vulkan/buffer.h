// Buffers. Each has a home in device memory. A dynamic one's update goes to the dynamic ring, where
// draws read it; if a whole batch then passes without another, the contents are copied home.
#ifndef SP_GFX_VULKAN_BUFFER_H
#define SP_GFX_VULKAN_BUFFER_H

#include "gfx/vulkan/device.h"

struct sp_native_buffer {
    sp_vk_garbage garbage;
    sp_buffer_kind kind;
    VkIndexType index_type;
    VkDeviceSize size;
    sp_vk_storage home;
    // A storage buffer's is a second VkBuffer on the home's memory, which ends before the tail, so
    // that the driver's bounds on vertices and indices leave that out.
    sp_vk_span contents;
    sp_vk_history history;
    uint64_t updated_batch;
    bool destroyed;
    sp_native_buffer *next_streamed;
    sp_format format; // These two are a typed buffer's.
    VkBufferView texels;
    bool empty; // Shaders get a null descriptor.
};

sp_native_buffer *sp_vk_create_buffer(sp_native_device *native, const sp_buffer_desc *desc);
void *sp_vk_map_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t size);
void sp_vk_destroy_buffer(sp_native_device *native, sp_native_buffer *buffer);
bool sp_vk_write_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t offset,
                        const void *data, size_t size);
bool sp_vk_copy_buffer(sp_native_device *native, sp_native_buffer *to, size_t to_offset,
                       sp_native_buffer *from, size_t from_offset, size_t size);
bool sp_vk_clear_buffer(sp_native_device *native, sp_native_buffer *buffer, uint32_t word);
bool sp_vk_empty_buffer(sp_native_device *native, sp_native_buffer *buffer);

// Ends a batch's uploads: sends buffers home, and makes every copy visible to its commands.
void sp_vk_finish_buffer_uploads(sp_vk_device *device);

static inline uint32_t sp_vk_count_indices(const sp_native_buffer *buffer)
{
    return (uint32_t)(buffer->contents.size / (buffer->index_type == VK_INDEX_TYPE_UINT32 ? 4 : 2));
}

// Where in a storage buffer's home its count of streamed bytes is.
static inline VkDeviceSize sp_vk_streamed_offset(const sp_native_buffer *buffer)
{
    return sp_buffer_tail_offset(buffer->size) + offsetof(sp_buffer_tail, streamed);
}

#endif
