// The checks and messages that every part of the front end shares.
#include "gfx/device.h"

#include "base/memory.h"

#include <string.h>

bool sp_device_usable(const sp_device *device)
{
    if (!device) {
        return sp_fail("the device is NULL");
    }
    return !device->native->lost || sp_fail("the device is lost");
}

bool sp_device_can_create(const sp_device *device, const void *desc)
{
    return sp_device_usable(device) && (desc || sp_fail("the descriptor is NULL"));
}

bool sp_pass_usable(const sp_device *device)
{
    return sp_device_usable(device) && (device->pass.open || sp_fail("no pass is open"));
}

bool sp_drawing_pass_usable(const sp_device *device)
{
    return sp_pass_usable(device) &&
           (!device->pass.info.compute || sp_fail("the open pass dispatches, and does not draw"));
}

bool sp_can_transfer(const sp_device *device)
{
    return sp_device_usable(device) && (!device->pass.open || device->pass.info.compute ||
                                        sp_fail("a pass that draws is still open"));
}

bool sp_check_features(const sp_device *device, unsigned features)
{
    static const char *const names[] = {"GEOMETRY_SHADERS", "TESSELLATION",   "STREAM_OUTPUT",
                                        "PIXEL_WRITES",     "SAMPLE_SHADING", "CUBE_ARRAYS",
                                        "CLIP_DISTANCES",   "TIMESTAMPS"};
    _Static_assert((1 << SP_COUNT_OF(names)) - 1 == SP_FEATURE_ALL, "a feature has no name");
    unsigned lacking = features & ~device->native->features;
    return !lacking ||
           sp_fail("SP_FEATURE_%s is lacking on this device", names[__builtin_ctz(lacking)]);
}

static const char casualty[] = "its contents were lost with the device";

bool sp_fail_by_loss(void)
{
    return sp_fail("%s", casualty);
}

bool sp_failed_by_loss(void)
{
    return strstr(sp_error(), casualty) != NULL;
}

bool sp_device_refuse(sp_device *device, const char *call)
{
    sp_fail("%s: %s", call, sp_error());
    if (device && !sp_failed_by_loss()) {
        sp_log_error_once(&device->logger, &device->logged);
    }
    return false;
}

void *sp_device_find(const sp_pool *pool, uint64_t id, const char *kind)
{
    void *record = sp_pool_get(pool, id);
    if (!record) {
        sp_fail("the %s handle is %s", kind,
                id ? "stale: it was destroyed, or belongs to another device" : "zero");
    }
    return record;
}

bool sp_fail_in(const char *kind, const char *name)
{
    return name ? sp_fail("%s \"%s\": %s", kind, name, sp_error())
                : sp_fail("%s: %s", kind, sp_error());
}

bool sp_check_range(const char *field, long long value, long long low, long long high)
{
    return (value >= low && value <= high) ||
           sp_fail("%s is %lld, but must be from %lld to %lld", field, value, low, high);
}

void sp_copy_name(char name[SP_NAME_SIZE], const char *source)
{
    source = source ? source : "unnamed";
    size_t length = strnlen(source, SP_NAME_SIZE - 1);
    while (length > 0 && (source[length] & 0xc0) == 0x80) {
        length--;
    }
    memcpy(name, source, length);
    name[length] = 0;
}

bool sp_check_samples(int *samples)
{
    *samples = *samples ? *samples : 1;
    return *samples == 1 || *samples == 4 || sp_fail("samples is %d, but must be 1 or 4", *samples);
}

sp_scalar_type sp_texel_type(sp_format format)
{
    const sp_format_info *info = sp_format_describe(format);
    return !info->integer ? SP_SCALAR_FLOAT : info->signed_integer ? SP_SCALAR_INT : SP_SCALAR_UINT;
}

const char *sp_scalar_type_name(sp_scalar_type type)
{
    static const char *const names[] = {"float", "int", "uint", "bool"};
    return names[type];
}
