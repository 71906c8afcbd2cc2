// Compiling, reflecting and reloading the stages beyond vertices and pixels.
#include "gfx/shaders/tests.h"

#include "base/memory.h"

#define KERNEL(members, slot, threads, value)                                                      \
    "struct Item {" members "}; RWStructuredBuffer<Item> items : register(" slot ");"              \
    "[numthreads(" threads ")] void CS() { items[0] = (Item)" value "; }"

void a_compute_shader_is_reloaded_unless_its_groups_or_buffers_change(void **state)
{
    // The file, and what the warning has, or NULL if it is reloaded.
    static const char *const cases[][2] = {
        {KERNEL("float a; int b;", "u1", "1, 1, 1", "2"), NULL},
        {KERNEL("float a; int b;", "u1", "1, 2, 1", "3"), "numthreads has changed from (1, 1, 1)"},
        {KERNEL("float a; int b;", "u2", "1, 1, 1", "3"), "\"items\" has moved from u1 to u2"},
        {KERNEL("float a;", "u1", "1, 1, 1", "3"), "had 8 bytes, and now have 4"},
        {KERNEL("int b; float a;", "u1", "1, 1, 1", "3"), "\"items[].b\" has moved"},
        {KERNEL("float a; float b;", "u1", "1, 1, 1", "3"), "\"items[].b\" has another type"},
        {"RWByteAddressBuffer items : register(u1); [numthreads(1, 1, 1)] void CS() { "
         "items.Store(0, 3); }",
         "\"items\" has another type"},
        {KERNEL("float renamed; int b;", "u1", "1, 1, 1", "2"), NULL},
    };
    sp_device *device = *state;
    write_source("kernel.hlsl", KERNEL("float a; int b;", "u1", "1, 1, 1", "1"));
    sp_shader *shader = compile_file("kernel.hlsl", NULL);
    sp_pipeline pipeline =
        sp_pipeline_create(device, &(sp_pipeline_desc){.compute_shader = shader});
    sp_shader_destroy(shader);
    sp_buffer items = test_storage(device, NULL, 8, 8);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        write_source("kernel.hlsl", cases[i][0]);
        assert_presents(device, cases[i][1] ? 0 : 1, cases[i][1]);
        float first = 0;
        assert_ok(sp_buffer_clear(device, items, 0) && sp_compute_begin(device, NULL) &&
                  sp_set_pipeline(device, pipeline) && sp_set_writable_buffer(device, 1, items) &&
                  sp_dispatch(device, 1, 1, 1) && sp_pass_end(device) &&
                  sp_buffer_read(device, items, 0, &first, sizeof first));
        assert_near(first, 2, 0);
    }
}

// Each stage adds a number from an include of its own.
static const char chain[] =
    "struct Point { float4 position : SV_Position; float red : RED; };\n"
    "Point VS(uint id : SV_VertexID)\n"
    "{ Point p = {id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1, 0}; return p; }\n"
    "struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };\n"
    "Factors Patch() { return (Factors)1; }\n"
    "#if HULL\n#include \"hull.hlsli\"\n"
    "[domain(\"tri\")] [partitioning(\"integer\")] [outputtopology(\"triangle_cw\")]\n"
    "[outputcontrolpoints(3)] [patchconstantfunc(\"Patch\")]\n"
    "Point HS(InputPatch<Point, POINTS> p, uint i : SV_OutputControlPointID)\n"
    "{ Point q = p[i]; q.red += ADDED; return q; }\n"
    "#elif DOMAIN\n#include \"domain.hlsli\"\n"
    "[domain(\"tri\")] Point DS(Factors f, float3 w : SV_DomainLocation, OutputPatch<Point, 3> p)\n"
    "{ Point q = {p[0].position * w.x + p[1].position * w.y + p[2].position * w.z, p[0].red + "
    "ADDED};\n"
    "  return q; }\n"
    "#elif GEOMETRY\n#include \"geometry.hlsli\"\n"
    "struct Last { Point p; EXTRA extra : MORE; };\n"
    "[maxvertexcount(3)] void GS(triangle Point p[3], inout TriangleStream<Last> s)\n"
    "{ for (int i = 0; i < 3; i++) { Last q = {p[i], (EXTRA)0}; q.p.red += ADDED; s.Append(q); } "
    "}\n"
    "#elif PIXEL\n#include \"pixel.hlsli\"\n"
    "TYPE PS(nointerpolation float red : RED) : SV_Target { return red; }\n"
    "#endif\n";

static sp_shader *compile_link(sp_stages stage, const char *macro)
{
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        "chain.hlsl", chain, .stage = stage, .defines = (const char *[]){macro, NULL}});
    assert_ok(shader);
    assert_int_equal(sp_shader_describe(shader).stage, stage);
    return shader;
}

static sp_pipeline make_chain(sp_device *device, const char *streamed)
{
    write_source("hull.hlsli", "#define ADDED 1\n#define POINTS 3");
    write_source("domain.hlsli", "#define ADDED 10");
    write_source("geometry.hlsli", "#define ADDED 100\n#define EXTRA float2");
    write_source("pixel.hlsli", "#define TYPE float4");
    sp_shader *shaders[] = {
        compile_link(SP_STAGE_VERTEX, NULL),       compile_link(SP_STAGE_HULL, "HULL=1"),
        compile_link(SP_STAGE_DOMAIN, "DOMAIN=1"), compile_link(SP_STAGE_GEOMETRY, "GEOMETRY=1"),
        compile_link(SP_STAGE_PIXEL, "PIXEL=1"),
    };
    sp_pipeline pipeline = sp_pipeline_create(
        device, &(sp_pipeline_desc){shaders[0], shaders[4], .raster.cull = SP_CULL_NONE,
                                    .geometry_shader = shaders[3], .hull_shader = shaders[1],
                                    .domain_shader = shaders[2],
                                    .stream_output.elements[0].semantic = streamed});
    for (size_t i = 0; i < SP_COUNT_OF(shaders); i++) {
        sp_shader_destroy(shaders[i]);
    }
    assert_ok(pipeline.id);
    return pipeline;
}

void each_stage_before_the_rasterizer_is_reloaded(void **state)
{
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS | SP_FEATURE_TESSELLATION);
    sp_pipeline pipeline = make_chain(*state, NULL);
    assert_red(*state, pipeline, 111);
    write_source("hull.hlsli", "#define ADDED 2\n#define POINTS 3");
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 112);
    write_source("domain.hlsli", "#define ADDED 30");
    write_source("geometry.hlsli", "#define ADDED 400\n#define EXTRA float3");
    assert_presents(*state, 2, NULL);
    assert_red(*state, pipeline, 432);
    write_source("domain.hlsli", "#define ADDED oops");
    assert_presents(*state, 0, "oops");
    assert_red(*state, pipeline, 432);
}

void a_reload_keeps_its_patches_streams_and_targets(void **state)
{
    static const char *const cases[][3] = {
        {"hull.hlsli", "#define ADDED 1\n#define POINTS 4", "had 3 control points, and now have 4"},
        {"geometry.hlsli", "#define ADDED 1\n#define EXTRA float3",
         "streamed 2 components of MORE"},
        {"pixel.hlsli", "#define TYPE uint4", "SV_Target0 has another type"},
    };
    test_need_features(*state, SP_FEATURE_GEOMETRY_SHADERS | SP_FEATURE_TESSELLATION |
                                   SP_FEATURE_STREAM_OUTPUT);
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        sp_pipeline pipeline = make_chain(*state, "MORE");
        write_source(cases[i][0], cases[i][1]);
        assert_presents(*state, 0, cases[i][2]);
        assert_presents(*state, 0, NULL);
        sp_pipeline_destroy(*state, pipeline);
    }
}

void reflection_gives_groups_buffers_and_u_registers(void **state)
{
    (void)state;
    sp_shader *shader = compile_text(
        "struct Item { float3 a; uint b[2]; }; StructuredBuffer<Item> items : register(t100);"
        "Buffer<int> numbers : register(t1); RWByteAddressBuffer words : register(u7);"
        "RWTexture3D<float> cloud : register(u1); Texture2DMS<float> samples : register(t7);"
        "RWBuffer<float> idle : register(u2); [numthreads(8, 4, 2)] void CS()"
        "{ words.Store(numbers[0], items[0].b[1]); cloud[uint3(0, 0, 0)] = samples.Load(0, 1); }");
    static const sp_shader_resource expected[] = {
        {"items", SP_REGISTER_TEXTURE, 100, 1, 20, true, .view_kind = SP_VIEW_STRUCTURED},
        {"numbers", SP_REGISTER_TEXTURE, 1, 1, 0, true, .view_kind = SP_VIEW_TYPED},
        {"words", SP_REGISTER_WRITABLE, 7, 1, 0, true, .view_kind = SP_VIEW_RAW},
        {"cloud", SP_REGISTER_WRITABLE, 1, 1, 0, true, SP_TEXTURE_3D},
        {"samples", SP_REGISTER_TEXTURE, 7, 1, 0, true, .view_kind = SP_VIEW_MULTISAMPLED},
        {"idle", SP_REGISTER_WRITABLE, 2, 1, 0, false},
    };
    sp_shader_info info = sp_shader_describe(shader);
    assert_true(info.stage == SP_STAGE_COMPUTE && info.constant_count == 0);
    assert_memory_equal(info.group_size, ((int[]){8, 4, 2}), sizeof info.group_size);
    for (size_t i = 0; i < SP_COUNT_OF(expected); i++) {
        sp_shader_resource found = sp_shader_find_resource(shader, expected[i].name);
        assert_int_equal(found.kind, expected[i].kind);
        assert_int_equal(found.slot, expected[i].slot);
        assert_int_equal(found.size, expected[i].size);
        assert_int_equal(found.used, expected[i].used);
        if (found.used) {
            assert_int_equal(found.view_kind, expected[i].view_kind);
            assert_int_equal(found.texture_kind, expected[i].texture_kind);
        }
    }
    sp_shader_destroy(shader);
}
