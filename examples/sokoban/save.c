#include "save.h"

#include <stdio.h>
#include <string.h>

#define NAME "save.txt"
#define VERSION 1
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

// The last word shows that the file is whole.
#define LAYOUT(N)                                                                                  \
    "sokoban-save " N "\nmusic " N "\neffects " N "\nfullscreen " N "\nlevel " N "\nbest " N " " N \
    " " N " " N " " N " " N " " N "\nend\n"
_Static_assert(LEVEL_COUNT == 7, "LAYOUT has a number for each level");

static void report(save *file, const char *what, const char *cause)
{
    snprintf(file->trouble, sizeof file->trouble, "%s " NAME ": %s", what, cause);
    fprintf(stderr, "sokoban: %s\n", file->trouble);
}

static bool within(const int *values, int count, int most)
{
    for (int i = 0; i < count; i++) {
        if (values[i] < 0 || values[i] > most) {
            return false;
        }
    }
    return true;
}

// Returns what is wrong with the text, or NULL.
static const char *parse(const char *text, const char *end, profile *read)
{
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    int version = 0;
    int length = 0;
    int *best = read->best;
    sscanf(text, " " LAYOUT("%9d") "%n", &version, &read->volumes[GROUP_MUSIC],
           &read->volumes[GROUP_EFFECTS], &read->fullscreen, &read->level, &best[0], &best[1],
           &best[2], &best[3], &best[4], &best[5], &best[6], &length);
    if (version > VERSION) {
        return "it is from a newer version of the game";
    }
    bool whole = version == VERSION && text + length == end;
    bool sensible = within(read->volumes, GROUP_COUNT, FULL_VOLUME) &&
                    within(&read->fullscreen, 1, 1) && within(&read->level, 1, LEVEL_COUNT - 1) &&
                    within(best, LEVEL_COUNT, INT32_MAX);
    return !whole ? "it is damaged" : !sensible ? "it is damaged: a number is out of range" : NULL;
}

void save_load(save *file, sp_app *app)
{
    *file = (save){.now.volumes = {[GROUP_MUSIC] = 7, [GROUP_EFFECTS] = 8}};
    if (sp_app_has_save(app, NAME)) {
        size_t size = 0;
        profile read = {0};
        char *text = sp_app_load(app, NAME, &size);
        const char *fault = text ? parse(text, text + size, &read) : sp_error();
        if (fault) {
            file->locked = true;
            report(file, "Cannot use", fault);
        } else {
            file->now = read;
        }
        sp_file_free(text);
    }
    file->stored = file->now;
}

static void store(save *file, sp_app *app)
{
    const profile *now = &file->now;
    const int *best = now->best;
    char text[256];
    snprintf(text, sizeof text, LAYOUT("%d"), VERSION, now->volumes[GROUP_MUSIC],
             now->volumes[GROUP_EFFECTS], now->fullscreen, now->level, best[0], best[1], best[2],
             best[3], best[4], best[5], best[6]);
    *file = (save){*now, *now};
    if (!sp_app_save(app, NAME, text, strlen(text))) {
        report(file, "Cannot write", sp_error());
    }
}

void save_update(save *file, sp_app *app)
{
    if (!file->locked && memcmp(&file->now, &file->stored, sizeof file->now) != 0) {
        store(file, app);
    }
}

void save_erase(save *file, sp_app *app)
{
    memset(file->now.best, 0, sizeof file->now.best);
    file->now.level = 0;
    store(file, app);
}
