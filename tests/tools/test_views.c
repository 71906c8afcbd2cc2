// Khronos's sample models, drawn by southpaw render, against two other renderers' pictures.
//
// Arguments limit it to the views that match them, such as Fox-0 or 'Trans*'. Each picture is left
// in the working folder, as NAME.png.
#include "support/table.h"
#include "tools/command.h"

#include <southpaw/gfx.h>

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TEXT_SIZE = 4200
};

static double masked_psnr(const sp_image *a, const sp_image *b, const sp_image *mask)
{
    double squares = 0;
    double count = 0;
    for (int i = 0; i < mask->width * mask->height; i++) {
        int x = i % mask->width;
        int y = i / mask->width;
        for (int shift = 8; test_rgba_at(mask, x, y) >> 31 && shift < 32; shift += 8) {
            int step = (int)(test_rgba_at(a, x, y) >> shift & 255) -
                       (int)(test_rgba_at(b, x, y) >> shift & 255);
            squares += step * step;
            count++;
        }
    }
    assert_true(count > 0);
    return squares > 0 ? 10 * log10(255.0 * 255 * count / squares) : INFINITY;
}

static const char *reference_path(const char *name, const char *kind)
{
    char relative[TEXT_SIZE];
    snprintf(relative, sizeof relative, "gltf/pictures/%.200s.%s.png", name, kind);
    return test_data_path(relative);
}

// Zero if that renderer has no picture of this view.
static double compare(const char *drawn, const char *name, const char *renderer)
{
    if (access(reference_path(name, renderer), F_OK) != 0) {
        return 0;
    }
    sp_image *ours = test_load_picture(drawn);
    sp_image *theirs = test_load_picture(reference_path(name, renderer));
    sp_image *mask = test_load_picture(reference_path(name, "mask"));
    double psnr = masked_psnr(ours, theirs, mask);
    sp_image_destroy(ours);
    sp_image_destroy(theirs);
    sp_image_destroy(mask);
    return psnr;
}

static const char *join(char text[TEXT_SIZE], const char *start, const char *end)
{
    assert_true(snprintf(text, TEXT_SIZE, "%s%s", start, end) < TEXT_SIZE);
    return text;
}

static bool draw(test_table *view, const char *output)
{
    char texts[6][TEXT_SIZE];
    bool is_posed = strcmp(test_table_text(view, "animation"), "-") != 0;
    const char *model =
        join(texts[0], test_data_path("gltf/models/"), test_table_text(view, "model"));
    const char *sky = join(texts[1], "--environment=", test_data_path("gltf/sky.hdr"));
    const char *eye = join(texts[2], "--eye=", test_table_text(view, "eye"));
    const char *target = join(texts[3], "--target=", test_table_text(view, "target"));
    const char *clip = join(texts[4], "--animation=", test_table_text(view, "animation"));
    const char *time = join(texts[5], "--time=", test_table_text(view, "time"));
    int status = run("southpaw", "render", model, "-o", output, "--size", "384x384", "--fov", "35",
                     eye, target, sky, "--background", "environment", is_posed ? clip : NULL, time);
    fputs(last_errors(), stdout);
    return status == 0;
}

static bool passes(test_table *view, const char *name)
{
    char output[TEXT_SIZE];
    if (!draw(view, join(output, name, ".png"))) {
        printf("%-28s was not drawn\n", name);
        return false;
    }
    int mark = test_table_int(view, "pass_db");
    double khronos = compare(output, name, "khronos");
    double three = compare(output, name, "three");
    bool passed = fmax(khronos, three) >= mark;
    printf("%-28s Khronos %5.1f dB, three.js %5.1f dB, mark %d%s\n", name, khronos, three, mark,
           passed ? "" : ": too low");
    fflush(stdout);
    return passed;
}

static bool is_wanted(const char *name, char **patterns)
{
    bool wanted = !*patterns;
    for (; *patterns; patterns++) {
        wanted |= fnmatch(*patterns, name, 0) == 0;
    }
    return wanted;
}

static void each_view_is_as_near_to_a_reference_as_they_are_to_each_other(void **state)
{
    test_table view;
    int count = 0;
    int failures = 0;
    for (test_table_open(&view, "gltf/views.tsv"); test_table_next(&view);) {
        char name[TEXT_SIZE];
        if (is_wanted(join(name, test_table_text(&view, "name"), ""), *state)) {
            count++;
            failures += !passes(&view, name);
        }
    }
    printf("%d of %d views pass\n", count - failures, count);
    assert_true(count > 0);
    assert_int_equal(failures, 0);
}

int main(int argc, char **argv)
{
    sp_device *probe = sp_device_create(&(sp_device_desc){.width = 1, .height = 1});
    if (!probe) {
        const char *required = getenv("SOUTHPAW_REQUIRE_BACKENDS");
        fprintf(stderr, "The back end cannot start: %s\n", sp_error());
        return required && strcmp(required, "1") == 0 ? EXIT_FAILURE : TEST_SKIPPED;
    }
    sp_device_destroy(probe);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_view_is_as_near_to_a_reference_as_they_are_to_each_other,
                                  argv + (argc > 0)),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
