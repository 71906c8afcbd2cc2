// A program that says what reaches it, and does as the tests tell it. Its events are printed as
// lines of an input script. A command is a file, "/command", of a word and an argument.
#include "base/memory.h"
#include "input/script.h"
#include "text/font.h"

#include <southpaw/southpaw.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct probe {
    sp_app *app;
    const char *argument;
    sp_voice voice;
    bool idle;
} probe;

static bool print_text(char *text)
{
    if (text) {
        printf("text %s\n", text);
    }
    sp_file_free(text);
    return text != NULL;
}

static int number_of(const probe *state)
{
    return (int)strtol(state->argument, NULL, 10);
}

// --- Commands ---

static bool describe(probe *state)
{
    sp_app_info info = sp_app_describe(state->app);
    printf("size %d %d scale %g fullscreen %d threads %d\n", info.width, info.height, info.scale,
           info.fullscreen, sp_device_describe(sp_app_device(state->app)).threads);
    return true;
}

static bool read_file(probe *state)
{
    char beside[SP_MAX_PATH_SIZE];
    return print_text(sp_file_load(state->argument, NULL)) &&
           sp_program_path(state->argument, beside) && print_text(sp_file_load(beside, NULL));
}

// Byte i of the save is i modulo 256.
static bool save(probe *state)
{
    size_t size = (size_t)number_of(state);
    uint8_t *bytes = sp_alloc(size, 1);
    for (size_t i = 0; bytes && i < size; i++) {
        bytes[i] = (uint8_t)i;
    }
    bool saved = bytes && sp_app_save(state->app, "wörlds/one.bin", bytes, size);
    free(bytes);
    return saved;
}

static bool load(probe *state)
{
    size_t size;
    size_t right = 0;
    uint8_t *bytes = sp_app_load(state->app, "wörlds/one.bin", &size);
    for (size_t i = 0; i < size; i++) {
        right += bytes[i] == (uint8_t)i;
    }
    printf("loaded %zu of %zu\n", right, size);
    sp_file_free(bytes);
    return bytes != NULL;
}

static bool delete_save(probe *state)
{
    return sp_app_delete_save(state->app, "wörlds/one.bin");
}

// With an argument it appends that, and with none it reads the file.
static bool use_stdio(probe *state)
{
    char path[SP_MAX_PATH_SIZE];
    if (!sp_user_path("probe", "log.txt", path)) {
        return false;
    }
    if (!*state->argument) {
        return print_text(sp_file_load(path, NULL));
    }
    FILE *file = fopen(path, "a");
    return file && fputs(state->argument, file) >= 0 && fclose(file) == 0;
}

static bool name_font(probe *state)
{
    bool bold = strcmp(state->argument, "bold") == 0;
    sp_font *font = sp_font_create(&(sp_font_desc){
        .family = bold || !*state->argument ? NULL : state->argument, .bold = bold});
    if (font) {
        printf("font %s\n", FT_Get_Postscript_Name(font->face.handle));
    }
    sp_font_destroy(font);
    return font != NULL;
}

// A saw tooth of 100 samples on the left, for a fifth of a second, or with an argument for good.
static bool play(probe *state)
{
    static float samples[2 * 9600];
    for (int i = 0; i < 9600; i++) {
        samples[2 * i] = (float)(i % 100 + 1) / 256;
    }
    sp_audio *audio = sp_app_audio(state->app);
    sp_sound sound = sp_sound_create(audio, &(sp_sound_desc){samples, 9600, .channels = 2});
    state->voice = sp_sound_play(audio, sound, &(sp_voice_desc){.loop = *state->argument});
    return state->voice.id;
}

static bool capture(probe *state)
{
    return sp_app_set_mouse_captured(state->app, number_of(state));
}

static bool fill_screen(probe *state)
{
    return sp_app_set_fullscreen(state->app, number_of(state));
}

static bool set_cursor(probe *state)
{
    sp_app_set_title(state->app, state->argument);
    return sp_app_set_cursor(state->app, SP_CURSOR_HAND);
}

static bool take_text(probe *state)
{
    sp_app_set_text_input(state->app, number_of(state), &(sp_irect){40, 20, 1, 10});
    return true;
}

static bool use_clipboard(probe *state)
{
    printf("clipboard %s\n", sp_app_clipboard(state->app));
    return !*state->argument || sp_app_set_clipboard(state->app, state->argument);
}

static bool go_idle(probe *state)
{
    state->idle = true;
    return true;
}

static bool end(probe *state)
{
    if (strcmp(state->argument, "by a trap") == 0) {
        __builtin_trap();
    }
    if (strcmp(state->argument, "by exit") == 0) {
        exit(7);
    }
    sp_app_check(state->app, !*state->argument || print_text(sp_file_load(state->argument, NULL)));
    sp_app_quit(state->app);
    return true;
}

static void obey(probe *state)
{
    static const struct {
        const char *word;
        bool (*run)(probe *state);
    } commands[] = {
        {"describe", describe},
        {"read", read_file},
        {"save", save},
        {"load", load},
        {"delete", delete_save},
        {"stdio", use_stdio},
        {"font", name_font},
        {"play", play},
        {"capture", capture},
        {"cursor", set_cursor},
        {"typing", take_text},
        {"fullscreen", fill_screen},
        {"idle", go_idle},
        {"end", end},
        {"clipboard", use_clipboard},
    };
    char *line = sp_file_load("/command", NULL);
    remove("/command");
    for (size_t i = 0; line && i < SP_COUNT_OF(commands); i++) {
        size_t length = strlen(commands[i].word);
        if (strncmp(line, commands[i].word, length) == 0) {
            state->argument = line + length + (line[length] == ' ');
            bool done = commands[i].run(state);
            printf("done %s\n", done ? "well" : sp_error());
        }
    }
    sp_file_free(line);
}

// --- The loop ---

static void report(const probe *state, sp_recorder *printer, sp_input *shown)
{
    const sp_input *input = sp_app_input(state->app);
    sp_input_next_frame(shown);
    for (int i = 0; sp_input_event(input, i); i++) {
        const sp_event *event = sp_input_event(input, i);
        if (event->kind == SP_EVENT_KEY && event->on) {
            printf("usage %d\n", (int)event->key);
        }
        if (event->kind != SP_EVENT_DT) {
            sp_input_add_event(shown, event);
        }
    }
    sp_recorder_write(printer, 0, shown);
}

static void loop(probe *state)
{
    sp_recorder *printer = sp_recorder_open("/dev/stdout");
    sp_input *shown = sp_input_create();
    sp_device *device = sp_app_device(state->app);
    while (sp_app_frame(state->app)) {
        report(state, printer, shown);
        obey(state);
        if (state->voice.id && !sp_voice_is_playing(sp_app_audio(state->app), state->voice)) {
            state->voice.id = 0;
            printf("silence\n");
        }
        if (state->idle) {
            sp_app_wait(state->app, 0);
        }
        sp_color_target target = {sp_device_screen(device), .clear = {1, 0.2f, 0, 0.2f}};
        sp_pass_begin(device, &(sp_pass_desc){.colors = {target}});
        sp_pass_end(device);
    }
    sp_input_destroy(shown);
    sp_recorder_close(printer, -1);
}

int main(int argc, char **argv)
{
    // Games often reach their loop through a pointer, which the unwinding must pass through.
    void (*volatile run)(probe *) = loop;
    probe state = {sp_app_create(&(sp_app_desc){.argc = argc, .argv = argv})};
    if (state.app) {
        run(&state);
    }
    return sp_app_destroy(state.app);
}
