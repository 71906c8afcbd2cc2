#include "world.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEXTURE_SIZE = 512
};

static bench_part *add_part(bench_world *world, sp_shape shape, int texture, int count)
{
    bench_part *part = &world->parts[world->part_count++];
    *part = (bench_part){.shape = shape, .texture = texture, .count = count};
    part->positions = bench_alloc((size_t)count, sizeof *part->positions);
    return part;
}

static void make_room(bench_world *world, int scale)
{
    world->eye = (sp_vec3){0, 4, -7};
    world->sun_direction = (sp_vec3){0, -1, 0};
    world->lamp_position = (sp_vec3){0, 10, 0};
    world->lamp_range = 25;
    world->lamp_attenuation = (sp_vec3){0, 0.1f, 0};
    world->texture_count = 3;

    sp_shape ground = {SP_SHAPE_PLANE, {20, 0, 20}, .columns = scale, .repeat = {5, 5}};
    sp_shape wall = {SP_SHAPE_PLANE, {20, 0, 8}, .columns = scale, .repeat = {5, 1.5f}};
    add_part(world, (sp_shape){SP_SHAPE_BOX, {2, 2, 2}, .columns = scale}, 0, 1);
    add_part(world, ground, 1, 1)->positions[0].y = -1;
    static const sp_vec3 walls[] = {{0, 3, 10}, {10, 3, 0}, {0, 3, -10}, {-10, 3, 0}};
    for (int i = 0; i < 4; i++) {
        bench_part *part = add_part(world, wall, 2, 1);
        part->rotation = sp_quat_from_euler(-SP_PI / 2, (float)i * SP_PI / 2, 0);
        part->positions[0] = walls[i];
    }
}

static int compare_distances(const void *a, const void *b, void *eye)
{
    float first = sp_vec3_distance(*(const sp_vec3 *)a, *(const sp_vec3 *)eye);
    float second = sp_vec3_distance(*(const sp_vec3 *)b, *(const sp_vec3 *)eye);
    return (first > second) - (first < second);
}

static int compare_distances_reversed(const void *a, const void *b, void *eye)
{
    return compare_distances(b, a, eye);
}

// More crates are smaller, and fill the same space.
static void make_crates(bench_world *world, int scale, bool far_to_near)
{
    world->eye = (sp_vec3){30, 25, -80};
    world->lamp_position = (sp_vec3){45, 40, -55};
    world->lamp_range = 200;
    world->lamp_attenuation = (sp_vec3){0, 0.02f, 0};

    int side = (int)lround(25 * cbrt(scale));
    int layers = (int)lround(10000.0 * scale / (side * side));
    float spacing = 75.0f / (float)side;
    float size = spacing * 2 / 3;
    bench_part *part =
        add_part(world, (sp_shape){SP_SHAPE_BOX, {size, size, size}}, 0, side * layers * side);
    sp_vec3 middle = sp_vec3_scale(sp_vec3_make(side - 1, layers - 1, side - 1), 0.5f);
    for (int i = 0; i < part->count; i++) {
        int row = i / side;
        int layer = row / side;
        sp_vec3 cell = sp_vec3_make(i % side, layer, row % side);
        part->positions[i] = sp_vec3_scale(sp_vec3_subtract(cell, middle), spacing);
    }
    qsort_r(part->positions, (size_t)part->count, sizeof *part->positions,
            far_to_near ? compare_distances_reversed : compare_distances, &world->eye);
}

static void make_sphere(bench_world *world, int scale)
{
    world->eye = (sp_vec3){0, 0, -2.2f};
    world->lamp_position = (sp_vec3){3, 3, -4};
    world->lamp_range = 25;
    world->lamp_attenuation = (sp_vec3){0, 0.2f, 0};

    // The two rows at the poles have one triangle a cell.
    int rows = (int)lround(500 * sqrt(scale));
    add_part(world, (sp_shape){SP_SHAPE_SPHERE, .radius = 1, .columns = 2 * rows, .rows = rows + 1},
             0, 1);
}

bool bench_is_moving(const char *scene)
{
    return strcmp(scene, "moving") == 0 || strcmp(scene, "moving-children") == 0 ||
           strcmp(scene, "moving-shadows") == 0;
}

bench_world bench_make_world(const bench_options *options)
{
    bench_world world = {
        .texture_count = 1,
        .material = {0.5f, 0.6f, 0.1f},
        .power = 50,
        .light = {0.5f, 0.8f, 0.5f},
        .sun_direction = {0.36f, -0.8f, 0.48f},
        .size = sp_vec2_make(options->width, options->height),
    };
    const char *name = options->scenes[0];
    if (strcmp(name, "room") == 0) {
        make_room(&world, options->scale);
    } else if (strcmp(name, "dense") == 0) {
        make_sphere(&world, options->scale);
    } else if (strcmp(name, "overdraw") == 0) {
        make_crates(&world, options->scale, true);
    } else {
        bench_require(strcmp(name, "crates") == 0 || bench_is_moving(name),
                      "there is no scene \"%s\"", name);
        make_crates(&world, options->scale, false);
    }
    return world;
}

sp_camera bench_camera(sp_vec3 eye, int frame)
{
    sp_quat sway = sp_quat_from_euler(0, 0.05f * sp_sin(0.1f * (float)frame), 0);
    sp_camera camera = {.position = sp_vec3_rotate(eye, sway), .near_z = 0.5f};
    sp_camera_look_at(&camera, (sp_vec3){0}, (sp_vec3){0});
    return camera;
}

// Courses of grainy blocks. They are cheap to make, since that counts in both sides' start.
sp_image *bench_make_texture(int index)
{
    static const struct {
        uint8_t color[3];
        int width_bits;
        int height_bits;
    } styles[BENCH_MAX_TEXTURES] = {
        {{200, 150, 90}, 9, 6}, {{170, 175, 185}, 7, 7}, {{185, 95, 70}, 7, 5}};
    int width_bits = styles[index].width_bits;
    int height_bits = styles[index].height_bits;

    sp_image *top = sp_image_create(&(sp_image){.width = TEXTURE_SIZE, .height = TEXTURE_SIZE});
    bench_check(top);
    uint8_t *texel = top->data;
    uint32_t noise = 1;
    for (int y = 0; y < TEXTURE_SIZE; y++) {
        for (int x = 0; x < TEXTURE_SIZE; x++, texel += 4) {
            noise = noise * 1664525 + 1013904223;
            int shifted = x + (y >> height_bits << (width_bits - 1));
            bool joint =
                (shifted & ((1 << width_bits) - 1)) < 4 || (y & ((1 << height_bits) - 1)) < 4;
            int brightness = (joint ? 110 : 225) + (int)(noise >> 27);
            for (int channel = 0; channel < 3; channel++) {
                texel[channel] = (uint8_t)(styles[index].color[channel] * brightness >> 8);
            }
            texel[3] = UINT8_MAX;
        }
    }
    sp_image *chain = sp_image_generate_mips(top);
    bench_check(chain);
    sp_image_destroy(top);
    return chain;
}
