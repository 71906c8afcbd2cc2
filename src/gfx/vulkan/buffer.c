#include "gfx/vulkan/buffer.h"

#include <stdlib.h>

enum {
    // Large buffers are uploaded in pieces, so that staging memory stays bounded.
    UPLOAD_PIECE = 16 << 20,
    COPY_COST = 256,
};

// --- Creation ---

static VkBufferUsageFlags usage_of(const sp_vk_device *device, const sp_buffer_desc *desc)
{
    static const VkBufferUsageFlags usages[] = {
        [SP_BUFFER_VERTEX] = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT,
        [SP_BUFFER_INDEX16] = VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
        [SP_BUFFER_INDEX32] = VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
        [SP_BUFFER_CONSTANT] = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        [SP_BUFFER_STORAGE] = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                              VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                              VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
    };
    VkBufferUsageFlags usage =
        usages[desc->kind] | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    if (desc->kind == SP_BUFFER_STORAGE && (device->base.features & SP_FEATURE_STREAM_OUTPUT)) {
        usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                 VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT;
    }
    if (desc->typed) {
        bool writable = device->formats[desc->format].support.writable;
        usage |= VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
                 (writable ? VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT : 0);
    }
    return usage;
}

static bool create_texels(sp_vk_device *device, sp_native_buffer *buffer)
{
    VkDeviceSize count = buffer->size / (size_t)sp_format_describe(buffer->format)->block_bytes;
    if (count > device->limits.maxTexelBufferElements) {
        return sp_fail("it has %zu elements, but this device's limit is %u", (size_t)count,
                       device->limits.maxTexelBufferElements);
    }
    VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = buffer->home.handle,
        .format = device->formats[buffer->format].format,
        .range = buffer->size,
    };
    return SP_VK_CREATE(device, vkCreateBufferView, &info, &buffer->texels);
}

static bool create_home(sp_vk_device *device, const sp_buffer_desc *desc, sp_native_buffer *buffer)
{
    bool is_storage = desc->kind == SP_BUFFER_STORAGE;
    VkBufferUsageFlags usage = usage_of(device, desc);
    // Zeros are written four at a time.
    VkDeviceSize size = is_storage   ? sp_buffer_tail_offset(desc->size) + sizeof(sp_buffer_tail)
                        : desc->data ? desc->size
                                     : sp_align_up(desc->size, 4);
    if (!sp_vk_create_storage(device, size, usage, SP_VK_MEMORY_DEVICE, &buffer->home)) {
        return false;
    }
    buffer->contents = (sp_vk_span){buffer->home.handle, 0, buffer->size};
    return !is_storage || (sp_vk_alias_storage(device, &buffer->home, desc->size, usage,
                                               &buffer->contents.buffer) &&
                           (!desc->typed || create_texels(device, buffer)));
}

// Gives the commands in which to overwrite a buffer. Ahead of the batch's own, it splits no pass.
static VkCommandBuffer prepare_write(sp_vk_device *device, sp_native_buffer *buffer, bool is_new)
{
    if (sp_vk_used_in_batch(&device->hazards, &buffer->history)) {
        sp_vk_suspend_pass(device);
        sp_vk_note_write(&device->hazards, &buffer->history);
        sp_vk_settle(device);
        return device->batch->commands;
    }
    if (!is_new) {
        sp_vk_full_barrier(device, device->batch->uploads);
    }
    device->batch->fills_buffers = true;
    return device->batch->uploads;
}

static bool upload(sp_vk_device *device, sp_native_buffer *buffer, size_t offset,
                   const unsigned char *data, size_t size, bool is_new)
{
    for (size_t done = 0; done < size; done += UPLOAD_PIECE) {
        size_t piece = size - done < UPLOAD_PIECE ? size - done : UPLOAD_PIECE;
        sp_vk_span staged;
        if (!sp_vk_pace(device) || !sp_vk_ring_write(device, &device->staging, data + done, piece,
                                                     SP_VK_BUFFER_ALIGNMENT, &staged)) {
            return false;
        }
        VkBufferCopy region = {staged.offset, offset + done, piece};
        device->vk.vkCmdCopyBuffer(prepare_write(device, buffer, is_new), staged.buffer,
                                   buffer->home.handle, 1, &region);
        device->batch->cost += COPY_COST;
    }
    return true;
}

sp_native_buffer *sp_vk_create_buffer(sp_native_device *native, const sp_buffer_desc *desc)
{
    sp_vk_device *device = sp_vk_device_of(native);
    sp_native_buffer *buffer = sp_vk_pace(device) ? sp_alloc(1, sizeof *buffer) : NULL;
    if (!buffer) {
        return NULL;
    }
    bool is_narrow = desc->kind == SP_BUFFER_INDEX16 || desc->stride == 2;
    buffer->kind = desc->kind;
    buffer->index_type = is_narrow ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32;
    buffer->size = desc->size;
    buffer->format = desc->format;
    if (!create_home(device, desc, buffer) ||
        (desc->data && !upload(device, buffer, 0, desc->data, desc->size, true))) {
        sp_vk_destroy_buffer(native, buffer);
        return NULL;
    }
    if (!desc->data) {
        device->vk.vkCmdFillBuffer(prepare_write(device, buffer, true), buffer->home.handle, 0,
                                   VK_WHOLE_SIZE, 0);
    }
    sp_vk_name(device, VK_OBJECT_TYPE_BUFFER, (uint64_t)buffer->home.handle, desc->name);
    return buffer;
}

bool sp_vk_empty_buffer(sp_native_device *native, sp_native_buffer *buffer)
{
    buffer->empty = sp_vk_device_of(native)->features.null_descriptors;
    return buffer->empty;
}

static void release(sp_vk_device *device, void *resource)
{
    sp_native_buffer *buffer = resource;
    if (buffer->kind == SP_BUFFER_STORAGE) {
        device->vk.vkDestroyBufferView(device->handle, buffer->texels, NULL);
        device->vk.vkDestroyBuffer(device->handle, buffer->contents.buffer, NULL);
    }
    sp_vk_destroy_storage(device, &buffer->home);
    free(buffer);
}

// It leaves the list of streamed buffers when this batch is submitted, before it is released.
void sp_vk_destroy_buffer(sp_native_device *native, sp_native_buffer *buffer)
{
    buffer->destroyed = true;
    sp_vk_release_later(sp_vk_device_of(native), &buffer->garbage, release, buffer->size);
}

// --- Transfers ---

bool sp_vk_write_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t offset,
                        const void *data, size_t size)
{
    return upload(sp_vk_device_of(native), buffer, offset, data, size, false);
}

bool sp_vk_copy_buffer(sp_native_device *native, sp_native_buffer *to, size_t to_offset,
                       sp_native_buffer *from, size_t from_offset, size_t size)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_note_read(&device->hazards, &from->history);
    sp_vk_note_write(&device->hazards, &to->history);
    sp_vk_settle(device);
    VkBufferCopy region = {from_offset, to_offset, size};
    device->vk.vkCmdCopyBuffer(device->batch->commands, from->home.handle, to->home.handle, 1,
                               &region);
    device->batch->cost += COPY_COST;
    return true;
}

bool sp_vk_clear_buffer(sp_native_device *native, sp_native_buffer *buffer, uint32_t word)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return false;
    }
    sp_vk_note_write(&device->hazards, &buffer->history);
    sp_vk_settle(device);
    device->vk.vkCmdFillBuffer(device->batch->commands, buffer->home.handle, 0, buffer->size, word);
    device->batch->cost += COPY_COST;
    return true;
}

// --- Dynamic buffers ---

void *sp_vk_map_buffer(sp_native_device *native, sp_native_buffer *buffer, size_t size)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (!sp_vk_pace(device)) {
        return NULL;
    }
    bool was_home = buffer->contents.buffer == buffer->home.handle;
    VkDeviceSize alignment =
        buffer->kind == SP_BUFFER_CONSTANT
            ? sp_align_up(device->limits.minUniformBufferOffsetAlignment, SP_VK_BUFFER_ALIGNMENT)
            : SP_VK_BUFFER_ALIGNMENT;
    void *bytes = sp_vk_ring_take(device, &device->dynamic, size, alignment, &buffer->contents);
    if (!bytes) {
        return NULL;
    }
    buffer->updated_batch = device->batch_number;
    if (was_home) {
        buffer->next_streamed = device->streamed;
        device->streamed = buffer;
    }
    return bytes;
}

// A buffer that goes home was in the ring throughout this batch, so none of the batch's draws
// reads the home that is overwritten ahead of them.
void sp_vk_finish_buffer_uploads(sp_vk_device *device)
{
    sp_vk_batch *batch = device->batch;
    bool earlier_use_is_over = false;
    for (sp_native_buffer **link = &device->streamed; *link;) {
        sp_native_buffer *buffer = *link;
        if (!buffer->destroyed && buffer->updated_batch == device->batch_number) {
            link = &buffer->next_streamed;
            continue;
        }
        *link = buffer->next_streamed;
        if (buffer->destroyed) {
            continue;
        }
        if (!earlier_use_is_over) {
            sp_vk_full_barrier(device, batch->uploads);
            earlier_use_is_over = true;
        }
        VkBufferCopy region = {buffer->contents.offset, 0, buffer->contents.size};
        device->vk.vkCmdCopyBuffer(batch->uploads, buffer->contents.buffer, buffer->home.handle, 1,
                                   &region);
        buffer->contents = (sp_vk_span){buffer->home.handle, 0, buffer->size};
    }
    if (batch->fills_buffers || earlier_use_is_over) {
        sp_vk_full_barrier(device, batch->uploads);
        batch->fills_buffers = false;
    }
}
