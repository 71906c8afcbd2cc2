// Copying and clearing textures, and making their mips. Outside a pass no draw waits, so each is
// done at once.
#ifndef SP_GFX_CPU_TEXTURE_TRANSFER_H
#define SP_GFX_CPU_TEXTURE_TRANSFER_H

#include "gfx/backend.h"

bool sp_cpu_copy_texture(sp_native_device *device, const sp_native_copy *copy);
bool sp_cpu_clear_texture(sp_native_device *device, sp_native_texture *native,
                          const uint32_t words[4]);
bool sp_cpu_generate_mips(sp_native_device *native_device, sp_native_texture *native);

#endif
