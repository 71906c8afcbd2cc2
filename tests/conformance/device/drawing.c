#include "conformance/device/drawing.h"

#include <string.h>

vertex vertex_at(const sp_device *device, float x, float y, float depth, sp_color color)
{
    sp_pass_info pass = sp_pass_describe(device);
    return (vertex){
        .position = {(float)(2.0 * x / pass.width - 1), (float)(1 - 2.0 * y / pass.height), depth,
                     1},
        .color = color,
    };
}

vertex with_w(vertex point, float w)
{
    point.position = sp_vec4_scale(point.position, w);
    return point;
}

sp_pipeline make_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    if (!desc.vertex_shader) {
        desc.vertex_shader = &suite_VS;
        desc.pixel_shader = desc.pixel_shader ? desc.pixel_shader : &suite_PSColor;
    }
    sp_vertex_element *elements = desc.layout.elements;
    if (!elements[0].semantic) {
        elements[0] = (sp_vertex_element){"POSITION", SP_VERTEX_FLOAT4};
        elements[1] = (sp_vertex_element){"COLOR", SP_VERTEX_FLOAT4};
        elements[2] = (sp_vertex_element){"TEXCOORD", SP_VERTEX_FLOAT4};
    }
    if (desc.vertex_shader == &suite_VSInstanced) {
        elements[3] = (sp_vertex_element){"SHIFT", SP_VERTEX_FLOAT4, .slot = 1};
        elements[4] = (sp_vertex_element){"SHADE", SP_VERTEX_FLOAT4, .slot = 1};
        desc.layout.slots[1].per_instance = true;
    }
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    assert_ok(pipeline.id);
    return pipeline;
}

void use_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    assert_ok(sp_set_pipeline(device, make_pipeline(device, desc)));
}

sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size)
{
    sp_buffer buffer = sp_buffer_create(
        device, &(sp_buffer_desc){.kind = kind, .size = size, .data = data, .dynamic = !data});
    assert_ok(buffer.id);
    return buffer;
}

sp_buffer make_dynamic_buffer(sp_device *device, sp_buffer_kind kind, size_t size)
{
    return make_buffer(device, kind, NULL, size);
}

sp_texture make_texture(sp_device *device, sp_texture_desc desc)
{
    sp_texture texture = sp_texture_create(device, &desc);
    assert_ok(texture.id);
    return texture;
}

sp_texture make_solid_texture(sp_device *device, sp_color color)
{
    uint8_t texel[] = {(uint8_t)lrintf(color.r * 255), (uint8_t)lrintf(color.g * 255),
                       (uint8_t)lrintf(color.b * 255), (uint8_t)lrintf(color.a * 255)};
    sp_image image = {.width = 1, .height = 1, .data = texel};
    return make_texture(device, (sp_texture_desc){.image = &image});
}

void use_constants(sp_device *device, sp_stages stages, int slot, const void *data, size_t size)
{
    assert_ok(sp_set_constants(device, stages, slot,
                               make_buffer(device, SP_BUFFER_CONSTANT, data, size)));
}

void use_sampler(sp_device *device, int slot, sp_sampler_desc desc)
{
    sp_sampler sampler = sp_sampler_create(device, &desc);
    assert_ok(sampler.id && sp_set_sampler(device, SP_STAGE_PIXEL, slot, sampler));
}

void begin_screen(sp_device *device)
{
    assert_ok(sp_pass_begin(device, NULL));
}

sp_texture begin_target(sp_device *device, sp_format format, int width, int height)
{
    sp_texture target = test_target(device, format, width, height);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.colors[0].texture = target}));
    return target;
}

sp_pass_desc begin_targets(sp_device *device, sp_format format, int width, int height)
{
    sp_pass_desc pass = {0};
    for (int i = 0; i < SP_MAX_COLOR_TARGETS; i++) {
        pass.colors[i].texture = test_target(device, format, width, height);
    }
    assert_ok(sp_pass_begin(device, &pass));
    return pass;
}

const sp_image *end_target(sp_device *device, sp_texture target)
{
    assert_ok(sp_pass_end(device));
    return test_read(device, target);
}

const sp_image *end_screen(sp_device *device)
{
    return end_target(device, sp_device_screen(device));
}

void draw_vertices(sp_device *device, const vertex *vertices, int count)
{
    sp_buffer buffer = make_buffer(device, SP_BUFFER_VERTEX, vertices, count * sizeof *vertices);
    assert_ok(sp_set_vertices(device, 0, buffer, 0));
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = count}));
    sp_buffer_destroy(device, buffer);
}

void box_vertices(const sp_device *device, box shape, vertex vertices[6])
{
    static const sp_vec2 corners[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
    sp_pass_info pass = sp_pass_describe(device);
    sp_rect area =
        shape.area.width != 0 ? shape.area : (sp_rect){0, 0, (float)pass.width, (float)pass.height};
    for (int i = 0; i < 6; i++) {
        sp_vec2 corner = corners[i];
        vertices[i] = vertex_at(device, area.x + corner.x * area.width,
                                area.y + corner.y * area.height, shape.depth, shape.color);
        vertices[i].coords =
            sp_vec4_add(shape.coords, sp_vec4_add(sp_vec4_scale(shape.across, corner.x),
                                                  sp_vec4_scale(shape.down, corner.y)));
    }
}

void draw_box(sp_device *device, box shape)
{
    vertex vertices[6];
    box_vertices(device, shape, vertices);
    draw_vertices(device, vertices, 6);
}

sp_color random_color(uint64_t *seed)
{
    uint8_t bytes[4];
    random_bytes(seed, bytes, sizeof bytes);
    return (sp_color){bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f, bytes[3] / 255.0f};
}

void random_bytes(uint64_t *seed, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)(test_random(seed) >> 16);
    }
}

void check_box(const sp_image *image, sp_irect area, sp_color inside, sp_color outside,
               const char *file, int line)
{
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            bool within =
                x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
            test_assert_pixel(image, x, y, 0, within ? inside : outside, file, line);
        }
    }
}

static char letter_of(sp_color color)
{
    const sp_color colors[] = {CLEAR, RED, GREEN, BLUE, WHITE};
    for (size_t i = 0; i < SP_COUNT_OF(colors); i++) {
        if (color.r == colors[i].r && color.g == colors[i].g && color.b == colors[i].b &&
            color.a == colors[i].a) {
            return ".rgbw"[i];
        }
    }
    return '#';
}

void check_pattern(const sp_image *image, const char *rows, const char *file, int line)
{
    int width = (int)strcspn(rows, " ");
    int height = (int)strlen(rows) / (width + 1);
    int wrong = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            int wanted = x < width && y < height ? rows[y * (width + 1) + x] : '.';
            wrong += wanted != '?' && wanted != letter_of(test_pixel(image, x, y));
        }
    }
    if (!wrong) {
        return;
    }
    print_error("%d pixels differ; found, and expected:\n", wrong);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            print_error("%c", letter_of(test_pixel(image, x, y)));
        }
        print_error("  %.*s\n", width, rows + y * (width + 1));
    }
    _fail(file, line);
}
