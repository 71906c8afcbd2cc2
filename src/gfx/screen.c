// The screen: ordinary textures, which the back end copies to the window.
#include "gfx/device.h"

static bool create_target(sp_device *device, sp_texture_desc desc, sp_texture *texture)
{
    desc.render_target = true;
    *texture = sp_texture_create(device, &desc);
    sp_texture_record *record = sp_pool_get(&device->textures, texture->id);
    if (record) {
        record->part_of_screen = true;
    }
    return record != NULL;
}

bool sp_screen_create(sp_device *device, sp_screen *screen)
{
    sp_texture_desc color = {.width = screen->width, .height = screen->height, .name = "screen"};
    sp_texture_desc multisampled = color;
    multisampled.samples = screen->samples;
    multisampled.name = "screen samples";
    sp_texture_desc depth = multisampled;
    depth.format = SP_FORMAT_D24S8;
    depth.name = "screen depth";
    if (create_target(device, color, &screen->color) &&
        create_target(device, depth, &screen->depth) &&
        (screen->samples == 1 || create_target(device, multisampled, &screen->multisampled))) {
        return true;
    }
    sp_screen_destroy(device, screen);
    return false;
}

void sp_screen_destroy(sp_device *device, const sp_screen *screen)
{
    sp_texture_release(device, screen->color);
    sp_texture_release(device, screen->multisampled);
    sp_texture_release(device, screen->depth);
}

static bool between_passes(const sp_device *device)
{
    return sp_device_usable(device) && (!device->pass.open || sp_fail("a pass is still open"));
}

bool sp_device_resize(sp_device *device, int width, int height)
{
    if (!between_passes(device) || !sp_check_range("width", width, 1, SP_MAX_TEXTURE_SIZE) ||
        !sp_check_range("height", height, 1, SP_MAX_TEXTURE_SIZE)) {
        return sp_fail_in(__func__, NULL);
    }
    if (width == device->screen.width && height == device->screen.height) {
        return true;
    }
    sp_screen resized = {.width = width, .height = height, .samples = device->screen.samples};
    if (!sp_screen_create(device, &resized)) {
        return false;
    }
    sp_screen_destroy(device, &device->screen);
    device->screen = resized;
    return true;
}

bool sp_device_present(sp_device *device)
{
    if (!between_passes(device)) {
        return sp_fail_in(__func__, NULL);
    }
    device->stats = (sp_frame_stats){0};
    const sp_texture_record *screen = sp_pool_get(&device->textures, device->screen.color.id);
    if (!device->table->present(device->native, device->has_window ? screen->native : NULL)) {
        return false;
    }
    if (device->watch) {
        device->watch->check(device->watch);
    }
    return true;
}

sp_texture sp_device_screen(sp_device *device)
{
    return sp_device_usable(device) ? device->screen.color : (sp_texture){0};
}
