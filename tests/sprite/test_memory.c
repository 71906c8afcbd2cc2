// Counts Southpaw's allocations, which the linker sends through here.
#include "conformance/harness.h"

#include "text/box_font.h"

#include <stdatomic.h>

static atomic_int allocations;

// NOLINTBEGIN(bugprone-reserved-identifier)
#define COUNTED(name, parameters, arguments)                                                       \
    void *__real_##name parameters;                                                                \
    void *__wrap_##name parameters;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        allocations++;                                                                             \
        return __real_##name arguments;                                                            \
    }
COUNTED(malloc, (size_t size), (size))
COUNTED(calloc, (size_t count, size_t size), (count, size))
COUNTED(realloc, (void *memory, size_t size), (memory, size))
// NOLINTEND(bugprone-reserved-identifier)

static void draw_frame(sp_sprite_batch *batch, sp_texture texture, sp_font *font, int frame)
{
    uint64_t seed = 8;
    sp_sprite_batch_begin(batch, &(sp_view2d){.clear = &(sp_color){0}});
    for (int i = 0; i < 100000; i++) {
        sp_draw_sprite(batch, &(sp_sprite){texture, .position = {i % 997, i % 61},
                                           .z = test_random_between(&seed, 0, 1)});
    }
    sp_draw_circle(batch, (sp_vec2){9, 9}, 5, SP_RED, &(sp_pen){.layer = 1});
    sp_draw_textf(batch, &(sp_text_desc){font, .layer = 1}, "AV %c%*s", 'a' + frame % 2, frame, "");
    assert_ok(sp_sprite_batch_end(batch));
}

static void a_steady_frame_allocates_nothing(void **state)
{
    sp_device *device = *state;
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    sp_texture texture = sp_texture_create(device, &(sp_texture_desc){.width = 2, .height = 2});
    sp_font *font = box_font(BOX_GPOS);
    for (int frame = 0; frame < 10; frame++) {
        if (frame == 6) {
            assert_int_not_equal(atomic_exchange(&allocations, 0), 0);
        }
        draw_frame(batch, texture, font, frame);
        assert_ok(sp_device_present(device));
    }
    assert_int_equal(allocations, 0);
    sp_font_destroy(font);
    sp_sprite_batch_destroy(batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {device_test(a_steady_frame_allocates_nothing)};
    return run_device_tests(tests);
}
