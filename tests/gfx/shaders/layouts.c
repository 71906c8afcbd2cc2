// Live reload: the changes to constants and registers that a program's C can and cannot follow.
#include "gfx/shaders/tests.h"

#define LIGHT "struct L { float3 color; float range; };"
#define MEMBERS "float a; float b; float3x3 m; L lights[2];"
#define CBUFFER(members) "cbuffer C : register(b0) { " members " }"
#define BOUND "Texture2D t : register(t1); SamplerState s : register(s1);"
#define BODY RETURNING("a.x + t.Sample(s, 0)")
#define ORIGINAL LIGHT CBUFFER(MEMBERS) BOUND "cbuffer Other : register(b1) { float other; }" BODY

void a_changed_layout_is_refused_by_the_members_name(void **state)
{
    // The file, and what the warning has, or NULL if it is reloaded.
    static const char *const cases[][2] = {
        {LIGHT CBUFFER("float b; float a;") BOUND BODY, "\"b\" has moved from byte 4 to byte 0"},
        {LIGHT CBUFFER("int a;") BOUND BODY, "\"a\" has another type"},
        {LIGHT CBUFFER("float2 a;") BOUND BODY, "\"a\" has another type"},
        {LIGHT CBUFFER("float a; float b; float padding;") BOUND BODY, "\"padding\" is new"},
        {LIGHT CBUFFER(MEMBERS "float more;") BOUND BODY, "\"more\" is new"},
        {LIGHT CBUFFER("float a; float b; column_major float3x3 m;") BOUND BODY, "\"m\" has"},
        {LIGHT CBUFFER("float a; float b; float3x3 m; L lights[3];") BOUND BODY, "\"lights\" has"},
        {"struct L { float range; float3 color; };" CBUFFER(MEMBERS) BOUND BODY,
         "\"lights[].range\" has moved"},
        {"struct L { float3 color; uint range; };" CBUFFER(MEMBERS) BOUND BODY,
         "\"lights[].range\" has another type"},
        {"cbuffer C : register(b2) { float a; }" BOUND BODY, "\"a\" has moved from b0 to b2"},
        {CBUFFER("float a; float other;") BOUND BODY, "\"other\" has moved from b1 to b0"},
        {"cbuffer N : register(b3) { float n; }" RETURNING("n"), "cbuffer N, \"n\" is new"},
        {CBUFFER("float a;") "Texture2D t : register(t2); SamplerState s : register(s1);" BODY,
         "\"t\" has moved from t1 to t2"},
        {CBUFFER("float a;") "Texture2D t : register(t1); SamplerState s : register(s0);" BODY,
         "\"s\" has moved from s1 to s0"},
        {CBUFFER("float a;") "TextureCube t : register(t1); SamplerState s : register(s1);" BODY,
         "\"t\" has another type"},
        {LIGHT CBUFFER("float a; float renamed;") BOUND BODY, NULL},
        {LIGHT CBUFFER(MEMBERS) BOUND "cbuffer Unused : register(b1) { int4 x; }" BODY, NULL},
        {LIGHT CBUFFER(MEMBERS) BOUND "Texture2D added : register(t0);" BODY, NULL},
        {"cbuffer Other : register(b1) { float other; }" RETURNING("other"), NULL},
        {ORIGINAL, NULL},
    };
    static const float constants[32] = {5, 6};
    write_source("edited.hlsl", ORIGINAL);
    sp_shader *shader = compile_file("edited.hlsl", NULL);
    sp_pipeline pipeline = pipeline_of(*state, NULL, shader);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_source("edited.hlsl", cases[i][0]);
        assert_presents(*state, cases[i][1] ? 0 : 1, cases[i][1]);
        assert_near(color_drawn(*state, pipeline, constants, sizeof constants).r, 5, 0);
    }
    sp_shader_destroy(shader);
}

void a_reload_may_not_read_a_cbuffer_that_the_program_leaves_unbound(void **state)
{
    write_source("unbound.hlsl", CBUFFER("float a;") RETURNING("1"));
    sp_shader *shader = compile_file("unbound.hlsl", NULL);
    sp_pipeline pipeline = pipeline_of(*state, NULL, shader);
    assert_red(*state, pipeline, 1);
    write_source("unbound.hlsl", CBUFFER("float a;") RETURNING("2"));
    assert_presents(*state, 1, NULL);
    write_source("unbound.hlsl", CBUFFER("float a;") RETURNING("a"));
    assert_presents(*state, 0, "unbound.hlsl:PS now reads b0");
    assert_red(*state, pipeline, 2);
    sp_shader_destroy(shader);
}

void a_reflected_shader_may_change_its_layout(void **state)
{
    static const float constants[4] = {5, 6};
    write_source("reflected.hlsl", "float a;" RETURNING("a"));
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){"reflected.hlsl", .reflected = true});
    sp_pipeline pipeline = pipeline_of(*state, NULL, shader);
    write_source("reflected.hlsl", "float first; float a;" RETURNING("a"));
    assert_presents(*state, 1, NULL);
    assert_int_equal(sp_shader_find_constant(shader, "a").offset, 0);
    assert_int_equal(sp_shader_find_constant(sp_shader_latest(*state, shader), "a").offset, 4);
    assert_near(color_drawn(*state, pipeline, constants, sizeof constants).r, 6, 0);
    sp_shader_destroy(shader);
}
