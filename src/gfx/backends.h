// Choosing and starting a back end.
#ifndef SP_GFX_BACKENDS_H
#define SP_GFX_BACKENDS_H

#include "gfx/device.h"

// Sets the device's table, native device and back end, as the descriptor and environment ask.
bool sp_backend_start(sp_device *device, const sp_device_desc *desc);

#endif
