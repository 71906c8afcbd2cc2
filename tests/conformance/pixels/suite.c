#include "conformance/pixels/suite.h"

#include <stdio.h>
#include <string.h>

const float sample_places[4][2] = {
    {0.375f, 0.125f}, {0.875f, 0.375f}, {0.125f, 0.625f}, {0.625f, 0.875f}};

vertex vertex_at(sp_device *device, float x, float y, float depth, sp_color color)
{
    sp_pass_info pass = sp_pass_describe(device);
    return (vertex){{2 * x / (float)pass.width - 1, 1 - 2 * y / (float)pass.height, depth, 1},
                    color};
}

void make_rectangle(sp_device *device, sp_rect area, float depth, sp_color color, vertex six[6])
{
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int i = 0; i < 6; i++) {
        six[i] = vertex_at(device, area.x + corners[i][0] * area.width,
                           area.y + corners[i][1] * area.height, depth, color);
    }
}

void use_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    desc.vertex_shader = desc.vertex_shader ? desc.vertex_shader : &plain_VS;
    desc.layout.elements[0] = (sp_vertex_element){"POSITION", SP_VERTEX_FLOAT4};
    desc.layout.elements[1] = (sp_vertex_element){"COLOR", SP_VERTEX_FLOAT4};
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    assert_ok(pipeline.id);
    assert_ok(sp_set_pipeline(device, pipeline));
}

void use_vertices(sp_device *device, const vertex *vertices, int count)
{
    sp_buffer_desc desc = {SP_BUFFER_VERTEX, (size_t)count * sizeof *vertices, vertices};
    assert_ok(sp_set_vertices(device, 0, sp_buffer_create(device, &desc), 0));
}

void draw_vertices(sp_device *device, const vertex *vertices, int count)
{
    use_vertices(device, vertices, count);
    assert_ok(sp_draw(device, &(sp_draw_desc){.count = count}));
}

void draw_rectangle(sp_device *device, sp_rect area, float depth, sp_color color)
{
    vertex vertices[6];
    make_rectangle(device, area, depth, color, vertices);
    draw_vertices(device, vertices, 6);
}

void draw_everywhere(sp_device *device, float depth, sp_color color)
{
    const vertex corners[3] = {
        {{-1, 1, depth, 1}, color}, {{3, 1, depth, 1}, color}, {{-1, -3, depth, 1}, color}};
    draw_vertices(device, corners, 3);
}

sp_texture begin_target(sp_device *device, int width, int height, int samples)
{
    sp_texture_desc desc = {.format = SP_FORMAT_RGBA16F,
                            .width = width,
                            .height = height,
                            .samples = samples,
                            .render_target = true};
    sp_pass_desc pass = {.colors[0].texture = sp_texture_create(device, &desc)};
    desc.format = SP_FORMAT_D24S8;
    pass.depth.texture = sp_texture_create(device, &desc);
    assert_ok(sp_pass_begin(device, &pass));
    return pass.colors[0].texture;
}

const sp_image *end_target(sp_device *device, sp_texture target)
{
    assert_ok(sp_pass_end(device));
    sp_texture_info info = sp_texture_describe(device, target);
    if (info.samples == 1) {
        return test_read(device, target);
    }
    sp_texture spread = begin_target(device, info.width, info.height, 1);
    use_pipeline(device, (sp_pipeline_desc){.pixel_shader = &plain_ShowSamples});
    assert_ok(sp_set_texture(device, SP_STAGE_PIXEL, 0, target));
    draw_everywhere(device, 0, WHITE);
    assert_ok(sp_pass_end(device));
    return test_read(device, spread);
}

void assert_area(const sp_image *picture, sp_irect area, sp_color inside, sp_color outside)
{
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            bool within =
                x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
            assert_pixel(picture, x, y, 0, within ? inside : outside);
        }
    }
}

void need_cpu(sp_device *device)
{
    if (sp_device_describe(device).backend != SP_BACKEND_CPU) {
        skip();
    }
}

void test_assert_lines(const char *text, const char *lines, const char *file, int line)
{
    test_assert_ok(text, file, line);
    for (const char *rest = text; rest && *lines;) {
        char wanted[256];
        size_t length = strcspn(lines, "\n");
        snprintf(wanted, sizeof wanted, "%.*s", (int)length, lines);
        lines += length + (lines[length] != 0);
        rest = strstr(rest, wanted);
        if (!rest) {
            fputs(text, stderr);
            print_error("that lacks \"%s\", at least in its place\n", wanted);
            _fail(file, line);
            return;
        }
        rest += strcspn(rest, "\n");
    }
}
