#include "canvas.h"

#include <stdlib.h>
#include <string.h>

static void count_message(void *user, sp_log_level level, const char *message)
{
    (void)level;
    (void)message;
    ((canvas *)user)->messages++;
}

int canvas_open(void **state)
{
    if (test_begin(state) != 0) {
        return -1;
    }
    canvas *c = calloc(1, sizeof *c);
    assert_non_null(c);
    c->device = *state;
    c->batch = sp_sprite_batch_create(c->device, &(sp_sprite_batch_desc){{count_message, c}});
    *state = c;
    return c->batch ? 0 : -1;
}

int canvas_close(void **state)
{
    canvas c = *(canvas *)*state;
    if (c.messages) {
        print_error("the batch logged a failure; the last error was: %s\n", sp_error());
    }
    sp_sprite_batch_destroy(c.batch);
    free(*state);
    *state = c.device;
    return test_finish(state) || c.messages ? -1 : 0;
}

canvas *canvas_begin(void **state)
{
    canvas *c = *state;
    assert_ok(sp_sprite_batch_begin(c->batch, &(sp_view2d){.clear = &(sp_color){0, 0, 0, 1}}));
    return c;
}

const sp_image *canvas_end(canvas *c)
{
    assert_ok(sp_sprite_batch_end(c->batch));
    return test_read(c->device, sp_device_screen(c->device));
}

static sp_color color_of(char letter)
{
    return sp_rgba(strchr("RYW", letter) != NULL, strchr("GYW", letter) != NULL,
                   strchr("BW", letter) != NULL, letter != '.');
}

sp_image *letter_image(const char *rows)
{
    int width = (int)strcspn(rows, " ");
    int height = ((int)strlen(rows) + 1) / (width + 1);
    sp_image *image = sp_image_create(&(sp_image){.width = width, .height = height});
    assert_ok(image);
    uint8_t *texel = image->data;
    for (; *rows; rows++) {
        if (*rows != ' ') {
            sp_color color = color_of(*rows);
            memcpy(texel, (uint8_t[]){color.r * 255, color.g * 255, color.b * 255, color.a * 255},
                   4);
            texel += 4;
        }
    }
    return image;
}

sp_texture letter_texture(sp_device *device, const char *rows)
{
    sp_image *image = letter_image(rows);
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.image = image});
    sp_image_destroy(image);
    assert_ok(texture.id);
    return texture;
}

void check_letters(const sp_image *image, int x, int y, const char *rows, const char *file,
                   int line)
{
    for (int column = x; *rows; rows++) {
        if (*rows == ' ') {
            column = x;
            y++;
        } else {
            test_assert_pixel(image, column++, y, 1.01f * STEP, color_of(*rows), file, line);
        }
    }
}

sp_irect ink_bounds(const sp_image *image)
{
    int left = image->width;
    int top = -1;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (test_pixel(image, x, y).r > 0) {
                left = x < left ? x : left;
                right = x >= right ? x + 1 : right;
                top = top < 0 ? y : top;
                bottom = y + 1;
            }
        }
    }
    return right ? (sp_irect){left, top, right - left, bottom - top} : (sp_irect){0};
}

double ink_amount(const sp_image *image)
{
    double sum = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        sum += test_pixel(image, i % image->width, i / image->width).r;
    }
    return sum;
}

void check_ink(const sp_image *image, sp_irect expected, const char *file, int line)
{
    sp_irect ink = ink_bounds(image);
    if (memcmp(&ink, &expected, sizeof ink) != 0) {
        print_error("the ink is %dx%d at (%d, %d), not %dx%d at (%d, %d)\n", ink.width, ink.height,
                    ink.x, ink.y, expected.width, expected.height, expected.x, expected.y);
        _fail(file, line);
    }
}
