// The Vulkan device behind an sp_device.
#ifndef SP_TESTS_GFX_VULKAN_INSIDE_H
#define SP_TESTS_GFX_VULKAN_INSIDE_H

#include "conformance/device/drawing.h"
#include "gfx/device.h"
#include "gfx/vulkan/device.h"

static inline sp_vk_device *inside(sp_device *device)
{
    assert_int_equal(device->backend, SP_BACKEND_VULKAN);
    return sp_vk_device_of(device->native);
}

#endif
