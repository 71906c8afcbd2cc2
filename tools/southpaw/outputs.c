#include "outputs.h"

#include "command.h"

#include <southpaw/files.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define SEPARATORS "/\\"
#define mkdir(path, permissions) _mkdir(path)
#else
#define SEPARATORS "/"
#endif

static const char *file_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !strchr(SEPARATORS, name[-1])) {
        name--;
    }
    return name;
}

// The length of a file's name without its extension.
static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

// Some file systems ignore letter case, so this does too.
static bool is_taken(const outputs *plan, const char *stem)
{
    for (int i = 0; i < plan->count; i++) {
        if (strcasecmp(plan->stems[i], stem) == 0) {
            return true;
        }
    }
    return false;
}

// Models of one name from different folders become scene, scene_2 and so on.
static char *choose_stem(const outputs *plan, const char *model)
{
    const char *name = file_name(model);
    size_t size = strlen(plan->folder) + strlen(name) + sizeof "/_2147483647";
    char *stem = malloc(size);
    if (stem) {
        const char *slash = *file_name(plan->folder) ? "/" : "";
        int length = snprintf(stem, size, "%s%s%.*s", plan->folder, slash, stem_length(name), name);
        for (int number = 2; is_taken(plan, stem); number++) {
            snprintf(stem + length, size - length, "_%d", number);
        }
    }
    return stem;
}

int outputs_plan(outputs *plan, const char *output, char **models, int count)
{
    const char *name = file_name(output);
    bool is_png = has_extension(name, ".png") && !sp_folder_exists(output);
    *plan = (outputs){.folder = is_png ? NULL : output, .file = is_png ? output : NULL};
    if (is_png && count > 1) {
        report("%s: for several models, the output must be a folder", output);
        return EXIT_USAGE;
    }
    if (!is_png && count == 1 && name[stem_length(name)] && !sp_folder_exists(output)) {
        report("%s: the output must end in .png, or in / for a folder", output);
        return EXIT_USAGE;
    }
    plan->stems = calloc(count, sizeof *plan->stems);
    while (plan->stems && plan->count < count) {
        char *stem = is_png ? strdup(output) : choose_stem(plan, models[plan->count]);
        if (!stem) {
            break;
        }
        if (is_png) {
            stem[strlen(stem) - strlen(".png")] = '\0';
        }
        plan->stems[plan->count++] = stem;
    }
    return plan->count == count ? EXIT_SUCCESS : report("out of memory");
}

void outputs_free(outputs *plan)
{
    for (int i = 0; i < plan->count; i++) {
        free(plan->stems[i]);
    }
    free(plan->stems);
}

// Makes the folder that holds `path`, from the inside out: a start such as "//server" is no folder.
static bool make_folder_of(char *path)
{
    size_t end = (size_t)(file_name(path) - path);
    if (end <= 1) {
        return true;
    }
    char separator = path[end - 1];
    path[end - 1] = '\0';
    bool made = sp_folder_exists(path);
    if (!made && make_folder_of(path)) {
        made = mkdir(path, 0777) == 0;
        int error = errno;
        made = made || sp_folder_exists(path);
        if (!made) {
            report("%s: %s", path, strerror(error));
        }
    }
    path[end - 1] = separator;
    return made;
}

int outputs_save(const outputs *plan, int model, int frame, const sp_image *picture)
{
    const char *stem = plan->stems[model];
    const char *extension = plan->file ? plan->file + strlen(stem) : ".png";
    size_t size = strlen(stem) + strlen(extension) + sizeof "-2147483647";
    char *path = malloc(size);
    if (!path) {
        return report("out of memory");
    }
    if (frame < 0) {
        snprintf(path, size, "%s%s", stem, extension);
    } else {
        snprintf(path, size, "%s-%03d%s", stem, frame, extension);
    }
    int status = EXIT_FAILURE;
    if (!plan->folder || make_folder_of(path)) {
        status = sp_image_save(picture, path) ? EXIT_SUCCESS : report("%s", sp_error());
    }
    free(path);
    return status;
}
