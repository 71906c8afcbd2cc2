// Lists of adapters, which each GPU back end fills and the front end searches.
#ifndef SP_GFX_ADAPTERS_H
#define SP_GFX_ADAPTERS_H

#include <southpaw/gfx.h>

enum {
    SP_MAX_ADAPTERS = 32
};

// Best first.
typedef struct sp_adapters {
    sp_adapter items[SP_MAX_ADAPTERS];
    int count;
} sp_adapters;

// Appends an adapter if there is room. A back end's second of one name becomes "NAME (2)", so that
// a name is enough to find it again.
void sp_adapters_add(sp_adapters *list, sp_adapter adapter);

// Whether a back end's `create` may take this adapter.
bool sp_adapter_suits(const sp_adapter *adapter, const sp_device_desc *desc, bool hardware_only);

// Whether `text` is all of the adapter's name or, unless `whole`, part of it; in any letter case.
bool sp_adapter_is_named(const sp_adapter *adapter, const char *text, bool whole);

// How a back end begins to say that it saw only software drivers.
#define SP_NO_HARDWARE "no hardware"

#endif
