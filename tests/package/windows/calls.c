// Each way that a value crosses from one compiler's code to another's. The exit status is the
// number of the first check that fails.
#include <southpaw/southpaw.h>

// Eight bytes travel in an integer register, though they are floats.
static bool passes_small_structs(void)
{
    sp_vec2 unit = sp_vec2_normalize((sp_vec2){0, -4});
    return unit.x == 0 && unit.y == -1 &&
           sp_rect_contains((sp_rect){1, 2, 3, 4}, (sp_vec2){2, 5}) &&
           !sp_rect_contains((sp_rect){1, 2, 3, 4}, (sp_vec2){5, 2});
}

static bool passes_large_structs(void)
{
    sp_mat4 moved = sp_mat4_multiply(sp_mat4_translation((sp_vec3){1, 2, 3}),
                                     sp_mat4_translation((sp_vec3){10, 20, 30}));
    sp_vec3 point = sp_vec3_transform_point((sp_vec3){100, 200, 300}, moved);
    return point.x == 111 && point.y == 222 && point.z == 333;
}

static bool returns_memory(void)
{
    size_t size = 0;
    char *bytes = sp_file_save("saved.txt", "ab\n", 3) ? sp_file_load("saved.txt", &size) : NULL;
    bool right = bytes && size == 3 && bytes[2] == '\n';
    sp_file_free(bytes);
    return right;
}

static void count_warning(void *user, sp_log_level level, const char *message)
{
    *(int *)user += level == SP_LOG_WARNING && *message;
}

static bool calls_back(void)
{
    int warnings = 0;
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .source = "float4 PS(float4 p : SV_Position) : SV_Target { float2 v = p; return v.xyxy; }",
        .logger = {count_warning, &warnings},
    });
    sp_shader_destroy(shader);
    return shader && warnings == 1;
}

// Draws either the text or its parts, and sums the picture's bytes by position.
static uint64_t picture_of_text(sp_device *device, bool formatted)
{
    sp_sprite_batch *batch = sp_sprite_batch_create(device, NULL);
    sp_pass_begin(device, NULL);
    sp_sprite_batch_begin(batch, NULL);
    bool drawn = formatted ? sp_draw_textf(batch, NULL, "%.1f %s %zu %lld", 2.5, "x", (size_t)7,
                                           -(1LL << 40))
                           : sp_draw_text(batch, NULL, "2.5 x 7 -1099511627776");
    sp_sprite_batch_end(batch);
    sp_pass_end(device);
    sp_image *picture = sp_texture_read(device, sp_device_screen(device), 0, 0);
    uint64_t sum = 0;
    for (int i = 0; drawn && picture && i < picture->width * picture->height * 4; i += 4) {
        sum = sum * 31 + ((const uint8_t *)picture->data)[i];
    }
    sp_image_destroy(picture);
    sp_sprite_batch_destroy(batch);
    return sum;
}

static bool passes_variable_arguments(void)
{
    sp_device *device = sp_device_create(&(sp_device_desc){.width = 320, .height = 40});
    uint64_t expected = picture_of_text(device, false);
    bool right = expected != 0 && picture_of_text(device, true) == expected;
    sp_device_destroy(device);
    return right;
}

int main(void)
{
    bool (*const checks[])(void) = {passes_small_structs, passes_large_structs, returns_memory,
                                    calls_back, passes_variable_arguments};
    for (int i = 0; i < (int)(sizeof checks / sizeof *checks); i++) {
        if (!checks[i]()) {
            return i + 1;
        }
    }
    return 0;
}
