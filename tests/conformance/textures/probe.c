#include "conformance/textures/probe.h"

#include <southpaw/shader.h>

#include <stdio.h>
#include <string.h>

const texture_shape texture_shapes[SHAPE_COUNT] = {
    {SP_TEXTURE_1D, "Texture1D", "x", {.width = 21, .height = 1}},
    {SP_TEXTURE_1D_ARRAY, "Texture1DArray", "xz", {.width = 10, .height = 1, .layers = 3}},
    {SP_TEXTURE_2D, "Texture2D", "xy", {.width = 19, .height = 6}},
    {SP_TEXTURE_2D_ARRAY, "Texture2DArray", "xyz", {.width = 7, .height = 5, .layers = 3}},
    {SP_TEXTURE_3D, "Texture3D", "xyz", {.width = 6, .height = 3, .depth = 9}},
};

const sp_format typical_formats[TYPICAL_COUNT] = {
    SP_FORMAT_RGBA8,    SP_FORMAT_RG16,     SP_FORMAT_RGBA16F,    SP_FORMAT_R32F,
    SP_FORMAT_R32_UINT, SP_FORMAT_RG8_UINT, SP_FORMAT_RGBA32_INT,
};

const texture_shape *shape_of(sp_texture_kind kind)
{
    int i = 0;
    while (i + 1 < SHAPE_COUNT && texture_shapes[i].kind != kind) {
        i++;
    }
    assert_int_equal(texture_shapes[i].kind, kind);
    return &texture_shapes[i];
}

sp_image image_like(const texture_shape *shape, sp_format format, int mips)
{
    sp_image image = shape->image;
    image.format = format;
    image.mips = mips;
    return image;
}

sp_texture make_texture(sp_device *device, sp_texture_desc desc)
{
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(texture.id);
    return texture;
}

sp_texture make_view(sp_device *device, sp_texture_view_desc desc)
{
    sp_texture view = sp_texture_create_view(device, &desc);
    assert_ok(view.id);
    return view;
}

sp_texture make_blank(sp_device *device, sp_image image, sp_texture_desc desc)
{
    desc.format = image.format;
    desc.width = image.width;
    desc.height = image.height;
    desc.depth = image.depth;
    desc.mips = image.mips;
    desc.layers = image.layers;
    return make_texture(device, desc);
}

const char *text(const char *format, ...)
{
    static char texts[8][2048];
    static size_t calls;
    char *result = texts[calls++ % SP_COUNT_OF(texts)];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(result, sizeof texts[0], format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof texts[0] - 1);
    return result;
}

static sp_shader *compile(const char *source)
{
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){.source = source, .entry = "main"});
    assert_ok(shader);
    return shader;
}

void draw_code(sp_device *device, const char *source, sp_pipeline_desc desc)
{
    sp_shader *vertex_shader =
        compile("float4 main(uint id : SV_VertexID) : SV_Position\n"
                "{ return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0.5, 1); }");
    sp_shader *pixel_shader = compile(source);
    desc.vertex_shader = vertex_shader;
    desc.pixel_shader = pixel_shader;
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    sp_shader_destroy(vertex_shader);
    sp_shader_destroy(pixel_shader);
    assert_ok(pipeline.id && sp_set_pipeline(device, pipeline) &&
              sp_draw(device, &(sp_draw_desc){.count = 3}));
    sp_pipeline_destroy(device, pipeline);
}

void dispatch_code(sp_device *device, const char *source, int x, int y, int z)
{
    sp_shader *shader = compile(source);
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = shader});
    sp_shader_destroy(shader);
    assert_ok(pipeline.id && sp_set_pipeline(device, pipeline) && sp_dispatch(device, x, y, z));
    sp_pipeline_destroy(device, pipeline);
}

static const char *probe_source(const probe *job, sp_format format)
{
    return text("%s<%s> t : register(t0);\n"
                "Texture2D<float4> inputs : register(t1);\n"
                "%s s : register(s0);\n"
                "%s main(float4 position : SV_Position) : SV_Target\n"
                "{\n"
                "    float4 p = inputs.Load(int3(position.xy, 0));\n"
                "    int4 n = (int4)p;\n"
                "    %s\n"
                "    return %s;\n"
                "}\n",
                job->type, hlsl_type(format),
                job->sampler.compare ? "SamplerComparisonState" : "SamplerState", hlsl_type(format),
                job->before ? job->before : "", job->expression);
}

void run_probe(sp_device *device, probe *job)
{
    sp_format format =
        job->texture.id ? sp_texture_describe(device, job->texture).format : job->format;
    const sp_format_info *info = sp_format_describe(format);
    sp_format widest = info->signed_integer ? SP_FORMAT_RGBA32_INT
                       : info->integer      ? SP_FORMAT_RGBA32_UINT
                                            : SP_FORMAT_RGBA32F;
    sp_texture target = test_target(device, widest, PROBE_SIDE, PROBE_SIDE);
    sp_image image = {SP_FORMAT_RGBA32F, PROBE_SIDE, PROBE_SIDE, .data = job->inputs};
    sp_texture inputs = make_texture(device, (sp_texture_desc){.image = &image});
    sp_sampler sampler = sp_sampler_create(device, &job->sampler);
    assert_ok(sampler.id && sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
    assert_ok(job->buffer.id ? sp_set_buffer(device, SP_STAGE_PIXEL, 0, job->buffer)
                             : sp_set_texture(device, SP_STAGE_PIXEL, 0, job->texture));
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, 1, inputs) &&
              sp_set_sampler(device, SP_STAGE_PIXEL, 0, sampler));
    draw_code(device, probe_source(job, format), (sp_pipeline_desc){0});
    assert_ok(sp_pass_end(device));
    const sp_image *results = test_read(device, target);
    for (int i = 0; i < PROBE_COUNT; i++) {
        job->results[i] = texel_at(results, 0, i % PROBE_SIDE, i / PROBE_SIDE, 0);
    }
    sp_sampler_destroy(device, sampler);
    sp_texture_destroy(device, inputs);
    sp_texture_destroy(device, target);
}

int random_int(uint64_t *seed, int low, int high)
{
    return low + (int)((test_random(seed) >> 8) % (uint32_t)(high - low + 1));
}

static float place_along(uint64_t *seed, int size)
{
    const int outside[] = {-1, size, -(1 << 30), 1 << 30, 1 << 16};
    int choice = random_int(seed, 0, 39);
    return (float)(choice < (int)SP_COUNT_OF(outside) ? outside[choice]
                                                      : random_int(seed, 0, size - 1));
}

void choose_places(probe *job, const texture_shape *shape, const sp_image *image)
{
    uint64_t seed = image->format;
    for (int i = 0; i < PROBE_COUNT; i++) {
        sp_vec4 *place = &job->inputs[i];
        place->w = place_along(&seed, image->mips);
        int mip = place->w > 0 && place->w < (float)image->mips ? (int)place->w : 0;
        place->x = place_along(&seed, size_at(image->width, mip));
        place->y = strchr(shape->place, 'y') ? place_along(&seed, size_at(image->height, mip)) : 0;
        place->z = strchr(shape->place, 'z') ? place_along(&seed, layers_at(image, mip)) : 0;
    }
}

void assert_places_loaded(const probe *job, const sp_image *image)
{
    for (int i = 0; i < PROBE_COUNT; i++) {
        int x = (int)job->inputs[i].x;
        int y = (int)job->inputs[i].y;
        int z = (int)job->inputs[i].z;
        int mip = (int)job->inputs[i].w;
        if (is_inside(image, mip, x, y, z)) {
            assert_loaded(image->format, job->results[i], texel_at(image, mip, x, y, z), i);
        } else {
            assert_nothing_loaded(image->format, job->results[i], i);
        }
    }
}

// Integers stay within their channels, since Vulkan leaves the others undefined.
const char *made_source(sp_format format)
{
    const format_rule *rule = rule_of(format);
    const char *value = rule->kind == UNSIGNED ? text("h >> %d", 32 - rule->bits[0])
                        : rule->kind == SIGNED ? text("asint(h) >> %d", 32 - rule->bits[0])
                                               : "float4(h >> 15) / 65536 - 0.5";
    return text("%s made(int3 n)\n"
                "{\n"
                "    uint4 h = uint4(int4(1, 2, 3, 4) + n.x * 4 + n.y * 1024 + n.z * 262144);\n"
                "    h *= 2654435761u;\n"
                "    return %s;\n"
                "}\n",
                hlsl_type(format), value);
}

texel made_texel(sp_format format, int x, int y, int z)
{
    const format_rule *rule = rule_of(format);
    texel result;
    for (int c = 0; c < 4; c++) {
        uint32_t hash = (uint32_t)(c + 1 + x * 4 + y * 1024 + z * 262144) * 2654435761u;
        double whole = rule->kind == SIGNED ? (double)(int32_t)hash : (double)hash;
        result.c[c] = rule->kind >= UNSIGNED ? floor(ldexp(whole, rule->bits[0] - 32))
                                             : (hash >> 15) / 65536.0 - 0.5;
    }
    return result;
}
