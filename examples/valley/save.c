// The settings and the journey so far, as lines of a name and a number.
#include "valley.h"

#include <stdio.h>
#include <string.h>

#define FILE_NAME "save.txt"
#define HEADING "valley-save"
#define VERSION 1
#define REACH 100000 // Centimetres.
#define LONGEST 999999999

const saved_field FIELDS[SAVED_COUNT] = {
    [SAVED_MUSIC] = {"music", 0, 10, 7},       [SAVED_NATURE] = {"nature", 0, 10, 8},
    [SAVED_EFFECTS] = {"effects", 0, 10, 8},   [SAVED_QUALITY] = {"quality", 0, 2, 1},
    [SAVED_FULLSCREEN] = {"fullscreen", 0, 1}, [SAVED_BEST] = {"best", 0, LONGEST},
    [SAVED_CLOCK] = {"clock", 0, LONGEST},     [SAVED_FIRES] = {"fires", 0, (1 << FIRES) - 1},
    [SAVED_X] = {"x", -REACH, REACH},          [SAVED_Y] = {"y", -REACH, REACH},
    [SAVED_Z] = {"z", -REACH, REACH},          [SAVED_YAW] = {"yaw", -180, 180},
};

static bool complain(game *state, const char *cause, const char *detail)
{
    snprintf(state->trouble, sizeof state->trouble, FILE_NAME " %s%s", cause, detail);
    fprintf(stderr, "valley: %s\n", state->trouble);
    return false;
}

static bool take_line(const char **text, const char *name, int *value)
{
    char word[16];
    int length = 0;
    bool found = sscanf(*text, "%15s %9d%n", word, value, &length) == 2 && !strcmp(word, name);
    *text += length;
    return found;
}

static bool parse(game *state, const char *text, size_t size)
{
    const char *end = text + size;
    text += strncmp(text, "\xef\xbb\xbf", 3) ? 0 : 3; // An editor's byte-order mark.
    int version = 0;
    if (!take_line(&text, HEADING, &version) || version < 1) {
        return complain(state, "is damaged at its heading", "");
    }
    if (version > VERSION) {
        return complain(state, "is from a newer version of the game", "");
    }
    int values[SAVED_COUNT];
    for (int i = 0; i < SAVED_COUNT; i++) {
        if (!take_line(&text, FIELDS[i].name, &values[i]) || values[i] < FIELDS[i].least ||
            values[i] > FIELDS[i].most) {
            return complain(state, "is damaged at the line for ", FIELDS[i].name);
        }
    }
    int length = 0;
    sscanf(text, " end %n", &length);
    if (length == 0 || text + length != end) {
        return complain(state, "is damaged at its end", "");
    }
    memcpy(state->saved, values, sizeof values);
    return true;
}

static void resume(game *state)
{
    const int *saved = state->saved;
    sp_vec3 at = sp_vec3_scale((sp_vec3){saved[SAVED_X], saved[SAVED_Y], saved[SAVED_Z]}, 0.01f);
    state->hero.position = (sp_vec3){at.x, fmaxf(at.y, land_height(at.x, at.z)) + 0.05f, at.z};
    state->orbit.yaw = state->hero.yaw = sp_radians((float)saved[SAVED_YAW]);
    state->clock = (float)saved[SAVED_CLOCK] / 10;
    fires_restore(state, saved[SAVED_FIRES]);
    state->dusk = (float)state->beacons_lit;
}

void save_load(game *state)
{
    for (int i = 0; i < SAVED_COUNT; i++) {
        state->saved[i] = FIELDS[i].at_first;
    }
    if (sp_app_has_save(state->app, FILE_NAME)) {
        size_t size = 0;
        char *text = sp_app_load(state->app, FILE_NAME, &size);
        state->save_locked =
            text ? !parse(state, text, size) : !complain(state, "cannot be read: ", sp_error());
        sp_file_free(text);
    }
    if (state->saved[SAVED_CLOCK] || state->saved[SAVED_FIRES]) {
        resume(state);
    }
}

static void note_journey(game *state)
{
    int *saved = state->saved;
    saved[SAVED_CLOCK] = (int)roundf(10 * state->clock);
    saved[SAVED_FIRES] = 0;
    for (int i = 0; i < FIRES; i++) {
        saved[SAVED_FIRES] |= state->fires[i].lit << i;
    }
    saved[SAVED_X] = (int)roundf(100 * state->hero.position.x);
    saved[SAVED_Y] = (int)roundf(100 * state->hero.position.y);
    saved[SAVED_Z] = (int)roundf(100 * state->hero.position.z);
    saved[SAVED_YAW] = (int)roundf(sp_degrees(sp_wrap_angle((float)state->orbit.yaw)));
    bool record = !saved[SAVED_BEST] || saved[SAVED_CLOCK] < saved[SAVED_BEST];
    if (state->beacons_lit == BEACONS && record) {
        saved[SAVED_BEST] = saved[SAVED_CLOCK];
    }
}

void save_store(game *state)
{
    note_journey(state);
    if (state->save_locked) {
        return;
    }
    char text[32 * (2 + SAVED_COUNT)];
    size_t size = (size_t)snprintf(text, sizeof text, HEADING " %d\n", VERSION);
    for (int i = 0; i < SAVED_COUNT; i++) {
        size += (size_t)snprintf(text + size, sizeof text - size, "%s %d\n", FIELDS[i].name,
                                 state->saved[i]);
    }
    size +=
        (size_t)snprintf(text + size, sizeof text - size, "end\n"); // It shows the file is whole.
    state->trouble[0] = 0;
    if (!sp_app_save(state->app, FILE_NAME, text, size)) {
        complain(state, "cannot be written: ", sp_error());
    }
}
