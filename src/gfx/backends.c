#include "gfx/backends.h"

#include "base/memory.h"

#include <strings.h>

static const char *const names[] = {
    [SP_BACKEND_AUTO] = "auto",
    [SP_BACKEND_CPU] = "cpu",
    [SP_BACKEND_VULKAN] = "vulkan",
    [SP_BACKEND_D3D11] = "d3d11",
};

static const sp_backend_table *const tables[SP_COUNT_OF(names)] = {
    [SP_BACKEND_AUTO] = NULL,
#ifdef SP_HAS_CPU
    [SP_BACKEND_CPU] = &sp_cpu_backend,
#endif
#ifdef SP_HAS_VULKAN
    [SP_BACKEND_VULKAN] = &sp_vulkan_backend,
#endif
#ifdef SP_HAS_D3D11
    [SP_BACKEND_D3D11] = &sp_d3d11_backend,
#endif
};

const char *sp_backend_name(sp_backend backend)
{
    return (size_t)backend < SP_COUNT_OF(names) ? names[backend] : NULL;
}

bool sp_backend_parse(const char *name, sp_backend *backend)
{
    for (size_t i = 0; name && i < SP_COUNT_OF(names); i++) {
        if (strcasecmp(name, names[i]) == 0) {
            *backend = (sp_backend)i;
            return true;
        }
    }
    return sp_fail("\"%s\" is not a back end: choose auto, d3d11, vulkan or cpu", name ? name : "");
}

bool sp_backend_start(sp_device *device, const sp_device_desc *desc, bool hardware_only)
{
    const char *name = names[desc->backend];
    device->backend = desc->backend;
    device->table = tables[desc->backend];
    if (!device->table) {
        return sp_fail("the %s back end is not part of this build", name);
    }
    device->native = device->table->create(desc, hardware_only);
    return device->native || sp_fail("the %s back end cannot start: %s", name, sp_error());
}

const sp_backend sp_backends_best_first[SP_BACKEND_COUNT] = {SP_BACKEND_D3D11, SP_BACKEND_VULKAN,
                                                             SP_BACKEND_CPU};

void sp_backend_list(sp_backend backend, sp_adapters *list)
{
    for (int i = 0; i < SP_BACKEND_COUNT; i++) {
        sp_backend next = sp_backends_best_first[i];
        if (!tables[next] || (backend != SP_BACKEND_AUTO && backend != next)) {
            continue;
        }
        if (tables[next]->list_adapters) {
            tables[next]->list_adapters(list);
        } else if (next == SP_BACKEND_CPU) {
            sp_adapters_add(list, (sp_adapter){next, "CPU"});
        }
    }
}

int sp_adapter_list(sp_adapter *adapters, int capacity)
{
    sp_adapters list = {0};
    sp_backend_list(SP_BACKEND_AUTO, &list);
    int count = 0;
    for (; adapters && count < capacity && count < list.count; count++) {
        adapters[count] = list.items[count];
    }
    return count;
}
