// Surviving a lost device.
//
// A keeper is a back end that stands in front of the real one. It remembers how each resource was
// made and what was uploaded to it, so that it can make them all again on a new device. While it
// has none, it goes on remembering, and drops the drawing. So no layer above sees a call fail.
#ifndef SP_GFX_KEEPER_KEEPER_H
#define SP_GFX_KEEPER_KEEPER_H

#include "gfx/device.h"

typedef struct sp_keeper_calls {
    // Puts a keeper in front of a back end that was started with `desc`, and has no resources.
    bool (*install)(sp_device *device, const sp_device_desc *desc);
    void (*lose)(sp_native_device *keeper);
} sp_keeper_calls;

// NULL in a program that links only the core, like the parts in scene/heavy.h.
extern const sp_keeper_calls *const sp_heavy_keeper;

#endif
