// The window's swap chain, to which the screen texture is copied at the end of a frame.
#ifndef SP_GFX_VULKAN_SWAP_CHAIN_H
#define SP_GFX_VULKAN_SWAP_CHAIN_H

#include "gfx/backend.h"
#include "gfx/vulkan/memory.h"

typedef struct sp_vk_swap_chain {
    VkSurfaceKHR surface; // Null if headless.
    bool vsync;
    VkSwapchainKHR handle; // Null until a frame is shown, and while the window has no area.
    VkExtent2D extent;
    VkExtent2D screen_extent; // That of the screen for which it was made.
    bool out_of_date;
    uint32_t image_count;
    VkImage *images;
    // One for each image: only acquiring an image again proves that its semaphore is free.
    VkSemaphore *drawn;
} sp_vk_swap_chain;

bool sp_vk_present(sp_native_device *native, sp_native_texture *screen);

// The device must be idle or lost.
void sp_vk_destroy_swap_chain(sp_vk_device *device);

#endif
