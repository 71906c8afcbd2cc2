#include "gfx/vulkan/device.h"

#include <stdlib.h>

enum {
    FIRST_BLOCK_SIZE = 4 << 20,
    LARGEST_BLOCK_SIZE = 128 << 20,
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
};

// Images and buffers never share a block, so bufferImageGranularity does not matter.
typedef struct block_kind {
    uint32_t type;
    bool for_images;
    bool mapped;
} block_kind;

struct sp_vk_block {
    sp_vk_block *next;
    block_kind kind;
    VkDeviceMemory memory;
    VkDeviceSize size;
    unsigned char *bytes;
    sp_ranges ranges;
};

static const struct {
    VkMemoryPropertyFlags preferred;
    VkMemoryPropertyFlags required;
} properties_for[] = {
    [SP_VK_MEMORY_DEVICE] = {LOCAL, 0},
    [SP_VK_MEMORY_DYNAMIC] = {MAPPED | LOCAL, MAPPED},
    [SP_VK_MEMORY_STAGING] = {MAPPED, MAPPED},
    [SP_VK_MEMORY_READBACK] = {MAPPED | CACHED, MAPPED},
};

static bool same_kind(block_kind a, block_kind b)
{
    return a.type == b.type && a.for_images == b.for_images && a.mapped == b.mapped;
}

static void destroy_block(sp_vk_device *device, sp_vk_block *block)
{
    device->vk.vkFreeMemory(device->handle, block->memory, NULL);
    sp_ranges_free(&block->ranges);
    free(block);
}

static sp_vk_block *create_block(sp_vk_device *device, block_kind kind, VkDeviceSize size)
{
    VkDeviceSize heap =
        device->memory.memoryHeaps[device->memory.memoryTypes[kind.type].heapIndex].size;
    if (size > heap) {
        sp_vk_check(device, VK_ERROR_OUT_OF_DEVICE_MEMORY, "vkAllocateMemory");
        return NULL;
    }
    sp_vk_block *block = sp_alloc(1, sizeof *block);
    if (!block) {
        return NULL;
    }
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = size,
        .memoryTypeIndex = kind.type,
    };
    void *bytes = NULL;
    if (!sp_ranges_start(&block->ranges, size) ||
        !SP_VK_CREATE(device, vkAllocateMemory, &info, &block->memory) ||
        (kind.mapped && !SP_VK_CALL(device, vkMapMemory, block->memory, 0, size, 0, &bytes))) {
        destroy_block(device, block);
        return NULL;
    }
    block->kind = kind;
    block->size = size;
    block->bytes = bytes;
    block->next = device->blocks;
    device->blocks = block;
    return block;
}

// Each new block doubles what its kind holds, so small programs stay small and large ones make few
// allocations. When memory is short, one of the exact size may still fit.
static sp_vk_block *add_block(sp_vk_device *device, block_kind kind, VkDeviceSize needed)
{
    VkDeviceSize held = 0;
    for (const sp_vk_block *block = device->blocks; block; block = block->next) {
        held += same_kind(block->kind, kind) ? block->size : 0;
    }
    VkDeviceSize size = held < FIRST_BLOCK_SIZE     ? FIRST_BLOCK_SIZE
                        : held > LARGEST_BLOCK_SIZE ? LARGEST_BLOCK_SIZE
                                                    : held;
    sp_vk_block *block = needed <= size / 2 ? create_block(device, kind, size) : NULL;
    return block ? block : create_block(device, kind, needed);
}

static bool take_from(sp_vk_block *block, const VkMemoryRequirements *needs,
                      sp_vk_allocation *allocation)
{
    bool taken = sp_ranges_take(&block->ranges, needs->size, needs->alignment, &allocation->range);
    allocation->block = taken ? block : NULL;
    return taken;
}

static bool allocate_of_kind(sp_vk_device *device, block_kind kind,
                             const VkMemoryRequirements *needs, sp_vk_allocation *allocation)
{
    for (sp_vk_block *block = device->blocks; block; block = block->next) {
        if (same_kind(block->kind, kind) && sp_ranges_reserve(&block->ranges) &&
            take_from(block, needs, allocation)) {
            return true;
        }
    }
    sp_vk_block *block = add_block(device, kind, needs->size);
    return block && take_from(block, needs, allocation);
}

// Drivers list their memory types best first. When the preferred ones are full, slower ones serve.
static bool allocate(sp_vk_device *device, const VkMemoryRequirements *needs, sp_vk_memory_use use,
                     bool for_images, sp_vk_allocation *allocation)
{
    const VkMemoryPropertyFlags choices[] = {properties_for[use].preferred,
                                             properties_for[use].required};
    uint32_t untried = needs->memoryTypeBits;
    for (size_t choice = 0; choice < SP_COUNT_OF(choices); choice++) {
        for (uint32_t type = 0; type < device->memory.memoryTypeCount; type++) {
            VkMemoryPropertyFlags flags = device->memory.memoryTypes[type].propertyFlags;
            if (!(untried >> type & 1) || (flags & choices[choice]) != choices[choice] ||
                (flags & ~(LOCAL | MAPPED | CACHED))) {
                continue;
            }
            untried &= ~(1u << type);
            block_kind kind = {type, for_images, use != SP_VK_MEMORY_DEVICE};
            if (allocate_of_kind(device, kind, needs, allocation)) {
                return true;
            }
        }
    }
    // Vulkan promises a type with the required properties, so the last attempt has said why.
    return false;
}

bool sp_vk_allocate_image(sp_vk_device *device, VkImage image, sp_vk_allocation *allocation)
{
    VkMemoryRequirements needs;
    device->vk.vkGetImageMemoryRequirements(device->handle, image, &needs);
    return allocate(device, &needs, SP_VK_MEMORY_DEVICE, true, allocation) &&
           SP_VK_CALL(device, vkBindImageMemory, image, allocation->block->memory,
                      allocation->range.offset);
}

// One small empty block of a kind is kept, so that a resource made and destroyed each frame does
// not reach the driver.
static bool worth_keeping(const sp_vk_device *device, const sp_vk_block *empty)
{
    for (const sp_vk_block *block = device->blocks; block; block = block->next) {
        if (block != empty && same_kind(block->kind, empty->kind) && !block->ranges.taken_count) {
            return false;
        }
    }
    return empty->size <= FIRST_BLOCK_SIZE;
}

void sp_vk_free(sp_vk_device *device, sp_vk_allocation allocation)
{
    sp_vk_block *block = allocation.block;
    if (!block) {
        return;
    }
    sp_ranges_return(&block->ranges, allocation.range);
    if (block->ranges.taken_count || worth_keeping(device, block)) {
        return;
    }
    sp_vk_block **link = &device->blocks;
    while (*link != block) {
        link = &(*link)->next;
    }
    *link = block->next;
    destroy_block(device, block);
}

void sp_vk_free_blocks(sp_vk_device *device)
{
    while (device->blocks) {
        sp_vk_block *block = device->blocks;
        device->blocks = block->next;
        destroy_block(device, block);
    }
}

bool sp_vk_create_storage(sp_vk_device *device, VkDeviceSize size, VkBufferUsageFlags usage,
                          sp_vk_memory_use use, sp_vk_storage *storage)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    sp_vk_storage made = {0};
    if (!SP_VK_CREATE(device, vkCreateBuffer, &info, &made.handle)) {
        return false;
    }
    VkMemoryRequirements needs;
    device->vk.vkGetBufferMemoryRequirements(device->handle, made.handle, &needs);
    needs.alignment = sp_align_up(needs.alignment, SP_VK_BUFFER_ALIGNMENT);
    // Whole alignments leave no slivers between buffers for later searches to step over.
    needs.size = sp_align_up(needs.size, needs.alignment);
    if (!allocate(device, &needs, use, false, &made.allocation) ||
        !SP_VK_CALL(device, vkBindBufferMemory, made.handle, made.allocation.block->memory,
                    made.allocation.range.offset)) {
        sp_vk_destroy_storage(device, &made);
        return false;
    }
    if (made.allocation.block->bytes) {
        made.bytes = made.allocation.block->bytes + made.allocation.range.offset;
    }
    *storage = made;
    return true;
}

void sp_vk_destroy_storage(sp_vk_device *device, const sp_vk_storage *storage)
{
    device->vk.vkDestroyBuffer(device->handle, storage->handle, NULL);
    sp_vk_free(device, storage->allocation);
}

bool sp_vk_alias_storage(sp_vk_device *device, const sp_vk_storage *storage, VkDeviceSize size,
                         VkBufferUsageFlags usage, VkBuffer *alias)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    return SP_VK_CREATE(device, vkCreateBuffer, &info, alias) &&
           SP_VK_CALL(device, vkBindBufferMemory, *alias, storage->allocation.block->memory,
                      storage->allocation.range.offset);
}
