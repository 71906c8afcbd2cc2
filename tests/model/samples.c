#include "model/samples.h"

#include "base/file.h"
#include "base/memory.h"

#include <southpaw/image.h>

#include <stdlib.h>
#include <string.h>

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
