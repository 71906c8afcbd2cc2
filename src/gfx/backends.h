// Choosing and starting a back end.
#ifndef SP_GFX_BACKENDS_H
#define SP_GFX_BACKENDS_H

#include "gfx/device.h"

enum {
    SP_BACKEND_COUNT = 3
};

extern const sp_backend sp_backends_best_first[SP_BACKEND_COUNT];

// Sets the device's table, native device and back end, which the descriptor names.
bool sp_backend_start(sp_device *device, const sp_device_desc *desc, bool hardware_only);

// Appends the adapters of one back end, or of all for SP_BACKEND_AUTO.
void sp_backend_list(sp_backend backend, sp_adapters *list);

// Makes a device from a descriptor that names its back end, and the whole name of any adapter.
sp_device *sp_device_open(sp_device_desc full, bool hardware_only);

// Makes one as a checked descriptor and the environment ask.
sp_device *sp_device_open_best(sp_device_desc desc);

// Fails unless a new device compiles a shader like the built-in ones, and draws rightly with it.
// After a failure it is fit only to be destroyed.
bool sp_device_prove(sp_device *device);

#endif
