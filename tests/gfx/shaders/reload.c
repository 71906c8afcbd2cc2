// Live reload: which saves are noticed, and what a mistake leaves.
#include "gfx/shaders/tests.h"

#include "base/file.h"
#include "built.hlsl.h"

#include <southpaw/runtime/shader.h>

#include <stdlib.h>
#include <string.h>

// The pipeline alone keeps the shader.
static sp_pipeline pipeline_from(sp_device *device, const char *path, const char *text)
{
    write_source(path, text);
    sp_shader *shader = compile_file(path, NULL);
    sp_pipeline pipeline = pipeline_of(device, NULL, shader);
    sp_shader_destroy(shader);
    return pipeline;
}

// Unlike write_source(), which renames, this keeps the file's identity.
static void overwrite(const char *path, const char *text)
{
    FILE *file = sp_file_open(path, "wb");
    assert_ok(file);
    assert_true(fputs(text, file) >= 0 && fclose(file) == 0);
}

void every_quick_save_of_one_size_is_seen(void **state)
{
    sp_pipeline pipeline = pipeline_from(*state, "quick.hlsl", RETURNING("1"));
    assert_presents(*state, 0, NULL);
    for (int red = 2; red < 8; red++) {
        char text[64];
        snprintf(text, sizeof text, RETURNING("%d"), red);
        (red % 3 ? overwrite : write_source)("quick.hlsl", text);
        assert_red(*state, pipeline, red - 1);
        assert_presents(*state, 1, NULL);
        assert_red(*state, pipeline, red);
        overwrite("quick.hlsl", text);
        assert_presents(*state, 0, NULL);
    }
}

void a_reload_follows_edits_and_changes_of_mount(void **state)
{
    assert_ok(sp_file_make_folders("base", 4) && sp_file_make_folders("mod", 3));
    write_source("base/red.hlsli", "#define RED 1");
    write_source("mod/red.hlsli", "#define RED 3");
    sp_mount *base = sp_mount_create(&(sp_mount_desc){.path = "base", .at = "assets"});
    sp_pipeline pipeline =
        pipeline_from(*state, "mounted.hlsl", "#include \"assets/red.hlsli\"\n" RETURNING("RED"));
    assert_presents(*state, 0, NULL);
    write_source("base/red.hlsli", "#define RED 2");
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 2);
    sp_mount *mod = sp_mount_create(&(sp_mount_desc){.path = "mod", .at = "assets"});
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 3);
    sp_mount_destroy(mod);
    sp_mount_destroy(base);
    assert_presents(*state, 0, NULL);
    assert_red(*state, pipeline, 3);
}

void a_file_that_is_briefly_empty_or_gone_is_no_mistake(void **state)
{
    sp_pipeline pipeline = pipeline_from(*state, "saved.hlsl", RETURNING("1"));
    overwrite("saved.hlsl", "");
    assert_presents(*state, 0, NULL);
    overwrite("saved.hlsl", RETURNING("2"));
    assert_presents(*state, 1, NULL);
    assert_int_equal(remove("saved.hlsl"), 0);
    assert_presents(*state, 0, NULL);
    assert_red(*state, pipeline, 2);
    write_source("saved.hlsl", RETURNING("3"));
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 3);
}

void a_reload_keeps_the_macros_and_follows_the_includes(void **state)
{
    char source[] = "#include \"first.hlsli\"\n#include \"memory\"\n" RETURNING("A + B + C");
    char define[] = "B=20";
    char memory[] = "#define C 300";
    write_source("first.hlsli", "#define A 1");
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .path = "in memory.hlsl",
        .source = source,
        .defines = (const char *[]){define, NULL},
        .includes = (sp_shader_include[]){{"memory", memory}, {0}},
    });
    sp_pipeline pipeline = pipeline_of(*state, NULL, shader);
    source[0] = define[0] = memory[0] = '?';
    write_source("second.hlsli", "#define A 2");
    write_source("first.hlsli", "#include \"second.hlsli\"");
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 322);
    write_source("second.hlsli", "#define A 3");
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 323);
    sp_shader_destroy(shader);
}

void a_mistake_is_said_once_and_keeps_the_last_good_shader(void **state)
{
    remove("missing.hlsli");
    sp_pipeline pipeline = pipeline_from(*state, "typo.hlsl", RETURNING("1"));
    write_source("typo.hlsl", RETURNING("2"));
    assert_presents(*state, 1, NULL);
    write_source("typo.hlsl", "\n\n" RETURNING("oops"));
    assert_presents(*state, 0, "typo.hlsl:3:34");
    assert_presents(*state, 0, NULL);
    write_source("typo.hlsl", "#include \"missing.hlsli\"\n" RETURNING("RED"));
    assert_presents(*state, 0, "missing.hlsli");
    assert_presents(*state, 0, NULL);
    write_source("missing.hlsli", "#define RED oops");
    assert_presents(*state, 0, "oops");
    assert_red(*state, pipeline, 2);
    write_source("missing.hlsli", "#define RED 3");
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 3);
}

void a_later_pipeline_gets_the_latest_shader(void **state)
{
    write_source("later.hlsl", RETURNING("1"));
    sp_shader *shader = compile_file("later.hlsl", NULL);
    sp_pipeline first = pipeline_of(*state, NULL, shader);
    assert_ptr_equal(sp_shader_latest(*state, shader), shader);
    write_source("later.hlsl", RETURNING("2"));
    assert_presents(*state, 1, NULL);
    assert_ptr_not_equal(sp_shader_latest(*state, shader), shader);
    sp_pipeline_destroy(*state, first);
    assert_presents(*state, 0, NULL);
    sp_pipeline second = pipeline_of(*state, NULL, shader);
    assert_red(*state, second, 2);
    write_source("later.hlsl", RETURNING("3"));
    assert_presents(*state, 1, NULL);
    assert_red(*state, second, 3);
    sp_shader_destroy(shader);
}

void one_save_changes_all_of_its_shaders_or_none(void **state)
{
    write_source("shared.hlsli", "#define A 1\n#define B 10\n");
    sp_pipeline a = pipeline_from(*state, "a.hlsl", "#include \"shared.hlsli\"\n" RETURNING("A"));
    sp_pipeline b = pipeline_from(*state, "b.hlsl", "#include \"shared.hlsli\"\n" RETURNING("B"));
    sp_pipeline apart = pipeline_from(*state, "apart.hlsl", RETURNING("100"));
    write_source("shared.hlsli", "#define A 2\n#define RENAMED 20\n");
    assert_presents(*state, 0, "b.hlsl");
    write_source("apart.hlsl", RETURNING("200"));
    assert_presents(*state, 1, NULL);
    assert_red(*state, a, 1);
    assert_red(*state, b, 10);
    assert_red(*state, apart, 200);
    write_source("b.hlsl", "#include \"shared.hlsli\"\n" RETURNING("RENAMED"));
    assert_presents(*state, 2, NULL);
    assert_red(*state, a, 2);
    assert_red(*state, b, 20);
}

#define READING(entry, semantic)                                                                   \
    "float4 " entry "(float4 passed : " semantic ") : SV_Target { return passed; }\n"

void stages_that_no_longer_link_wait_for_each_other(void **state)
{
    write_source("vertex.hlsl", COVERING("OLD", "1"));
    write_source("pixel.hlsl", READING("PS", "OLD"));
    sp_shader *vertex = compile_file("vertex.hlsl", NULL);
    sp_shader *pixel = compile_file("pixel.hlsl", NULL);
    sp_pipeline pipeline = pipeline_of(*state, vertex, pixel);
    write_source("vertex.hlsl", COVERING("NEW", "2"));
    assert_presents(*state, 0, "reads OLD0");
    assert_presents(*state, 0, NULL);
    assert_red(*state, pipeline, 1);
    write_source("pixel.hlsl", READING("PS", "NEW"));
    assert_presents(*state, 2, NULL);
    assert_red(*state, pipeline, 2);
    sp_shader_destroy(vertex);
    sp_shader_destroy(pixel);
}

void a_shader_first_used_after_its_partners_reload_catches_up(void **state)
{
    write_source("trio.hlsl", COVERING("OLD", "1") READING("First", "OLD") READING("Late", "OLD"));
    sp_shader *vertex = compile_file("trio.hlsl", "VS");
    sp_shader *first = compile_file("trio.hlsl", "First");
    sp_shader *late = compile_file("trio.hlsl", "Late");
    pipeline_of(*state, vertex, first);
    write_source("trio.hlsl", "?");
    assert_presents(*state, 0, "trio.hlsl:1:1");
    write_source("trio.hlsl", COVERING("NEW", "2") READING("First", "NEW") READING("Late", "NEW"));
    assert_presents(*state, 2, NULL);
    sp_pipeline pipeline = pipeline_of(*state, vertex, late);
    assert_red(*state, pipeline, 1);
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 2);
    sp_shader_destroy(vertex);
    sp_shader_destroy(first);
    sp_shader_destroy(late);
}

void a_reload_is_linked_to_the_whole_vertex_layout(void **state)
{
    sp_device *device = *state;
    char semantics[2][8] = {"FIRST", "SECOND"};
    write_source("layout.hlsl", "float4 VS(float4 p : FIRST) : SV_Position { return p; }");
    sp_shader *vertex = compile_file("layout.hlsl", NULL);
    sp_vertex_layout layout = {
        {{semantics[0], SP_VERTEX_FLOAT4}, {semantics[1], SP_VERTEX_FLOAT4}}};
    assert_ok(sp_pipeline_create(device, &(sp_pipeline_desc){vertex, &built_Flat, layout}).id);
    memset(semantics, 0, sizeof semantics);
    write_source("layout.hlsl", "float4 VS(float4 p : SECOND) : SV_Position { return p; }");
    assert_presents(device, 1, NULL);
    write_source("layout.hlsl", "float4 VS(float4 p : THIRD) : SV_Position { return p; }");
    assert_presents(device, 0, "THIRD0, which the layout lacks");
    sp_shader_destroy(vertex);
}

// The project's own file must stay as it is, so this is built_Flat as if built from a copy.
void a_built_shader_follows_its_file_from_before_the_start(void **state)
{
    static sp_shader moved;
    static sp_shader_file file;
    moved = built_Flat;
    file = (sp_shader_file){"moved.hlsl", built_Flat.files[0].hash};
    moved.files = &file;
    moved.origin.path = file.path;
    size_t size;
    char *text = sp_file_read(built_Flat.files[0].path, 1 << 20, &size);
    assert_ok(text);
    sp_pipeline unedited = pipeline_of(*state, NULL, &built_Flat);
    sp_pipeline pipeline = pipeline_of(*state, NULL, &moved);
    remove("moved.hlsl");
    assert_presents(*state, 0, NULL);
    write_source("moved.hlsl", text);
    assert_presents(*state, 0, NULL);
    strstr(text, "0.25")[0] = '8';
    write_source("moved.hlsl", text);
    free(text);
    assert_presents(*state, 1, NULL);
    assert_red(*state, pipeline, 8.25);
    assert_red(*state, unedited, 0.25);

    void *second;
    assert_int_equal(start_watching(&second), 0);
    pipeline = pipeline_of(second, NULL, &moved);
    assert_presents(second, 1, NULL);
    assert_red(second, pipeline, 8.25);
    assert_int_equal(stop_watching(&second), 0);
}
