#include "model/samples.h"

#include "base/file.h"
#include "base/memory.h"

#include <southpaw/image.h>

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <sys/stat.h>
#endif

void make_sample_folder(const char *path)
{
#ifdef _WIN32
    _mkdir(path);
#else
    mkdir(path, 0777);
#endif
}

const char *write_text(const char *path, const char *text)
{
    assert_ok(sp_file_write(path, text, strlen(text)));
    return path;
}

const char *write_json(const char *path, const char *json)
{
    char *text = sp_copy_text(json);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    write_text(path, text);
    free(text);
    return path;
}

const char *write_gltf(const char *members)
{
    static const struct {
        float positions[4][3];
        float uvs[2][4][2];
        uint16_t indices[6];
    } BUFFER = {
        {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
        {{{0, 1}, {1, 1}, {1, 0}, {0, 0}}, {{1, 1}, {0, 1}, {0, 0}, {1, 0}}},
        {0, 1, 2, 0, 2, 3},
    };
    static const char COMMON[] =
        "'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
        "'extensionsUsed': ['KHR_materials_unlit', 'KHR_texture_transform'],"
        "'buffers': [{'uri': 'the%20squ\xc3\xa4re.bin', 'byteLength': 124}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 124}], 'accessors': ["
        "{'bufferView': 0, 'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
        "{'bufferView': 0, 'byteOffset': 48, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 80, 'componentType': 5126, 'count': 4, 'type': 'VEC2'},"
        "{'bufferView': 0, 'byteOffset': 112, 'componentType': 5123, 'count': 6, 'type': "
        "'SCALAR'}],"
        "'meshes': [{'primitives': [{'indices': 3, 'material': 0,"
        "'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}}]}]";
    assert_ok(sp_file_write("the squäre.bin", &BUFFER, sizeof BUFFER));
    size_t size = sizeof COMMON + strlen(members) + sizeof "{,}";
    char *json = sp_alloc(size, 1);
    snprintf(json, size, "{%s,%s}", COMMON, members);
    const char *path = write_json("square.gltf", json);
    free(json);
    return path;
}

const char *write_deep_gltf(int depth)
{
    size_t size = 32 * (size_t)depth + 64;
    char *members = sp_alloc(size, 1);
    size_t length = snprintf(members, size, "'materials': [{}], 'nodes': [");
    for (int child = 1; child < depth; child++) {
        length += snprintf(members + length, size - length, "{'children': [%d]},", child);
    }
    snprintf(members + length, size - length, "{'mesh': 0}]");
    const char *path = write_gltf(members);
    free(members);
    return path;
}

const char *write_puppet(void)
{
    static const struct {
        float positions[4][3];
        float weights[4][4];
        float moves[4][3];
        float times[2];
        float heights[2][3];
        float leans[2];
        uint8_t joints[4][4];
        uint16_t indices[6];
    } BUFFER = {
        {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
        {{1}, {1}, {1}, {1}},
        {{2}, {2}, {2}, {2}},
        {0, 2},
        {{0, 1, 0}, {0, 3, 0}},
        {0, 1},
        {{0}, {0}, {1}, {1}},
        {0, 1, 2, 0, 2, 3},
    };
    assert_ok(sp_file_write("puppet.bin", &BUFFER, sizeof BUFFER));
    write_texture("puppet.png", 0xff0000ff, 0xff0000ff, 0xff0000ff, 0xff0000ff);
#define ACCESSOR(offset, component, count, type)                                                   \
    "{'bufferView': 0, 'byteOffset': " #offset ", 'componentType': " #component                    \
    ", 'count': " #count ", 'type': '" #type "'}"
    // clang-format off
    return write_json("puppet.gltf",
        "{'asset': {'version': '2.0'}, 'scene': 0,"
        "'extensionsUsed': ['KHR_materials_unlit', 'KHR_materials_variants', 'KHR_lights_punctual'],"
        "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'Green'}]},"
        "  'KHR_lights_punctual': {'lights': [{'type': 'directional', 'intensity': 3.14159265}]}},"
        "'scenes': [{'name': 'Stage', 'nodes': [0, 1, 3, 4]}, {'name': 'Wings', 'nodes': [5]}],"
        "'nodes': [{'name': 'Body', 'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]},"
        "  {'name': 'Hip', 'children': [2]}, {'name': 'Arm', 'translation': [0, 1, 0]},"
        "  {'name': 'Eye', 'camera': 0, 'translation': [0, 0, 5], 'scale': [3, 3, 3]},"
        "  {'name': 'Lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}},"
        "  {'name': 'Double', 'mesh': 0, 'weights': [0]}],"
        "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 0.1}}],"
        "'skins': [{'joints': [1, 2]}],"
        "'meshes': [{'weights': [0.25], 'primitives': [{'indices': 7, 'material': 0,"
        "  'attributes': {'POSITION': 0, 'WEIGHTS_0': 1, 'JOINTS_0': 6},"
        "  'targets': [{'POSITION': 2}], 'extensions': {'KHR_materials_variants':"
        "    {'mappings': [{'material': 1, 'variants': [0]}]}}}]}],"
        "'images': [{'uri': 'puppet.png'}], 'textures': [{'source': 0}],"
        "'materials': [{'name': 'Paint', 'extensions': {'KHR_materials_unlit': {}},"
        "    'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}},"
        "  {'extensions': {'KHR_materials_unlit': {}},"
        "    'pbrMetallicRoughness': {'baseColorFactor': [0, 1, 0, 1]}}],"
        "'animations': [{'name': 'Raise', 'samplers': [{'input': 3, 'output': 4}],"
        "    'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]},"
        "  {'name': 'Lean', 'samplers': [{'input': 3, 'output': 5}],"
        "    'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'weights'}}]}],"
        "'buffers': [{'uri': 'puppet.bin', 'byteLength': 228}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': 228}], 'accessors': ["
        ACCESSOR(0, 5126, 4, VEC3) "," ACCESSOR(48, 5126, 4, VEC4) ","
        ACCESSOR(112, 5126, 4, VEC3) "," ACCESSOR(160, 5126, 2, SCALAR) ","
        ACCESSOR(168, 5126, 2, VEC3) "," ACCESSOR(192, 5126, 2, SCALAR) ","
        ACCESSOR(200, 5121, 4, VEC4) "," ACCESSOR(216, 5123, 6, SCALAR) "]}");
    // clang-format on
}

const char *write_boned_triangle(void)
{
    return write_json(
        "boned.x",
        "xof 0303txt 0032\nAnimTicksPerSecond { 10; }\nFrame Root {\n"
        "Frame Bone { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 5, 0, 1;; } }\n"
        "Frame Body { FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1;; }\n"
        "Mesh { 3; 0;0;0;, 1;0;0;, 0;2;3;; 1; 3;0,1,2;;\n"
        "SkinWeights { 'Bone'; 1; 2; 1.0; 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1;; } } } "
        "}\n"
        "AnimationSet Lift { Animation { { Bone }\n"
        "AnimationKey { 2; 2; 0; 3; 0, 5, 0;;, 20; 3; 0, 7, 4;;; } } }\n");
}

const char *write_deep_collada(int depth)
{
    FILE *file = fopen("deep.dae", "wb");
    assert_non_null(file);
    fputs("<COLLADA version='1.4.1'><library_visual_scenes><visual_scene id='all'>", file);
    for (int i = 0; i < 2 * depth; i++) {
        fputs(i < depth ? "<node>" : "</node>", file);
    }
    fputs("</visual_scene></library_visual_scenes><scene><instance_visual_scene "
          "url='#all'/></scene></COLLADA>",
          file);
    assert_int_equal(fclose(file), 0);
    return "deep.dae";
}

void write_texture(const char *path, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t texels[] = {a, b, c, d};
    uint8_t bytes[16];
    for (int i = 0; i < 16; i++) {
        bytes[i] = (uint8_t)(texels[i / 4] >> (24 - i % 4 * 8));
    }
    assert_ok(sp_image_save(&(sp_image){.width = 2, .height = 2, .data = bytes}, path));
}
