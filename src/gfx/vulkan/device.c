// The device's life, and the back end's table.
#include "gfx/vulkan/device.h"

#include "gfx/vulkan/buffer.h"
#include "gfx/vulkan/pipeline.h"
#include "gfx/vulkan/readback.h"
#include "gfx/vulkan/sampler.h"
#include "gfx/vulkan/texture.h"

#include <stdlib.h>

static const struct {
    VkResult result;
    const char *meaning;
} failures[] = {
    {VK_ERROR_OUT_OF_HOST_MEMORY, "out of memory"},
    {VK_ERROR_OUT_OF_DEVICE_MEMORY, "out of memory on the device"},
    {VK_ERROR_DEVICE_LOST, "the device is lost"},
    {VK_ERROR_INITIALIZATION_FAILED, "the driver cannot start"},
    {VK_ERROR_MEMORY_MAP_FAILED, "out of address space"},
    {VK_ERROR_EXTENSION_NOT_PRESENT, "the driver lacks an extension"},
    {VK_ERROR_INCOMPATIBLE_DRIVER, "no Vulkan driver is installed"},
    {VK_ERROR_TOO_MANY_OBJECTS, "the driver has too many objects"},
    {VK_ERROR_SURFACE_LOST_KHR, "the window is gone"},
    {VK_ERROR_NATIVE_WINDOW_IN_USE_KHR, "the window is already in use"},
};

bool sp_vk_check(sp_vk_device *device, VkResult result, const char *call)
{
    if (result >= VK_SUCCESS) {
        return true;
    }
    device->base.lost |= result == VK_ERROR_DEVICE_LOST ||
                         (result == VK_ERROR_SURFACE_LOST_KHR && device->base.replaceable);
    for (size_t i = 0; i < SP_COUNT_OF(failures); i++) {
        if (failures[i].result == result) {
            return sp_fail("%s (%s)", failures[i].meaning, call);
        }
    }
    return sp_fail("%s failed with VkResult %d", call, (int)result);
}

static void destroy(sp_native_device *native)
{
    sp_vk_device *device = sp_vk_device_of(native);
    if (device->handle) {
        device->vk.vkDeviceWaitIdle(device->handle);
        sp_vk_destroy_chores(device);
        sp_vk_destroy_batches(device);
        sp_vk_destroy_swap_chain(device);
        sp_vk_destroy_render_passes(device);
        sp_vk_ring_destroy(device, &device->dynamic);
        sp_vk_ring_destroy(device, &device->staging);
        sp_vk_free_blocks(device);
        device->vk.vkDestroyDevice(device->handle, NULL);
    }
    sp_vk_destroy_instance(device);
    free(device);
}

static sp_native_device *create(const sp_device_desc *desc, bool hardware_only)
{
    sp_vk_device *device = sp_alloc(1, sizeof *device);
    if (!device) {
        return NULL;
    }
    device->logger = desc->logger;
    device->swap_chain.vsync = !desc->no_vsync;
    device->staging =
        (sp_vk_ring){.use = SP_VK_MEMORY_STAGING, .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT};
    device->dynamic = (sp_vk_ring){
        .use = SP_VK_MEMORY_DYNAMIC,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        .extra_batches = 1,
    };
    if (!sp_vk_create_instance(device, desc) ||
        !sp_vk_choose_adapter(device, desc, hardware_only) || !sp_vk_choose_formats(device) ||
        !sp_vk_start_batches(device)) {
        destroy(&device->base);
        return NULL;
    }
    return &device->base;
}

static sp_format_support format_support(const sp_native_device *native, sp_format format)
{
    return ((const sp_vk_device *)native)->formats[format].support;
}

const sp_backend_table sp_vulkan_backend = {
    .list_adapters = sp_vk_list_adapters,
    .create = create,
    .destroy = destroy,
    .format_support = format_support,
    .create_buffer = sp_vk_create_buffer,
    .map_buffer = sp_vk_map_buffer,
    .destroy_buffer = sp_vk_destroy_buffer,
    .write_buffer = sp_vk_write_buffer,
    .copy_buffer = sp_vk_copy_buffer,
    .clear_buffer = sp_vk_clear_buffer,
    .create_texture = sp_vk_create_texture,
    .update_texture = sp_vk_update_texture,
    .read_texture = sp_vk_read_texture,
    .create_view = sp_vk_create_view,
    .destroy_texture = sp_vk_destroy_texture,
    .copy_texture = sp_vk_copy_texture,
    .clear_texture = sp_vk_clear_texture,
    .generate_mips = sp_vk_generate_mips,
    .empty_buffer = sp_vk_empty_buffer,
    .empty_texture = sp_vk_empty_texture,
    .begin_read = sp_vk_begin_read,
    .finish_read = sp_vk_finish_read,
    .destroy_readback = sp_vk_destroy_readback,
    .create_query = sp_vk_create_query,
    .begin_query = sp_vk_begin_query,
    .end_query = sp_vk_end_query,
    .finish_query = sp_vk_finish_query,
    .destroy_query = sp_vk_destroy_query,
    .create_sampler = sp_vk_create_sampler,
    .destroy_sampler = sp_vk_destroy_sampler,
    .create_pipeline = sp_vk_create_pipeline,
    .destroy_pipeline = sp_vk_destroy_pipeline,
    .begin_pass = sp_vk_begin_pass,
    .draw = sp_vk_draw,
    .end_pass = sp_vk_end_pass,
    .dispatch = sp_vk_dispatch,
    .present = sp_vk_present,
};
