// Carries the light of a panorama or a cube over to a tree, and to a cube of another size.
#include "scene/environment/source.h"

#include "scene/environment/cube.h"
#include "scene/values.h"

// Two neighbouring texels along an axis, and how far a place lies towards the second.
typedef struct span {
    int low;
    int high;
    float part;
} span;

static span span_at(float place, int size, bool wraps)
{
    float at = place * (float)size + 0.5f;
    int high = (int)at;
    span found = {high - 1, high, at - (float)high};
    if (found.low < 0) {
        found.low = wraps ? size - 1 : 0;
    }
    if (found.high >= size) {
        found.high = wraps ? 0 : size - 1;
    }
    return found;
}

static sp_vec3 blend(const sp_color *row, span across)
{
    return sp_vec3_lerp(sp_color_rgb(row[across.low]), sp_color_rgb(row[across.high]), across.part);
}

// A panorama is face 0.
static sp_vec3 sample(const sp_image *source, sp_cube_place place)
{
    span across = span_at(place.u, source->width, !source->cube);
    span down = span_at(place.v, source->height, false);
    size_t width = (size_t)source->width;
    const sp_color *face = (const sp_color *)source->data + width * source->height * place.face;
    return sp_vec3_lerp(blend(face + width * down.low, across),
                        blend(face + width * down.high, across), down.part);
}

// A whole number of samples to each texel gives every texel the same weight.
static int sample_count(int texels, int least)
{
    return (least + texels - 1) / texels * texels;
}

static void add_cube(const sp_image *source, sp_light_tree *tree, int tree_size)
{
    int size = sample_count(source->width, tree_size);
    float area = 4 / (float)(size * size);
    for (int face = 0; face < SP_CUBE_FACES; face++) {
        for (int i = 0; i < size * size; i++) {
            sp_cube_place place = sp_cube_texel(face, i % size, i / size, size);
            sp_vec3 point = sp_cube_point(place);
            float nearness = 1 / sqrtf(sp_vec3_dot(point, point));
            sp_light_tree_add(tree, sp_vec3_scale(point, nearness), sample(source, place),
                              area * nearness * nearness * nearness);
        }
    }
}

static void add_panorama(const sp_image *source, sp_light_tree *tree, int tree_size)
{
    int width = sample_count(source->width, 8 * tree_size);
    int height = sample_count(source->height, 4 * tree_size);
    float step = 2 * SP_PI / (float)width;
    float area = step * SP_PI / (float)height;
    double step_cosine = sp_cos(step);
    double step_sine = sp_sin(step);
    for (int y = 0; y < height; y++) {
        float v = ((float)y + 0.5f) / (float)height;
        float radius = sp_sin(v * SP_PI);
        float up = sp_cos(v * SP_PI);
        double x = -radius * sp_cos(step / 2);
        double z = radius * sp_sin(step / 2);
        for (int i = 0; i < width; i++) {
            sp_cube_place place = {0, ((float)i + 0.5f) / (float)width, v};
            sp_light_tree_add(tree, (sp_vec3){(float)x, up, (float)z}, sample(source, place),
                              area * radius);
            double turned = x * step_cosine + z * step_sine;
            z = z * step_cosine - x * step_sine;
            x = turned;
        }
    }
}

void sp_source_fill_tree(const sp_image *source, sp_light_tree *tree, int tree_size)
{
    (source->cube ? add_cube : add_panorama)(source, tree, tree_size);
}

static sp_cube_place on_panorama(sp_cube_place place)
{
    sp_vec3 point = sp_cube_point(place);
    float longitude = sp_atan2(-point.z, point.x);
    float from_top = sp_atan2(sqrtf(point.x * point.x + point.z * point.z), point.y);
    return (sp_cube_place){0, sp_clamp(longitude / (2 * SP_PI) + 0.5f, 0, 1), from_top / SP_PI};
}

void sp_source_fill_cube(const sp_image *source, const sp_image *cube, float unit)
{
    int size = cube->width;
    for (int face = 0; face < SP_CUBE_FACES; face++) {
        uint16_t *texel = sp_image_level(cube, 0, face).data;
        for (int i = 0; i < size * size; i++, texel += 4) {
            sp_cube_place place = sp_cube_texel(face, i % size, i / size, size);
            sp_vec3 light = sample(source, source->cube ? place : on_panorama(place));
            sp_store_light(texel, sp_vec3_scale(light, 1 / unit));
        }
    }
}
