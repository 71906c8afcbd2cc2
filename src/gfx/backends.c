#include "gfx/backends.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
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

static bool start(sp_device *device, const sp_device_desc *desc, sp_backend backend,
                  bool hardware_only)
{
    device->backend = backend;
    device->table = tables[backend];
    if (!device->table) {
        return sp_fail("the %s back end is not part of this build", names[backend]);
    }
    device->native = device->table->create(desc, hardware_only);
    return device->native ||
           sp_fail("the %s back end cannot start: %s", names[backend], sp_error());
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool sp_backend_start(sp_device *device, const sp_device_desc *desc)
{
    sp_device_desc chosen = *desc;
    const char *debug = setting("SOUTHPAW_DEBUG");
    chosen.debug |= debug && strcmp(debug, "0") != 0;
    const char *name = setting("SOUTHPAW_BACKEND");
    if (chosen.backend == SP_BACKEND_AUTO && name && !sp_backend_parse(name, &chosen.backend)) {
        return sp_fail("SOUTHPAW_BACKEND: %s", sp_error());
    }
    if (chosen.backend != SP_BACKEND_AUTO) {
        return start(device, &chosen, chosen.backend, false);
    }
    static const sp_backend gpus[] = {SP_BACKEND_D3D11, SP_BACKEND_VULKAN};
    for (size_t i = 0; i < SP_COUNT_OF(gpus); i++) {
        if (start(device, &chosen, gpus[i], true)) {
            return true;
        }
        sp_log(&desc->logger, SP_LOG_INFO, "%s", sp_error());
    }
    return start(device, &chosen, SP_BACKEND_CPU, false);
}
