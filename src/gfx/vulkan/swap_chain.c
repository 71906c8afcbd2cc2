#include "gfx/vulkan/texture.h"

#include <stdlib.h>

enum {
    MAX_PRESENT_MODES = 16,
    // Some compositors hold every image while a window is hidden. The frame is then dropped.
    ACQUIRE_NANOSECONDS = 1000000000
};

void sp_vk_destroy_swap_chain(sp_vk_device *device)
{
    sp_vk_swap_chain *chain = &device->swap_chain;
    for (uint32_t i = 0; chain->drawn && i < chain->image_count; i++) {
        device->vk.vkDestroySemaphore(device->handle, chain->drawn[i], NULL);
    }
    if (chain->handle) {
        device->vk.vkDestroySwapchainKHR(device->handle, chain->handle, NULL);
    }
    free(chain->images);
    free(chain->drawn);
    *chain = (sp_vk_swap_chain){.surface = chain->surface, .vsync = chain->vsync};
}

// Vulkan promises this of the 8-bit formats, but not of the others.
static bool takes_blits(const sp_vk_device *device, VkFormat format)
{
    VkFormatProperties properties;
    device->instance_vk.vkGetPhysicalDeviceFormatProperties(device->adapter, format, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_BLIT_DST_BIT;
}

// The screen's bytes must reach the window as they are, so sRGB formats will not do.
static bool choose_format(sp_vk_device *device, VkFormat *chosen)
{
    static const VkFormat best_first[] = {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                          VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                          VK_FORMAT_A2B10G10R10_UNORM_PACK32};
    PFN_vkGetPhysicalDeviceSurfaceFormatsKHR list =
        device->instance_vk.vkGetPhysicalDeviceSurfaceFormatsKHR;
    uint32_t count = 0;
    list(device->adapter, device->swap_chain.surface, &count, NULL);
    VkSurfaceFormatKHR *formats = sp_alloc(count, sizeof *formats);
    if (!formats) {
        return false;
    }
    list(device->adapter, device->swap_chain.surface, &count, formats);
    *chosen = VK_FORMAT_UNDEFINED;
    for (size_t rank = 0; rank < SP_COUNT_OF(best_first) && !*chosen; rank++) {
        for (uint32_t i = 0; i < count; i++) {
            if (formats[i].format == best_first[rank] &&
                formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
                takes_blits(device, formats[i].format)) {
                *chosen = best_first[rank];
            }
        }
    }
    free(formats);
    return *chosen || sp_fail("the window has no 8- or 10-bit format");
}

static VkPresentModeKHR choose_present_mode(const sp_vk_device *device)
{
    VkPresentModeKHR modes[MAX_PRESENT_MODES];
    uint32_t count = SP_COUNT_OF(modes);
    VkPresentModeKHR chosen = VK_PRESENT_MODE_FIFO_KHR;
    if (device->swap_chain.vsync ||
        device->instance_vk.vkGetPhysicalDeviceSurfacePresentModesKHR(
            device->adapter, device->swap_chain.surface, &count, modes) < 0) {
        return chosen;
    }
    for (uint32_t i = 0; i < count && chosen != VK_PRESENT_MODE_IMMEDIATE_KHR; i++) {
        if (modes[i] == VK_PRESENT_MODE_IMMEDIATE_KHR || modes[i] == VK_PRESENT_MODE_MAILBOX_KHR) {
            chosen = modes[i];
        }
    }
    return chosen;
}

static uint32_t clamp(uint32_t value, uint32_t low, uint32_t high)
{
    return value < low ? low : value > high ? high : value;
}

// Where the window has no size of its own, as on Wayland, it takes the screen's.
static bool examine_surface(sp_vk_device *device, VkExtent2D screen, VkSurfaceCapabilitiesKHR *can)
{
    if (!sp_vk_check(device,
                     device->instance_vk.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(
                         device->adapter, device->swap_chain.surface, can),
                     "vkGetPhysicalDeviceSurfaceCapabilitiesKHR")) {
        return false;
    }
    if (can->currentExtent.width == UINT32_MAX) {
        can->currentExtent = (VkExtent2D){
            clamp(screen.width, can->minImageExtent.width, can->maxImageExtent.width),
            clamp(screen.height, can->minImageExtent.height, can->maxImageExtent.height)};
    }
    return (can->supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT) ||
           sp_fail("the window's images cannot be copied to");
}

static bool fetch_images(sp_vk_device *device)
{
    sp_vk_swap_chain *chain = &device->swap_chain;
    if (!SP_VK_CALL(device, vkGetSwapchainImagesKHR, chain->handle, &chain->image_count, NULL)) {
        return false;
    }
    chain->images = sp_alloc(chain->image_count, sizeof(VkImage));
    chain->drawn = sp_alloc(chain->image_count, sizeof(VkSemaphore));
    bool ready = chain->images && chain->drawn &&
                 SP_VK_CALL(device, vkGetSwapchainImagesKHR, chain->handle, &chain->image_count,
                            chain->images);
    VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; ready && i < chain->image_count; i++) {
        ready = SP_VK_CREATE(device, vkCreateSemaphore, &info, &chain->drawn[i]);
    }
    return ready;
}

static bool create_handle(sp_vk_device *device, const VkSurfaceCapabilitiesKHR *can,
                          VkSwapchainKHR *handle)
{
    VkCompositeAlphaFlagsKHR alphas = can->supportedCompositeAlpha;
    VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = device->swap_chain.surface,
        .minImageCount =
            clamp(3, can->minImageCount, can->maxImageCount ? can->maxImageCount : UINT32_MAX),
        .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
        .imageExtent = can->currentExtent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = can->supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR
                            : can->currentTransform,
        // The lowest bit, which is OPAQUE where that is offered.
        .compositeAlpha = (VkCompositeAlphaFlagBitsKHR)(alphas & (0u - alphas)),
        .presentMode = choose_present_mode(device),
        .clipped = VK_TRUE,
        .oldSwapchain = device->swap_chain.handle,
    };
    return choose_format(device, &info.imageFormat) &&
           SP_VK_CREATE(device, vkCreateSwapchainKHR, &info, handle);
}

static bool replace(sp_vk_device *device, VkExtent2D screen)
{
    VkSurfaceCapabilitiesKHR can;
    if (!examine_surface(device, screen, &can) ||
        !sp_vk_check(device, device->vk.vkQueueWaitIdle(device->queue), "vkQueueWaitIdle")) {
        return false;
    }
    VkSwapchainKHR handle = VK_NULL_HANDLE;
    bool has_area = can.currentExtent.width && can.currentExtent.height;
    bool created = !has_area || create_handle(device, &can, &handle);
    sp_vk_destroy_swap_chain(device);
    device->swap_chain.handle = handle;
    device->swap_chain.extent = can.currentExtent;
    device->swap_chain.screen_extent = screen;
    if (handle && !fetch_images(device)) {
        sp_vk_destroy_swap_chain(device);
        return false;
    }
    return created;
}

static bool same_extent(VkExtent2D a, VkExtent2D b)
{
    return a.width == b.width && a.height == b.height;
}

// Some drivers call a swap chain suboptimal for ever, so only a new size is reason to replace it.
static bool note_result(sp_vk_device *device, VkResult result, const char *call)
{
    sp_vk_swap_chain *chain = &device->swap_chain;
    VkSurfaceCapabilitiesKHR can;
    chain->out_of_date |=
        result == VK_ERROR_OUT_OF_DATE_KHR ||
        (result == VK_SUBOPTIMAL_KHR && examine_surface(device, chain->screen_extent, &can) &&
         !same_extent(can.currentExtent, chain->extent));
    return result == VK_ERROR_OUT_OF_DATE_KHR || sp_vk_check(device, result, call);
}

// Succeeds with an index of UINT32_MAX when there is nowhere to show this frame.
static bool acquire(sp_vk_device *device, VkExtent2D screen, uint32_t *index)
{
    sp_vk_swap_chain *chain = &device->swap_chain;
    *index = UINT32_MAX;
    VkResult result = VK_ERROR_OUT_OF_DATE_KHR;
    for (int attempt = 0; attempt < 2 && result == VK_ERROR_OUT_OF_DATE_KHR; attempt++) {
        bool current =
            chain->handle && !chain->out_of_date && same_extent(chain->screen_extent, screen);
        if (!current && !replace(device, screen)) {
            return false;
        }
        if (!chain->handle) {
            return true;
        }
        uint32_t acquired = 0;
        result = device->vk.vkAcquireNextImageKHR(
            device->handle, chain->handle, ACQUIRE_NANOSECONDS, device->batch->image_acquired,
            VK_NULL_HANDLE, &acquired);
        if (!note_result(device, result, "vkAcquireNextImageKHR")) {
            return false;
        }
        *index = result == VK_SUCCESS || result == VK_SUBOPTIMAL_KHR ? acquired : UINT32_MAX;
    }
    return true;
}

static void copy_screen(sp_vk_device *device, sp_native_texture *screen, VkImage image)
{
    VkCommandBuffer commands = device->batch->showing;
    VkExtent2D extent = device->swap_chain.extent;
    sp_vk_level level = {screen, 0, 0, 1};
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = sp_vk_subresources(level),
    };
    VkImageBlit region = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .srcOffsets[1] = {screen->info.width, screen->info.height, 1},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets[1] = {(int32_t)extent.width, (int32_t)extent.height, 1},
    };
    sp_vk_change_use(device, commands, level, SP_VK_SAMPLED, SP_VK_COPY_SOURCE);
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1,
                                    &barrier);
    device->vk.vkCmdBlitImage(commands, screen->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                              VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_NEAREST);
    barrier.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    barrier.dstAccessMask = 0;
    barrier.oldLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    barrier.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    device->vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, NULL, 0, NULL, 1,
                                    &barrier);
    sp_vk_change_use(device, commands, level, SP_VK_COPY_SOURCE, SP_VK_SAMPLED);
}

static bool show(sp_vk_device *device, sp_native_texture *screen, uint32_t index)
{
    const sp_vk_swap_chain *chain = &device->swap_chain;
    if (!sp_vk_begin_commands(device, device->batch->showing)) {
        return false;
    }
    copy_screen(device, screen, chain->images[index]);
    if (!sp_vk_submit(device, chain->drawn[index])) {
        return false;
    }
    VkPresentInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
        .waitSemaphoreCount = 1,
        .pWaitSemaphores = &chain->drawn[index],
        .swapchainCount = 1,
        .pSwapchains = &chain->handle,
        .pImageIndices = &index,
    };
    VkResult result = device->vk.vkQueuePresentKHR(device->queue, &info);
    return sp_vk_next_batch(device) && note_result(device, result, "vkQueuePresentKHR");
}

bool sp_vk_present(sp_native_device *native, sp_native_texture *screen)
{
    sp_vk_device *device = sp_vk_device_of(native);
    uint32_t index = UINT32_MAX;
    if (screen) {
        VkExtent2D extent = {(uint32_t)screen->info.width, (uint32_t)screen->info.height};
        if (!acquire(device, extent, &index)) {
            return false;
        }
    }
    if (index != UINT32_MAX) {
        return show(device, screen, index);
    }
    return sp_vk_submit(device, VK_NULL_HANDLE) && sp_vk_next_batch(device);
}
