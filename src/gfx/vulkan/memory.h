// Device memory, taken from the driver in large blocks and shared out among resources.
#ifndef SP_GFX_VULKAN_MEMORY_H
#define SP_GFX_VULKAN_MEMORY_H

#include "gfx/vulkan/loader.h"
#include "gfx/vulkan/ranges.h"

typedef struct sp_vk_device sp_vk_device;
typedef struct sp_vk_block sp_vk_block;

// Of every buffer's memory, and of what is placed within one.
enum {
    SP_VK_BUFFER_ALIGNMENT = 16
};

typedef enum sp_vk_memory_use {
    SP_VK_MEMORY_DEVICE,   // Only the GPU touches it.
    SP_VK_MEMORY_DYNAMIC,  // The CPU writes it, and draws read it.
    SP_VK_MEMORY_STAGING,  // The CPU writes it, and it is copied once.
    SP_VK_MEMORY_READBACK, // The CPU reads it.
} sp_vk_memory_use;

typedef struct sp_vk_allocation {
    sp_vk_block *block; // NULL for none.
    sp_range range;
} sp_vk_allocation;

// A VkBuffer with its memory.
typedef struct sp_vk_storage {
    VkBuffer handle;
    sp_vk_allocation allocation;
    unsigned char *bytes; // Mapped and coherent, unless the use is SP_VK_MEMORY_DEVICE.
} sp_vk_storage;

// Allocates and binds an image's memory. On failure the allocation must still be freed.
bool sp_vk_allocate_image(sp_vk_device *device, VkImage image, sp_vk_allocation *allocation);
void sp_vk_free(sp_vk_device *device, sp_vk_allocation allocation);

// Frees the blocks that were kept for reuse.
void sp_vk_free_blocks(sp_vk_device *device);

bool sp_vk_create_storage(sp_vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage,
                          sp_vk_memory_use use, sp_vk_storage *storage);
void sp_vk_destroy_storage(sp_vk_device *device, const sp_vk_storage *storage);

// Makes a second VkBuffer, of the same usage, on the first `size` bytes. Even on failure the caller
// destroys it.
bool sp_vk_alias_storage(sp_vk_device *device, const sp_vk_storage *storage, VkDeviceSize size,
                         VkBufferUsageFlags usage, VkBuffer *alias);

#endif
