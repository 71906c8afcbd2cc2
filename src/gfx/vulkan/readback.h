// Copies of buffers and texture levels, on their way to the CPU.
#ifndef SP_GFX_VULKAN_READBACK_H
#define SP_GFX_VULKAN_READBACK_H

#include "gfx/vulkan/device.h"

sp_native_readback *sp_vk_begin_read(sp_native_device *native, const sp_native_read *read);
bool sp_vk_finish_read(sp_native_device *native, sp_native_readback *readback, bool wait,
                       void *bytes, bool *done);
void sp_vk_destroy_readback(sp_native_device *native, sp_native_readback *readback);

// Begins a read and waits for it, in a pass or outside.
bool sp_vk_read_now(sp_vk_device *device, const sp_native_read *read, void *bytes);

bool sp_vk_read_texture(sp_native_device *native, sp_native_texture *texture, int mip, int layer,
                        sp_image *image);

#endif
