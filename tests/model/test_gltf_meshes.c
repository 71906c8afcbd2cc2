// glTF's accessors and primitives, plain and compressed.
#include "model/gltf_reading.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

#if SP_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

#define NORMALIZED "'normalized': true"
#define THREE_NORMALS GLTF_FLOATS(3, 0, 0, 1, 0, 0, 1, 0, 0, 1)

static const sp_vertex *corner(const sp_geometry *geometry, int index)
{
    assert_true(index < geometry->index_count);
    return &geometry->vertices[geometry->indices[index]];
}

static void a_triangle_is_mirrored_and_clockwise_with_a_flat_normal(void **state)
{
    const sp_geometry *geometry =
        gltf_geometry(gltf_read(*state, GLTF_ARRAYS({GLTF_TRIANGLE}), GLTF_SHOWN("", "")));
    assert_int_equal(geometry->index_count, 3);
    assert_floats(corner(geometry, 0), 0, 0, -1, 0, 0, -1);
    assert_floats(corner(geometry, 1), 0, 3, -1, 0, 0, -1);
    assert_floats(corner(geometry, 2), 2, 0, -1, 0, 0, -1);
}

// In glTF the bitangent is (0, 0.6, 0.8) x (1, 0, 0) = (0, 0.8, -0.6), times the sign.
static void the_bitangent_is_the_mirror_image_of_the_files(void **state)
{
    const sp_geometry *geometry = gltf_geometry(
        gltf_read(*state,
                  GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(3, 0, 0.6f, 0.8f, 0, 3, 4, 0, 1, 0)},
                              {GLTF_FLOATS(4, 1, 0, 0, 1, 1, 0, 0, -1, 0, 0, 1, 1)}),
                  GLTF_SHOWN(", 'NORMAL': 1, 'TANGENT': 2", "")));
    for (int i = 0; i < 2; i++) {
        sp_vec4 tangent = geometry->tangents[i];
        sp_vec3 across =
            sp_vec3_cross(geometry->vertices[i].normal, (sp_vec3){tangent.x, tangent.y, tangent.z});
        across = sp_vec3_scale(across, i ? -tangent.w : tangent.w);
        assert_floats(&across, 0, 0.8f, 0.6f);
    }
    assert_floats(&geometry->tangents[2], 0, 0, -1);
}

static void each_mode_becomes_a_list(void **state)
{
    static const struct {
        sp_topology topology;
        const char *indices;
    } modes[] = {
        {SP_TOPOLOGY_POINTS, "012345"},          {SP_TOPOLOGY_LINES, "012345"},
        {SP_TOPOLOGY_LINES, "011223344550"},     {SP_TOPOLOGY_LINES, "0112233445"},
        {SP_TOPOLOGY_TRIANGLES, "021354"},       {SP_TOPOLOGY_TRIANGLES, "021123243345"},
        {SP_TOPOLOGY_TRIANGLES, "021032043054"},
    };
    const gltf_array *arrays = GLTF_ARRAYS(
        {GLTF_ZEROS(3, 6)}, {GLTF_FLOATS(3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1)});
    for (size_t mode = 0; mode < SP_COUNT_OF(modes); mode++) {
        char members[256];
        snprintf(members, sizeof members, GLTF_SHOWN(", 'NORMAL': 1", ", 'mode': %zu"), mode);
        const sp_model_description *model = gltf_read(*state, arrays, members);
        const sp_geometry *geometry = gltf_geometry(model);
        assert_int_equal(geometry->topology, modes[mode].topology);
        assert_int_equal(geometry->index_count, strlen(modes[mode].indices));
        for (int i = 0; i < geometry->index_count; i++) {
            assert_int_equal(geometry->indices[i], modes[mode].indices[i] - '0');
        }
        assert_false(model->materials[0].pbr.unlit);
    }
}

static void lines_without_normals_are_unlit_though_their_material_is_shared(void **state)
{
    const sp_model_description *model =
        gltf_read(*state, GLTF_ARRAYS({GLTF_TRIANGLE}),
                  "'nodes': [{'mesh': 0}], 'materials': [{}], 'meshes': [{'primitives': ["
                  "{'attributes': {'POSITION': 0}, 'material': 0, 'mode': 2},"
                  "{'attributes': {'POSITION': 0}, 'material': 0}]}]");
    assert_true(model->materials[model->meshes[0].surfaces[0].material].pbr.unlit);
    assert_false(model->materials[model->meshes[0].surfaces[1].material].pbr.unlit);
}

static void integers_are_whole_or_fractions_as_their_accessor_says(void **state)
{
    const sp_geometry *geometry = gltf_geometry(
        gltf_read(*state,
                  GLTF_ARRAYS({GLTF_INT16(3, -300, 7, 2)}, {GLTF_INT8(3, 0, 0, -128), NORMALIZED},
                              {GLTF_UINT16(2, 65535, 13107), NORMALIZED},
                              {GLTF_UINT8(2, 255, 51), NORMALIZED},
                              {GLTF_INT16(2, -32768, 32767), NORMALIZED}, {GLTF_INT8(2, -5, 100)}),
                  GLTF_SHOWN(", 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3, 'TEXCOORD_2': 4,"
                             "'TEXCOORD_3': 5",
                             ", 'mode': 0")));
    assert_floats(geometry->vertices, -300, 7, -2, 0, 0, 1, 1, 0.2f);
    assert_floats(geometry->more_uvs[0], 1, 0.2f);
    assert_floats(geometry->more_uvs[1], -1, 1);
    assert_floats(geometry->more_uvs[2], -5, 100);
}

static void attributes_may_be_interleaved(void **state)
{
    const sp_geometry *geometry = gltf_geometry(
        gltf_read(*state,
                  GLTF_ARRAYS({GLTF_FLOATS(3, 1, 2, 3, 0.1f, 0.2f, 0.3f, 4, 5, 6, 0.4f, 0.5f, 0.6f),
                               "'count': 2", "'byteStride': 24"},
                              {GLTF_ZEROS(3, 2), "'bufferView': 0, 'byteOffset': 12"}),
                  GLTF_SHOWN(", 'COLOR_0': 1", ", 'mode': 1")));
    assert_floats(&geometry->vertices[1], 4, 5, -6);
    assert_floats(geometry->colors, 0.1f, 0.2f, 0.3f, 1, 0.4f, 0.5f, 0.6f, 1);
}

#define SPARSE                                                                                     \
    "'sparse': {'count': 1, 'indices': {'bufferView': 1, 'componentType': 5121, 'byteOffset': 1}," \
    "'values': {'bufferView': 2}}"

static void sparse_values_replace_those_of_a_view_or_zeros(void **state)
{
    const sp_geometry *geometry =
        gltf_geometry(gltf_read(*state,
                                GLTF_ARRAYS({GLTF_TRIANGLE, SPARSE}, {GLTF_UINT8(1, 0, 2)},
                                            {GLTF_FLOATS(3, 7, 8, 9)}, {GLTF_ZEROS(3, 3), SPARSE}),
                                GLTF_SHOWN("", ", 'mode': 0, 'targets': [{'POSITION': 3}]")));
    assert_floats(&geometry->vertices[1], 2, 0, -1);
    assert_floats(&geometry->vertices[2], 7, 8, -9);
    assert_floats(geometry->targets[0].positions, 0, 0, 0, 0, 0, 0, 7, 8, -9);
    gltf_assert_refused(
        *state,
        GLTF_ARRAYS({GLTF_TRIANGLE, SPARSE}, {GLTF_UINT8(1, 0, 3)}, {GLTF_FLOATS(3, 7, 8, 9)}),
        GLTF_SHOWN("", ""), "accessor 0: its sparse index 3 is beyond its 3 elements");
}

static void a_primitive_keeps_only_the_vertices_that_it_uses(void **state)
{
    const sp_model_description *model = gltf_read(
        *state, GLTF_ARRAYS({GLTF_SQUARE}, {GLTF_UINT32(1, 3, 1)}, {GLTF_UINT16(1, 2, 3)}),
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': ["
        "{'attributes': {'POSITION': 0}, 'indices': 1, 'mode': 1},"
        "{'attributes': {'POSITION': 0}, 'indices': 2, 'mode': 1}]}]");
    const sp_geometry *second = &model->meshes[0].surfaces[1].geometry;
    assert_int_equal(second->vertex_count, 2);
    assert_floats(corner(second, 0), 1, 1, 0);
    assert_floats(corner(second, 1), -1, 1, 0);
}

// The target lays the triangle down, to face +Y.
static void flat_normals_follow_a_morph_target(void **state)
{
    const sp_geometry *geometry = gltf_geometry(gltf_read(
        *state, GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(3, 0, 0, 0, 0, 0, 0, 0, -3, -3)}),
        GLTF_SHOWN("", ", 'targets': [{'POSITION': 1}]")));
    sp_vec3 morphed = sp_vec3_add(geometry->vertices[0].normal, geometry->targets[0].normals[0]);
    assert_floats(&morphed, 0, 1, 0);
}

static void every_primitive_gets_all_of_a_meshs_targets_and_a_node_may_weigh_them(void **state)
{
    const sp_model_description *model = gltf_read(
        *state, GLTF_ARRAYS({GLTF_TRIANGLE}, {THREE_NORMALS}),
        "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [0.5]}], 'meshes': [{'weights': [0.1, 0.2],"
        "'primitives': [{'attributes': {'POSITION': 0, 'NORMAL': 1},"
        "'targets': [{}, {'NORMAL': 1}]}, {'attributes': {'POSITION': 0}}]}]");
    assert_floats(gltf_geometry(model)->targets[1].normals, 0, 0, -1);
    assert_int_equal(model->meshes[0].surfaces[1].geometry.target_count, 2);
    assert_floats(model->nodes[0].weights, 0.1f, 0.2f);
    assert_floats(model->nodes[1].weights, 0.5f, 0);
}

static void a_vertex_has_all_its_sets_of_joints(void **state)
{
    const sp_geometry *geometry = gltf_geometry(
        gltf_read(*state,
                  GLTF_ARRAYS({GLTF_ZEROS(3, 2)}, {GLTF_UINT8(4, 1, 2, 3, 4, 5, 6, 7, 8)},
                              {GLTF_UINT8(4, 51, 51, 51, 51, 51, 0, 0, 0), NORMALIZED},
                              {GLTF_UINT16(4, 9, 0, 0, 0, 300, 65535, 0, 0)},
                              {GLTF_FLOATS(4, 0.2f, 0, 0, 0, 0.8f, 0, 0, 0)}),
                  GLTF_SHOWN(", 'JOINTS_0': 1, 'WEIGHTS_0': 2, 'JOINTS_1': 3, 'WEIGHTS_1': 4",
                             ", 'mode': 0")));
    assert_int_equal(geometry->influence_sets, 2);
    assert_memory_equal(geometry->influences[2].joints, ((uint16_t[]){5, 0, 0, 0}), 8);
    assert_memory_equal(geometry->influences[3].joints, ((uint16_t[]){300, 0, 0, 0}), 8);
    assert_floats(geometry->influences[2].weights, 0.2f, 0, 0, 0);
    assert_floats(geometry->influences[3].weights, 0.8f, 0, 0, 0);
}

static void small_faults_of_exporters_are_mended(void **state)
{
    const sp_geometry *geometry = gltf_geometry(gltf_read(
        *state, GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_FLOATS(3, 0, 0, 0, NAN, NAN, NAN, 0, 0, 5)}),
        GLTF_SHOWN(", 'NORMAL': 1", ", 'material': null")));
    for (int i = 0; i < 3; i++) {
        assert_floats(&corner(geometry, i)->normal, 0, 0, -1);
    }
    geometry = gltf_geometry(
        gltf_read_warned(*state, GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_UINT8(1, 0, 1, 3, 0, 1, 2)}),
                         GLTF_SHOWN("", ", 'indices': 1"), "an index is beyond its 3 vertices"));
    assert_int_equal(geometry->index_count, 3);
    geometry = gltf_geometry(gltf_read_warned(*state, GLTF_ARRAYS({GLTF_SQUARE}),
                                              GLTF_SHOWN("", ""), "4 corners do not divide by 3"));
    assert_int_equal(geometry->index_count, 3);
    geometry = gltf_geometry(
        gltf_read_warned(*state, GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_ZEROS(3, 2)}),
                         GLTF_SHOWN(", 'COLOR_0': 1", ""), "COLOR_0 has 2 elements for 3"));
    assert_null(geometry->colors);
    geometry = gltf_geometry(
        gltf_read_warned(*state, GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_ZEROS(4, 3)}),
                         GLTF_SHOWN(", 'JOINTS_0': 1", ""), "only one of JOINTS_0 and WEIGHTS_0"));
    assert_null(geometry->influences);
}

static void an_accessor_that_is_not_what_it_claims_is_refused(void **state)
{
    static const char *const faults[][3] = {
        {"'count': 4", NULL, "accessor 0: it claims 4 elements"},
        {"'count': 2147483647", NULL, "it claims 2147483647 elements"},
        {"'count': 1e30", NULL, "\"count\" is not a whole number"},
        {"'byteOffset': 4", NULL, "it claims 3 elements"},
        {"'byteOffset': -4", NULL, "\"byteOffset\" is not a whole number"},
        {"'componentType': 5124", NULL, "5124 is not a \"componentType\""},
        {"'type': 'VEC2'", NULL, "\"POSITION\" has 2 numbers an element, not 3"},
        {"'bufferView': 1", NULL, "buffer view 1 does not exist"},
        {NULL, "'byteStride': 8", "overlap at a stride of 8"},
        {NULL, "'byteLength': 40", "buffer view 0: it ends at byte 40 of a buffer of 36"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(faults); i++) {
        gltf_assert_refused(*state, GLTF_ARRAYS({GLTF_TRIANGLE, faults[i][0], faults[i][1]}),
                            GLTF_SHOWN("", ""), faults[i][2]);
    }
    gltf_assert_refused(*state, GLTF_ARRAYS({GLTF_FLOATS(3, 0, INFINITY, 0)}),
                        GLTF_SHOWN("", ", 'mode': 0"), "a position is not a finite number");
    gltf_assert_refused(*state, GLTF_ARRAYS({GLTF_ZEROS(3, 1), "'count': 30000000"}),
                        GLTF_SHOWN("", ""), "beyond the limit of 256 MB");
}

// --- Compression ---

#define DRACO(attributes)                                                                          \
    "'extensionsRequired': ['KHR_draco_mesh_compression']," GLTF_SHOWN(                            \
        ", 'COLOR_0': 1", ", 'extensions': {'KHR_draco_mesh_compression': {'bufferView': 2,"       \
                          "'attributes': {" attributes "}}}")

// GLTF_TRIANGLE, with the colours (255, 0, 0), (0, 255, 0) and (0, 0, 51), from Draco's encoder.
static const uint8_t draco_triangle[] = {
    0x44, 0x52, 0x41, 0x43, 0x4f, 0x02, 0x02, 0x01, 0x00, 0x00, 0x00, 0x01, 0x03, 0x01, 0x00, 0x01,
    0x02, 0x01, 0x02, 0x00, 0x09, 0x03, 0x00, 0x00, 0x02, 0x02, 0x03, 0x00, 0x01, 0x00, 0x01, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3f, 0x00, 0x00, 0x00, 0x40, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x80, 0x3f, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x40, 0x40, 0x00,
    0x00, 0x80, 0x3f, 0x00, 0x01, 0x01, 0x00, 0x08, 0x03, 0x55, 0x15, 0x55, 0x15, 0x0f, 0x59, 0x15,
    0x03, 0x28, 0x90, 0x86, 0x31, 0x00, 0x02, 0x33, 0x00, 0x00, 0x00, 0x00, 0xff, 0x00, 0x00, 0x00,
};

static void draco_gives_the_triangle_that_was_encoded(void **state)
{
    gltf_array arrays[4] = {
        {GLTF_ZEROS(3, 3)},
        {GLTF_ZEROS(3, 3), "'componentType': 5121, " NORMALIZED},
        {5121, 1, draco_triangle, sizeof draco_triangle},
    };
#if SP_HAS_DRACO
    const sp_geometry *geometry =
        gltf_geometry(gltf_read(*state, arrays, DRACO("'POSITION': 0, 'COLOR_0': 1")));
    assert_floats(corner(geometry, 1), 0, 3, -1, 0, 0, -1);
    assert_floats(corner(geometry, 2), 2, 0, -1, 0, 0, -1);
    assert_floats(&geometry->colors[geometry->indices[1]], 0, 0, 0.2f, 1);
    gltf_assert_refused(*state, arrays, DRACO("'POSITION': 7"), "its Draco data lacks POSITION");
    arrays[2].size = 40;
    gltf_assert_refused(*state, arrays, DRACO("'POSITION': 0"), "its Draco data is damaged");
#else
    gltf_assert_refused(*state, arrays, DRACO(""),
                        "KHR_draco_mesh_compression, and Southpaw was built without Draco");
#endif
}

#define MESHOPT_REQUIRED "'extensionsRequired': ['EXT_meshopt_compression'],"

#if SP_HAS_MESHOPT
#define MESHOPT(prefix, members)                                                                   \
    "'buffer': 1, 'extensions': {'" prefix "_meshopt_compression': {'buffer': 0, 'count': 3, "     \
    "'byteLength': %zu, " members "}}"

// The exponential filter's words are a mantissa, under an exponent of 8 bits: here -1.
static void meshopt_gives_the_triangle_that_was_encoded(void **state)
{
    uint32_t words[] = {0, 0, 2, 4, 0, 2, 0, 6, 2};
    for (size_t i = 0; i < SP_COUNT_OF(words); i++) {
        words[i] |= 0xff000000;
    }
    unsigned char vertices[512] = {0};
    unsigned char indices[64] = {0};
    size_t vertex_size = meshopt_encodeVertexBuffer(vertices, sizeof vertices, words, 3, 12);
    size_t index_size =
        meshopt_encodeIndexBuffer(indices, sizeof indices, (unsigned[]){0, 1, 2}, 3);
    char views[2][256];
    snprintf(views[0], sizeof views[0],
             MESHOPT("EXT", "'mode': 'ATTRIBUTES', 'filter': 'EXPONENTIAL', 'byteStride': 12"),
             vertex_size);
    snprintf(views[1], sizeof views[1],
             MESHOPT("KHR", "'mode': 'TRIANGLES', 'byteStride': 2, 'byteOffset': 512"), index_size);
    const gltf_array *arrays =
        GLTF_ARRAYS({5126, 3, vertices, sizeof vertices, "'count': 3", views[0]},
                    {5123, 1, indices, sizeof indices, "'count': 3", views[1]});
    const char *members = MESHOPT_REQUIRED GLTF_SHOWN("", ", 'indices': 1");
    const sp_geometry *geometry = gltf_geometry(gltf_read(*state, arrays, members));
    assert_floats(corner(geometry, 1), 0, 3, -1, 0, 0, -1);
    assert_floats(corner(geometry, 2), 2, 0, -1, 0, 0, -1);

    vertices[0] = 0;
    gltf_assert_refused(*state, arrays, members, "buffer view 0: its meshopt data is damaged");
    snprintf(views[1], sizeof views[1], MESHOPT("EXT", "'mode': 'TRIANGLES', 'byteStride': 3"),
             index_size);
    gltf_assert_refused(*state, arrays, members, "do not go together");
}
#else
static void meshopt_gives_the_triangle_that_was_encoded(void **state)
{
    gltf_assert_refused(*state, GLTF_ARRAYS({GLTF_TRIANGLE}), MESHOPT_REQUIRED GLTF_SHOWN("", ""),
                        "EXT_meshopt_compression, and Southpaw was built without meshoptimizer");
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        gltf_test(a_triangle_is_mirrored_and_clockwise_with_a_flat_normal),
        gltf_test(the_bitangent_is_the_mirror_image_of_the_files),
        gltf_test(each_mode_becomes_a_list),
        gltf_test(lines_without_normals_are_unlit_though_their_material_is_shared),
        gltf_test(integers_are_whole_or_fractions_as_their_accessor_says),
        gltf_test(attributes_may_be_interleaved),
        gltf_test(sparse_values_replace_those_of_a_view_or_zeros),
        gltf_test(a_primitive_keeps_only_the_vertices_that_it_uses),
        gltf_test(flat_normals_follow_a_morph_target),
        gltf_test(every_primitive_gets_all_of_a_meshs_targets_and_a_node_may_weigh_them),
        gltf_test(a_vertex_has_all_its_sets_of_joints),
        gltf_test(small_faults_of_exporters_are_mended),
        gltf_test(an_accessor_that_is_not_what_it_claims_is_refused),
        gltf_test(draco_gives_the_triangle_that_was_encoded),
        gltf_test(meshopt_gives_the_triangle_that_was_encoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
