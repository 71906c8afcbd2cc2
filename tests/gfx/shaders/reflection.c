// Names and offsets, against those that built.hlsl works out by Direct3D's packing rules.
#include "gfx/shaders/tests.h"

#include "built.hlsl.h"

#include <southpaw/runtime/shader.h>

#include <string.h>

static void check_constants(const sp_shader *shader)
{
    static const struct {
        const char *path;
        sp_shader_constant constant;
    } cases[] = {
        {"gain", {"gain", 2, 0, 4, 0, 0, SP_SCALAR_FLOAT, 1, 1}},
        {"tint", {"tint", 2, 4, 12, 0, 0, SP_SCALAR_FLOAT, 1, 3}},
        {"counts", {"counts", 2, 16, 8, 0, 0, SP_SCALAR_UINT, 1, 2}},
        {"skew", {"skew", 2, 32, 40, 0, 0, SP_SCALAR_FLOAT, 2, 3, true}},
        {"stretch", {"stretch", 2, 80, 28, 0, 0, SP_SCALAR_FLOAT, 2, 3}},
        {"enabled", {"enabled", 2, 108, 4, 0, 0, SP_SCALAR_BOOL, 1, 1}},
        {"lights", {"lights", 2, 112, 136, 3, 48}},
        {"grid", {"grid", 2, 256, 84, 2, 48, SP_SCALAR_FLOAT, 1, 1}},
        {"spare", {"spare", 3, 0, 16, 0, 0, SP_SCALAR_FLOAT, 1, 4}},
        {"lights[1]", {"lights", 2, 160, 40}},
        {"lights[2].kind", {"kind", 2, 220, 4, 0, 0, SP_SCALAR_INT, 1, 1}},
        {"lights[1].cone", {"cone", 2, 176, 24, 2, 16, SP_SCALAR_FLOAT, 1, 2}},
        {"lights[1].cone[1]", {"cone", 2, 192, 8, 0, 0, SP_SCALAR_FLOAT, 1, 2}},
        {"grid[1][2]", {"grid", 2, 336, 4, 0, 0, SP_SCALAR_FLOAT, 1, 1}},
    };
    int top_level = sp_shader_describe(shader).constant_count;
    assert_int_equal(top_level, 9);
    for (int i = 0; i < (int)(sizeof cases / sizeof *cases); i++) {
        sp_shader_constant found = sp_shader_find_constant(shader, cases[i].path);
        const sp_shader_constant *expected = &cases[i].constant;
        assert_ok(found.name);
        assert_string_equal(found.name, expected->name);
        assert_int_equal(found.slot, expected->slot);
        assert_int_equal(found.offset, expected->offset);
        assert_int_equal(found.size, expected->size);
        assert_int_equal(found.count, expected->count);
        assert_int_equal(found.stride, expected->stride);
        assert_int_equal(found.type, expected->type);
        assert_int_equal(found.rows, expected->rows);
        assert_int_equal(found.columns, expected->columns);
        assert_int_equal(found.column_major, expected->column_major);
        assert_ptr_equal(sp_shader_constant_at(shader, i).name, i < top_level ? found.name : NULL);
    }
}

static void check_resources(const sp_shader *shader)
{
    static const struct {
        const char *name;
        sp_shader_resource resource;
    } cases[] = {
        {"Frame", {"Frame", SP_REGISTER_CONSTANTS, 2, 1, 352, true}},
        {"Spare", {"Spare", SP_REGISTER_CONSTANTS, 3, 1, 16, false}},
        {"layers", {"layers", SP_REGISTER_TEXTURE, 4, 3, 0, true}},
        {"sky", {"sky", SP_REGISTER_TEXTURE, 1, 1, 0, true, SP_TEXTURE_CUBE}},
        {"filtering", {"filtering", SP_REGISTER_SAMPLER, 2, 1, 0, true}},
        {"comparing", {"comparing", SP_REGISTER_SAMPLER, 0, 1, 0, false}},
        {"layers[1]", {"layers", SP_REGISTER_TEXTURE, 5, 1, 0, true}},
        {"layers[2]", {"layers", SP_REGISTER_TEXTURE, 6, 1, 0, false}},
    };
    int declared = sp_shader_describe(shader).resource_count;
    assert_int_equal(declared, 6);
    for (int i = 0; i < (int)(sizeof cases / sizeof *cases); i++) {
        sp_shader_resource found = sp_shader_find_resource(shader, cases[i].name);
        const sp_shader_resource *expected = &cases[i].resource;
        assert_ok(found.name);
        assert_string_equal(found.name, expected->name);
        assert_int_equal(found.kind, expected->kind);
        assert_int_equal(found.slot, expected->slot);
        assert_int_equal(found.count, expected->count);
        assert_int_equal(found.size, expected->size);
        assert_int_equal(found.used, expected->used);
        assert_int_equal(found.texture_kind, expected->texture_kind);
        assert_ptr_equal(sp_shader_resource_at(shader, i).name, i < declared ? found.name : NULL);
    }
}

void built_and_run_time_shaders_reflect_direct3d_offsets_and_slots(void **state)
{
    (void)state;
    sp_shader *compiled = sp_shader_create(&built_Lit.origin);
    assert_ok(compiled);
    const sp_shader *shaders[] = {&built_Lit, compiled};
    for (int i = 0; i < 2; i++) {
        sp_shader_info info = sp_shader_describe(shaders[i]);
        assert_string_equal(info.name, "built.hlsl:Lit");
        assert_int_equal(info.stage, SP_STAGE_PIXEL);
        assert_int_equal(info.run_time, i);
        check_constants(shaders[i]);
        check_resources(shaders[i]);
    }
    sp_shader_destroy(compiled);
}

void a_constant_is_read_where_reflection_says(void **state)
{
    unsigned char bytes[352] = {0};
    memcpy(bytes + sp_shader_find_constant(&built_Lit, "gain").offset, &(float){2}, 4);
    memcpy(bytes + sp_shader_find_constant(&built_Lit, "lights[2].color").offset,
           &(sp_vec3){1, 2, 3}, 12);
    memcpy(bytes + sp_shader_find_constant(&built_Lit, "grid[1][2]").offset, &(float){9}, 4);
    sp_color color =
        color_drawn(*state, pipeline_of(*state, NULL, &built_Lit), bytes, sizeof bytes);
    assert_memory_equal(&color, (&(sp_color){2, 4, 6, 9}), sizeof color);
}

void what_a_shader_lacks_is_not_found(void **state)
{
    (void)state;
    static const char *const names[] = {
        "",           "gai",        "gains",
        "Gain",       "color",      "gain.x",
        "gain[0]",    "lights[3]",  "lights[-1]",
        "lights[]",   "lights[1",   "lights.color",
        "lights[0].", "lights[0]x", "layers[3]",
        "layers[0]x", "layers[ 1]", "grid[99999999999999999999]",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_null(sp_shader_find_constant(&built_Lit, names[i]).name);
        assert_int_equal(sp_shader_find_constant(&built_Lit, names[i]).slot, -1);
        assert_error_has(names[i]);
        assert_null(sp_shader_find_resource(&built_Lit, names[i]).name);
        assert_int_equal(sp_shader_find_resource(&built_Lit, names[i]).slot, -1);
    }
    assert_null(sp_shader_describe(NULL).name);
    assert_null(sp_shader_find_constant(NULL, "gain").name);
    assert_null(sp_shader_find_constant(&built_Lit, NULL).name);
    assert_null(sp_shader_find_resource(NULL, "sky").name);
    assert_null(sp_shader_find_resource(&built_Lit, NULL).name);
    assert_null(sp_shader_constant_at(&built_Lit, -1).name);
    assert_null(sp_shader_resource_at(&built_Lit, -1).name);
}
