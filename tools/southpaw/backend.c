// Looking for a GPU loads every Vulkan driver, which on a server can take a third of the run.
#include "backend.h"

#include "base/memory.h"

#include <stdlib.h>

#ifdef __linux__
#include <unistd.h>

// A driver for hardware reaches the kernel through one of these.
static const char *const gpu_nodes[] = {"/dev/dri",      "/dev/nvidiactl", "/dev/dxg",
                                        "/dev/kgsl-3d0", "/dev/mali0",     "/dev/galcore"};

static bool may_have_gpu(void)
{
    // NVIDIA's driver makes its nodes when it is first used.
    bool found = access("/proc/driver/nvidia", F_OK) == 0;
    for (size_t i = 0; i < SP_COUNT_OF(gpu_nodes); i++) {
        found |= access(gpu_nodes[i], F_OK) == 0;
    }
    return found;
}
#else
static bool may_have_gpu(void)
{
    return true;
}
#endif

sp_backend backend_for_still(sp_backend asked, const char *adapter)
{
    bool is_open = asked == SP_BACKEND_AUTO && !adapter && !getenv("SOUTHPAW_BACKEND") &&
                   !getenv("SOUTHPAW_ADAPTER");
    return is_open && !may_have_gpu() ? SP_BACKEND_CPU : asked;
}
