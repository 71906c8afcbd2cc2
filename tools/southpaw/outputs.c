#include "outputs.h"

#include "command.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

// The length of a file's name without its extension.
static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name));
}

static bool is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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
    bool is_png = has_extension(name, ".png") && !is_folder(output);
    *plan = (outputs){.folder = is_png ? NULL : output, .file = is_png ? output : NULL};
    if (is_png && count > 1) {
        report("%s: for several models, the output must be a folder", output);
        return EXIT_USAGE;
    }
    if (!is_png && count == 1 && name[stem_length(name)] && !is_folder(output)) {
        report("%s: the output must end in .png, or in / for a folder", output);
        return EXIT_USAGE;
    }
    plan->stems = calloc(count, sizeof *plan->stems);
    while (plan->stems && plan->count < count) {
        char *stem = is_png ? strndup(output, strlen(output) - strlen(".png"))
                            : choose_stem(plan, models[plan->count]);
        if (!stem) {
            break;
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

// Makes each folder on the way to a file.
static bool make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!is_folder(path) && mkdir(path, 0777) != 0 && !is_folder(path)) {
            report("%s: %s", path, strerror(errno));
            return false;
        }
        *slash = '/';
    }
    return true;
}

int outputs_save(const outputs *plan, int model, int frame, const sp_image *picture)
{
    const char *stem = plan->stems[model];
    const char *extension = plan->file ? plan->file + strlen(stem) : ".png";
    char *path;
    if ((frame < 0 ? asprintf(&path, "%s%s", stem, extension)
                   : asprintf(&path, "%s-%03d%s", stem, frame, extension)) < 0) {
        return report("out of memory");
    }
    int status = EXIT_FAILURE;
    if (!plan->folder || make_folders(path)) {
        status = sp_image_save(picture, path) ? EXIT_SUCCESS : report("%s", sp_error());
    }
    free(path);
    return status;
}
