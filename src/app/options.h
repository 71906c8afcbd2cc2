// The command line: the standard flags, and the program's own.
#ifndef SP_APP_OPTIONS_H
#define SP_APP_OPTIONS_H

#include <southpaw/app.h>

// A program's descriptor with the defaults filled in and the flags applied.
typedef struct sp_settings {
    char name[256];
    sp_device_desc device;
    int default_width; // The program's own size, which --size overrides.
    int default_height;
    bool size_given;
    bool headless;
    bool fullscreen;
    int frames;         // 0 for no limit.
    int recovery_tries; // After which a lost device is given up.
    int lost_frame;     // Of --lose-device, or -1.
    bool traces;
    int traced_x;
    int traced_y;
    const char *screenshot;
    const char *record;
    const char *replay;
    const char *audio_out;
    const char *save_folder;
    char **positional;
    int positional_count;
    char **arguments; // What the texts above point into.
} sp_settings;

typedef enum sp_settings_result {
    SP_SETTINGS_READY,
    SP_SETTINGS_HELP_SHOWN,
    SP_SETTINGS_BAD_USAGE, // This and the next set sp_error().
    SP_SETTINGS_FAILED,
} sp_settings_result;

// Fills zeroed settings, which must be freed whatever the result.
sp_settings_result sp_settings_read(sp_settings *settings, const sp_app_desc *desc);

void sp_settings_free(sp_settings *settings);

#endif
