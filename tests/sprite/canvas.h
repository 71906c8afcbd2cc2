// What the 2D tests share: a device with a batch, and textures drawn in letters.
#ifndef SP_TESTS_SPRITE_CANVAS_H
#define SP_TESTS_SPRITE_CANVAS_H

#include "conformance/harness.h"

#include <southpaw/atlas.h>
#include <southpaw/text.h>

#define STEP (1 / 255.0f)

// A test's `*state`.
typedef struct canvas {
    sp_device *device;
    sp_sprite_batch *batch;
    int messages; // That the batch has logged. The test fails unless it leaves this at 0.
} canvas;

#define canvas_test(function)                                                                      \
    cmocka_unit_test_prestate_setup_teardown(function, canvas_open, canvas_close, #function)
int canvas_open(void **state);
int canvas_close(void **state);

// Each file's tests.
typedef struct test_list {
    const struct CMUnitTest *tests;
    size_t count;
} test_list;
#define TEST_LIST(name, tests) const test_list name = {tests, sizeof(tests) / sizeof((tests)[0])}
extern const test_list sprite_tests, order_tests, style_tests, view_tests, shape_tests,
    atlas_pack_tests, atlas_file_tests, animation_tests, pixel_art_tests;

// Begins the batch on a black screen.
canvas *canvas_begin(void **state);

// Ends the batch, and reads the screen.
const sp_image *canvas_end(canvas *c);

// An image of one letter a texel, with a space between rows: R, G, B, Y, W, K (black), and .
// (clear).
sp_image *letter_image(const char *rows);
sp_texture letter_texture(sp_device *device, const char *rows);

// Fails unless the pixels from (x, y) are these letters, to within a step.
#define assert_letters(image, x, y, rows) check_letters(image, x, y, rows, __FILE__, __LINE__)
void check_letters(const sp_image *image, int x, int y, const char *rows, const char *file,
                   int line);

// The bounds of the pixels that have any red, and the sum of their red.
sp_irect ink_bounds(const sp_image *image);
double ink_amount(const sp_image *image);

#define assert_ink(image, ...) check_ink(image, (sp_irect){__VA_ARGS__}, __FILE__, __LINE__)
void check_ink(const sp_image *image, sp_irect expected, const char *file, int line);

#endif
