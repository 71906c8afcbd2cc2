// sp_shader_create(), and its shaders wherever a built one can go.
#include "gfx/shaders/tests.h"

#include "built.hlsl.h"

#include <southpaw/runtime/shader.h>

static void assert_draws_red(sp_device *device, const sp_shader_desc *desc, float red)
{
    sp_shader *shader = sp_shader_create(desc);
    assert_ok(shader);
    assert_red(device, pipeline_of(device, NULL, shader), red);
    sp_shader_destroy(shader);
}

void a_shader_comes_from_memory_or_from_a_file(void **state)
{
    write_source("caf\xc3\xa9 au lait.hlsl", "\xef\xbb\xbf// A comment\r\n" RETURNING("2"));
    assert_draws_red(*state, &(sp_shader_desc){.source = RETURNING("1")}, 1);
    assert_draws_red(*state, &(sp_shader_desc){.path = "caf\xc3\xa9 au lait.hlsl"}, 2);
    assert_draws_red(*state, &(sp_shader_desc){"caf\xc3\xa9 au lait.hlsl", RETURNING("3")}, 3);
}

void an_entry_point_is_chosen_by_name_or_by_stage(void **state)
{
    const char *both =
        COVERING("COLOR", "5") "float4 PS(float4 c : COLOR) : SV_Target { return c; }";
    assert_null(sp_shader_create(&(sp_shader_desc){.source = both}));
    assert_null(sp_shader_create(&(sp_shader_desc){.source = both, .entry = "Absent"}));
    assert_error_has("Absent");
    sp_shader *vertex = sp_shader_create(&(sp_shader_desc){.source = both, .entry = "VS"});
    sp_shader *pixel = sp_shader_create(&(sp_shader_desc){.source = both, .stage = SP_STAGE_PIXEL});
    assert_ok(vertex && pixel);
    assert_red(*state, pipeline_of(*state, vertex, pixel), 5);
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
}

void macros_and_includes_reach_the_shader(void **state)
{
    write_source("on_disk.hlsli", "#define FROM_DISK 100\n");
    write_source("hidden.hlsli", "#define FROM_MEMORY -1\n");
    sp_shader_desc desc = {
        .source = "#include \"on_disk.hlsli\"\n#include \"hidden.hlsli\"\n"
                  "#include \"southpaw/hlsl/srgb.hlsli\"\n" RETURNING(
                      "FLAG + VALUE + FROM_DISK + FROM_MEMORY"),
        .defines = (const char *[]){"FLAG", "VALUE=20", NULL},
        .include_folders = (const char *[]){".", NULL},
        .includes = (sp_shader_include[]){{"hidden.hlsli", "#define FROM_MEMORY 3000\n"}, {0}},
    };
    assert_draws_red(*state, &desc, 3121);
}

void a_built_shaders_origin_compiles_to_the_same_shader(void **state)
{
    const sp_shader_desc *origin = &built_Flat.origin;
    assert_draws_red(*state, origin, 0.25f);
}

void a_bad_descriptor_or_source_is_refused_by_name(void **state)
{
    (void)state;
    const struct {
        sp_shader_desc desc;
        const char *error;
    } cases[] = {
        {{0}, "neither a path nor a source"},
        {{.path = ""}, "neither a path nor a source"},
        {{.path = "absent.hlsl"}, "absent.hlsl"},
        {{.source = RETURNING("1"), .stage = SP_STAGE_VERTEX | SP_STAGE_COMPUTE},
         "no vertex or compute shader"},
        {{.source = RETURNING("1"), .stage = (sp_stages)64}, "stage"},
        {{.source = RETURNING("1"), .includes = (sp_shader_include[]){{"a.hlsli"}, {0}}},
         "a.hlsli"},
        {{"named.hlsl", "\n" RETURNING("unknown")}, "named.hlsl:2:34"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(sp_shader_create(&cases[i].desc));
        assert_error_has(cases[i].error);
    }
    assert_null(sp_shader_create(NULL));
    assert_null(sp_shader_load(NULL, NULL));
    assert_false(sp_device_watch_shaders(NULL));
    assert_null(sp_shader_latest(NULL, NULL));
}

void one_shader_serves_several_devices(void **state)
{
    sp_device *other = test_device((sp_device_desc){.backend = SP_BACKEND_CPU});
    sp_shader *shader = compile_text(RETURNING("7"));
    sp_pipeline first = pipeline_of(*state, NULL, shader);
    sp_pipeline second = pipeline_of(other, NULL, shader);
    sp_shader_destroy(shader);
    assert_red(*state, first, 7);
    sp_pipeline_destroy(*state, first);
    assert_red(other, second, 7);
}
