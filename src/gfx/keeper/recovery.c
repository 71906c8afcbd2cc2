// Replacing a lost device with a new one that holds the same resources.
#include "gfx/keeper/internal.h"

#include <string.h>

void sp_keeper_survey_formats(const sp_keeper *keeper,
                              sp_format_support formats[SP_KEPT_FORMAT_COUNT])
{
    for (int format = 0; format < SP_KEPT_FORMAT_COUNT; format++) {
        formats[format] = keeper->backend->format_support(keeper->real, (sp_format)format);
    }
}

// All of it goes before the next device starts: a window has room for only one swap chain.
static void tear_down(sp_keeper *keeper)
{
    for (sp_kept *kept = keeper->newest; kept; kept = kept->older) {
        if (kept->real) {
            kept->type->unmake(keeper, kept->real);
            kept->real = NULL;
        }
    }
    if (keeper->real) {
        keeper->backend->destroy(keeper->real);
        keeper->real = NULL;
    }
    keeper->base.away = true;
    keeper->tracing = false;
}

// --- Whether another adapter will do ---

static bool covers(sp_format_support now, sp_format_support before)
{
    return now.native >= before.native && now.filter >= before.filter &&
           now.render_target >= before.render_target && now.blend >= before.blend &&
           now.multisample >= before.multisample && now.typed_buffer >= before.typed_buffer &&
           now.writable >= before.writable && now.writable_loads >= before.writable_loads;
}

// The front end checked every resource against the old device, and back ends check nothing.
static bool check_fit(const sp_keeper *keeper, const sp_format_support *formats)
{
    const sp_native_device *before = &keeper->base;
    const sp_native_device *now = keeper->real;
    if ((before->features & ~now->features) || now->wireframe < before->wireframe ||
        now->max_texture_size < before->max_texture_size ||
        now->max_anisotropy < before->max_anisotropy) {
        return sp_fail("%s lacks features or limits of %s", now->name, before->name);
    }
    for (const sp_kept *kept = keeper->oldest; kept; kept = kept->newer) {
        if (kept->has_format && !covers(formats[kept->format], keeper->formats[kept->format])) {
            return sp_fail("%s can do less than %s with format %s", now->name, before->name,
                           sp_format_describe(kept->format)->name);
        }
    }
    return true;
}

// --- Starting again ---

// What no device has taken yet might be refused for ever. It is made at its first use, which can
// report that.
static bool restore(sp_keeper *keeper)
{
    for (sp_kept *kept = keeper->oldest; kept; kept = kept->newer) {
        if (kept->proven && !sp_keeper_real(keeper, kept)) {
            return sp_fail_in(kept->type->noun, kept->name);
        }
    }
    return true;
}

// While its driver is replaced, Windows offers a software one, on which the program would stay.
static bool start(sp_keeper *keeper)
{
    keeper->real = keeper->backend->create(&keeper->desc, keeper->base.hardware);
    if (!keeper->real) {
        return false;
    }
    keeper->real->replaceable = true;
    keeper->base.away = false;
    sp_format_support formats[SP_KEPT_FORMAT_COUNT];
    sp_keeper_survey_formats(keeper, formats);
    if (!check_fit(keeper, formats) || !restore(keeper)) {
        return false;
    }
    memcpy(keeper->formats, formats, sizeof formats);
    memcpy(keeper->base.name, keeper->real->name, sizeof keeper->base.name);
    keeper->base.hardware = keeper->real->hardware;
    return true;
}

static void declare_recovered(sp_keeper *keeper)
{
    for (sp_kept *kept = keeper->oldest; kept; kept = kept->newer) {
        kept->lost |= kept->written;
        kept->written = false;
        kept->warned = false;
    }
    keeper->base.recoveries++;
    sp_log(&keeper->desc.logger, SP_LOG_INFO, "the device is back, on %s", keeper->base.name);
}

void sp_keeper_recover(sp_keeper *keeper)
{
    tear_down(keeper);
    keeper->restoring = true;
    bool started = start(keeper);
    keeper->restoring = false;
    if (started) {
        declare_recovered(keeper);
    } else {
        sp_log(&keeper->desc.logger, keeper->warned_of_delay ? SP_LOG_INFO : SP_LOG_WARNING,
               "the device is not back yet: %s", sp_error());
        tear_down(keeper);
    }
    keeper->warned_of_delay = !started;
}
