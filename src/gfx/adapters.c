#include "gfx/adapters.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

static bool has_name(const sp_adapters *list, const sp_adapter *adapter)
{
    for (int i = 0; i < list->count; i++) {
        if (list->items[i].backend == adapter->backend &&
            sp_adapter_is_named(&list->items[i], adapter->name, true)) {
            return true;
        }
    }
    return false;
}

void sp_adapters_add(sp_adapters *list, sp_adapter adapter)
{
    const size_t longest = sizeof adapter.name - sizeof " (99)";
    size_t length = strlen(adapter.name);
    length = length < longest ? length : longest;
    for (int number = 2; has_name(list, &adapter); number++) {
        snprintf(adapter.name + length, sizeof adapter.name - length, " (%d)", number);
    }
    if (list->count < SP_MAX_ADAPTERS) {
        list->items[list->count++] = adapter;
    }
}

bool sp_adapter_suits(const sp_adapter *adapter, const sp_device_desc *desc, bool hardware_only)
{
    return (adapter->hardware || !hardware_only) &&
           (!desc->adapter || strcmp(desc->adapter, adapter->name) == 0);
}

bool sp_adapter_is_named(const sp_adapter *adapter, const char *text, bool whole)
{
    size_t length = strlen(text);
    size_t available = strlen(adapter->name);
    if (whole && length != available) {
        return false;
    }
    for (size_t start = 0; start + length <= available; start++) {
        if (sp_path_same_letters(adapter->name + start, text, length)) {
            return true;
        }
    }
    return false;
}
