// Makes a side of an example, whose source stays as it is: the linker sends two of its calls here.
#include "timer.h"

#include <southpaw/app.h>

#include <stdio.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier): these are the linker's names.
sp_app *__real_sp_app_create(const sp_app_desc *desc);
sp_app *__wrap_sp_app_create(const sp_app_desc *desc);
bool __real_sp_app_frame(sp_app *app);
bool __wrap_sp_app_frame(sp_app *app);

static bench_timer timer;
static sp_texture fence;

sp_app *__wrap_sp_app_create(const sp_app_desc *desc)
{
    timer = bench_start_timer(desc->argc, desc->argv);
    char threads[32];
    snprintf(threads, sizeof threads, "--threads=%d", timer.options.threads);
    sp_app_desc own = *desc;
    own.argc = 3;
    own.argv = (char *[]){desc->argv[0], threads, "--frames=2000000", NULL};
    own.headless = true;
    own.survive_loss = false;
    own.backend = timer.options.backend;
    own.width = timer.options.width;
    own.height = timer.options.height;
    return __real_sp_app_create(&own);
}

bool __wrap_sp_app_frame(sp_app *app)
{
    sp_device *device = sp_app_device(app);
    if (!__real_sp_app_frame(app)) {
        return false;
    }
    if (!fence.id) {
        fence = sp_texture_create(
            device, &(sp_texture_desc){.width = 1, .height = 1, .render_target = true});
        return fence.id != 0;
    }
    // Reading a texture waits for all drawing.
    sp_image_destroy(sp_texture_read(device, fence, 0, 0));
    if (bench_note_frame(&timer)) {
        return true;
    }
    bench_print_report(&timer, sp_device_describe(device).name);
    if (timer.options.pixels) {
        bench_print_picture(sp_texture_read(device, sp_device_screen(device), 0, 0));
    }
    return false;
}
// NOLINTEND(bugprone-reserved-identifier)
