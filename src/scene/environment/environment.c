// Making environments. All the filtering is done here on the processor, so every back end is given
// the same texels.
#include "scene/environment/environment.h"

#include "base/error.h"
#include "base/memory.h"
#include "image/image.h"
#include "scene/environment/source.h"

#include <stdlib.h>

enum {
    MIRROR_SIZE = 256,
    DIFFUSE_SIZE = 32,
    SHEEN_SIZE = 16,
    LARGEST_SKY = 8192,  // Across a panorama, which is four faces of a cube.
    LARGEST_SWATCH = 64, // A panorama with a side no longer than this may have any shape.
};

// Of each mip of the radiance. SceneEnvironmentSpecular() has the inverse.
static const float mip_roughness[] = {0, 0.125f, 0.25f, 0.5f, 0.75f, 1};

static int least(int a, int b)
{
    return a < b ? a : b;
}

// An empty image of the same kind, with no more than `around` texels around its horizon.
static sp_image smaller_shape(const sp_image *image, sp_format format, int around)
{
    return (sp_image){
        .format = format,
        .width = least(image->width, image->cube ? around / 4 : around),
        .height = least(image->height, image->cube ? around / 4 : around / 2),
        .cube = image->cube,
    };
}

static sp_image *create_cube(int size, int mips)
{
    return sp_image_create(&(sp_image){
        .format = SP_FORMAT_RGBA16F, .width = size, .height = size, .mips = mips, .cube = true});
}

static bool upload_copy(sp_environment *environment, sp_environment_map map, const sp_image *image)
{
    sp_texture_desc desc = {.image = image, .name = "environment"};
    environment->maps[map] = sp_texture_create(environment->device, &desc);
    return environment->maps[map].id != 0;
}

// Takes over `image`, which is NULL if it could not be made.
static bool upload(sp_environment *environment, sp_environment_map map, sp_image *image)
{
    bool uploaded = image && upload_copy(environment, map, image);
    sp_image_destroy(image);
    return uploaded;
}

static void fill_cubes(const sp_environment *environment, const sp_light_tree *tree,
                       const sp_image *radiance, const sp_image *diffuse, const sp_image *sheen)
{
    sp_filtered_mip mips[SP_COUNT_OF(mip_roughness) + 2];
    int count = 0;
    for (int mip = 1; mip < radiance->mips; mip++) {
        sp_lobe lobe = {.roughness = mip_roughness[mip + environment->skipped_mips]};
        mips[count++] = (sp_filtered_mip){radiance, mip, lobe};
    }
    mips[count++] = (sp_filtered_mip){diffuse, 0, {.roughness = 1}};
    mips[count++] = (sp_filtered_mip){sheen, 0, {.roughness = 0.5f, .sheen = true}};
    mips[count++] = (sp_filtered_mip){sheen, 1, {.roughness = 1, .sheen = true}};
    sp_light_tree_filter(tree, mips, count, sp_device_describe(environment->device).threads);
}

// `source` is RGBA32F, and no more detailed than the mirror's mip.
static bool filter(sp_environment *environment, const sp_image *source)
{
    int skipped = environment->skipped_mips;
    int tree_size = MIRROR_SIZE / 2 >> skipped;
    sp_light_tree *tree = sp_light_tree_create(tree_size);
    sp_image *radiance =
        create_cube(MIRROR_SIZE >> skipped, (int)SP_COUNT_OF(mip_roughness) - skipped);
    sp_image *diffuse = create_cube(DIFFUSE_SIZE, 1);
    sp_image *sheen = create_cube(SHEEN_SIZE, 2);
    bool made = tree && radiance && diffuse && sheen;
    if (made) {
        sp_source_fill_tree(source, tree, tree_size);
        environment->unit = sp_light_tree_finish(tree);
        sp_source_fill_cube(source, radiance, environment->unit);
        fill_cubes(environment, tree, radiance, diffuse, sheen);
    }
    made = made && upload_copy(environment, SP_ENVIRONMENT_RADIANCE, radiance) &&
           upload_copy(environment, SP_ENVIRONMENT_DIFFUSE, diffuse) &&
           upload_copy(environment, SP_ENVIRONMENT_SHEEN, sheen) &&
           upload(environment, SP_ENVIRONMENT_ALBEDO, sp_albedo_table());
    sp_image_destroy(sheen);
    sp_image_destroy(diffuse);
    sp_image_destroy(radiance);
    free(tree);
    return made;
}

// Takes over `source`, as upload() does.
static sp_environment *create(sp_device *device, sp_image *source, int skipped_mips)
{
    sp_environment *environment = source ? sp_alloc(1, sizeof *environment) : NULL;
    if (environment) {
        *environment = (sp_environment){.device = device, .users = 1, .skipped_mips = skipped_mips};
        if (!filter(environment, source)) {
            sp_environment_destroy(environment);
            environment = NULL;
        }
    }
    sp_image_destroy(source);
    return environment;
}

// Its lamps are soft, so it can do without the sharpest mip, which takes the most time.
sp_environment *sp_studio_create(sp_device *device)
{
    return create(device, sp_studio_image(MIRROR_SIZE / 2), 1);
}

sp_environment *sp_open_air_create(sp_device *device)
{
    sp_environment *environment = sp_alloc(1, sizeof *environment);
    if (environment) {
        *environment = (sp_environment){.device = device, .users = 1, .unit = 1};
        if (!upload(environment, SP_ENVIRONMENT_ALBEDO, sp_albedo_table())) {
            sp_environment_destroy(environment);
            environment = NULL;
        }
    }
    return environment;
}

static sp_image *shrink(const sp_image *image, sp_image shape, float unit)
{
    sp_image *copy = sp_image_create(&shape);
    if (copy && !(sp_shrink_light(image, copy, unit) && sp_shrink_light_mips(copy))) {
        sp_image_destroy(copy);
        return NULL;
    }
    return copy;
}

static bool keep_sky(sp_environment *environment, const sp_image *image)
{
    int limit = least(LARGEST_SKY, sp_device_describe(environment->device).max_texture_size);
    sp_image shape = smaller_shape(image, SP_FORMAT_RGBA16F, limit);
    shape.mips = sp_full_mip_count(shape.width, shape.height);
    return upload(environment, SP_ENVIRONMENT_SKY, shrink(image, shape, environment->unit));
}

static bool check_image(const sp_image *image)
{
    const sp_format_info *format = sp_format_describe(image->format);
    if (format->integer || format->channels < 3) {
        return sp_fail("%s does not hold red, green and blue light", format->name);
    }
    if (image->depth || image->layers != (image->cube ? 6 : 1)) {
        return sp_fail("it is %s, but must be one panorama or one cube",
                       image->depth ? "a volume" : "an array");
    }
    // Such a picture is most likely a cube's faces in a cross or a strip, or a mirrored ball.
    bool misshapen = 2 * image->width < 3 * image->height || image->width > 3 * image->height;
    return image->cube || !misshapen || least(image->width, image->height) <= LARGEST_SWATCH ||
           sp_fail("it is %dx%d, but a panorama is about twice as wide as it is high", image->width,
                   image->height);
}

static sp_environment *create_from_image(sp_device *device, const sp_image *given)
{
    sp_image image;
    if (!(device || sp_fail("the device is NULL")) || !sp_image_check_colors(given, &image) ||
        !check_image(&image)) {
        return NULL;
    }
    sp_image shape = smaller_shape(&image, SP_FORMAT_RGBA32F, 4 * MIRROR_SIZE);
    sp_environment *environment = create(device, shrink(&image, shape, 1), 0);
    if (environment && !keep_sky(environment, &image)) {
        sp_environment_destroy(environment);
        return NULL;
    }
    return environment;
}

sp_environment *sp_environment_create(sp_device *device, const sp_image *image)
{
    sp_environment *environment = create_from_image(device, image);
    if (!environment) {
        sp_fail("environment: %s", sp_error());
    }
    return environment;
}

sp_environment *sp_environment_load(sp_device *device, const char *path)
{
    sp_image *image = sp_image_load(path);
    if (!image) {
        return NULL;
    }
    sp_environment *environment = create_from_image(device, image);
    sp_image_destroy(image);
    if (!environment) {
        sp_fail("%s: %s", path, sp_error());
    }
    return environment;
}

void sp_environment_destroy(sp_environment *environment)
{
    if (!environment || --environment->users > 0) {
        return;
    }
    for (int map = 0; map < SP_ENVIRONMENT_MAP_COUNT; map++) {
        sp_texture_destroy(environment->device, environment->maps[map]);
    }
    free(environment);
}
