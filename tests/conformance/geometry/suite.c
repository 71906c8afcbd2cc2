#include "conformance/geometry/suite.h"

#include <stdlib.h>

sp_buffer make_buffer(sp_device *device, sp_buffer_kind kind, const void *data, size_t size)
{
    sp_buffer buffer = sp_buffer_create(device, &(sp_buffer_desc){kind, size, data});
    assert_ok(buffer.id);
    return buffer;
}

void bind_vertices(sp_device *device, const sp_vec4 *vertices, int count)
{
    size_t size = (size_t)count * sizeof *vertices;
    assert_ok(sp_set_vertices(device, 0, make_buffer(device, SP_BUFFER_VERTEX, vertices, size), 0));
}

void bind_constants(sp_device *device, sp_stages stages, const void *data, size_t size)
{
    sp_buffer constants = make_buffer(device, SP_BUFFER_CONSTANT, data, size);
    assert_ok(sp_set_constants(device, stages, 0, constants));
}

void use_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    test_need_features(device, (desc.geometry_shader ? SP_FEATURE_GEOMETRY_SHADERS : 0) |
                                   (desc.hull_shader ? SP_FEATURE_TESSELLATION : 0));
    desc.vertex_shader = desc.vertex_shader ? desc.vertex_shader : &suite_Place;
    if (!desc.layout.elements[0].semantic && desc.vertex_shader != &suite_Number) {
        desc.layout.elements[0] = (sp_vertex_element){"VALUE", SP_VERTEX_FLOAT4};
    }
    desc.depth = (sp_depth_state){SP_COMPARE_ALWAYS, .read_only = true};
    sp_pipeline pipeline = sp_pipeline_create(device, &desc);
    assert_ok(pipeline.id);
    assert_ok(sp_set_pipeline(device, pipeline));
}

void use_streaming_pipeline(sp_device *device, sp_pipeline_desc desc)
{
    desc.stream_output = (sp_stream_output){{{"VALUE"}}, .only = true};
    use_pipeline(device, desc);
}

bool needs_relay(const sp_device *device)
{
    return sp_device_describe(device).backend == SP_BACKEND_D3D11;
}

sp_buffer make_sink(sp_device *device, int count)
{
    test_need_features(device, SP_FEATURE_STREAM_OUTPUT);
    sp_vec4 *filling = malloc((size_t)count * sizeof *filling);
    assert_non_null(filling);
    for (int i = 0; i < count; i++) {
        filling[i] = (sp_vec4){UNWRITTEN, UNWRITTEN, UNWRITTEN, UNWRITTEN};
    }
    sp_buffer sink = test_storage(device, filling, (size_t)count * sizeof *filling, 0);
    free(filling);
    return sink;
}

values read_sink(sp_device *device, sp_buffer sink, int capacity)
{
    values found = {test_read_buffer(device, sink, (size_t)capacity * sizeof(sp_vec4))};
    while (found.count < capacity && found.items[found.count].x != UNWRITTEN) {
        found.count++;
    }
    for (int i = found.count; i < capacity; i++) {
        assert_true(found.items[i].x == UNWRITTEN && found.items[i].w == UNWRITTEN);
    }
    return found;
}

sp_buffer begin_capture(sp_device *device, int capacity)
{
    sp_buffer sink = make_sink(device, capacity);
    assert_ok(sp_pass_begin(device, &(sp_pass_desc){.width = SIZE, .height = SIZE}));
    assert_ok(sp_set_stream_output(device, 0, sink, false));
    return sink;
}

values end_capture(sp_device *device, sp_buffer sink, int capacity)
{
    assert_ok(sp_pass_end(device));
    return read_sink(device, sink, capacity);
}

void check_value(values found, int index, sp_vec4 expected, const char *file, int line)
{
    if (index >= found.count) {
        print_error("there is no value %d among %d\n", index, found.count);
        _fail(file, line);
    }
    sp_vec4 actual = found.items[index];
    if (actual.x != expected.x || actual.y != expected.y || actual.z != expected.z ||
        actual.w != expected.w) {
        print_error("value %d is (%g, %g, %g, %g), not (%g, %g, %g, %g)\n", index, actual.x,
                    actual.y, actual.z, actual.w, expected.x, expected.y, expected.z, expected.w);
        _fail(file, line);
    }
}

const sp_image *end_screen(sp_device *device)
{
    assert_ok(sp_pass_end(device));
    return test_read(device, sp_device_screen(device));
}

void assert_coverage(const sp_image *image, int (*times)(int x, int y))
{
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            int count = times(x, y);
            assert_pixel(image, x, y, 0, shown(count, count, count, count));
        }
    }
}
