#include "loss.h"

driver_plan driver;

static const sp_backend_table *real;
static sp_backend_table watched;
static sp_backend backend;

bool driver_fails(void)
{
    driver.calls++;
    driver.gone |= driver.calls_left > 0 && --driver.calls_left == 0;
    return driver.gone;
}

static void watch(sp_native_device *device)
{
    (void)device;
#ifdef HAS_VULKAN
    if (backend == SP_BACKEND_VULKAN) {
        watch_vulkan(device);
    }
#endif
#ifdef _WIN32
    if (backend == SP_BACKEND_D3D11) {
        watch_d3d11(device);
    }
#endif
}

static sp_native_device *create(const sp_device_desc *desc, bool hardware_only)
{
    driver.starts++;
    if (driver.absences > 0) {
        driver.absences--;
        sp_fail("the driver is away");
        return NULL;
    }
    driver.gone = false;
    sp_native_device *device = real->create(desc, hardware_only);
    assert_ok(device);
    watch(device);
    if (driver.alter) {
        driver.alter(device);
    }
    return device;
}

void watch_driver(sp_device *device)
{
    sp_keeper *keeper = (sp_keeper *)device->native;
    assert_true(device->kept);
    driver = (driver_plan){0};
    backend = device->backend;
    real = keeper->backend;
    watched = *real;
    watched.create = create;
    if (backend == SP_BACKEND_CPU) {
        watch_cpu(&watched);
    }
    keeper->backend = &watched;
    watch(keeper->real);
}
