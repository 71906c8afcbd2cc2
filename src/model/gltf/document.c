// The file as a whole: GLB's chunks, the version, and the extensions.
#include "image/webp.h"
#include "model/gltf/reader.h"

#include <string.h>

enum {
    GLB_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    MOST_EXTENSION_WARNINGS = 16,
};

typedef struct extension {
    const char *name;
    bool is_read;
    bool is_harmless;    // A file that only uses it looks the same without it.
    const char *library; // What it is read with.
} extension;

static const extension extensions[] = {
    {"KHR_lights_punctual", true},
    {"KHR_materials_anisotropy", true},
    {"KHR_materials_clearcoat", true},
    {"KHR_materials_emissive_strength", true},
    {"KHR_materials_ior", true},
    {"KHR_materials_iridescence", true},
    {"KHR_materials_sheen", true},
    {"KHR_materials_specular", true},
    {"KHR_materials_transmission", true},
    {"KHR_materials_unlit", true},
    {"KHR_materials_variants", true},
    {"KHR_materials_volume", true},
    {"KHR_mesh_quantization", true},
    {"KHR_texture_transform", true},
    {"EXT_mesh_gpu_instancing", true},
    {"KHR_draco_mesh_compression", SP_HAS_DRACO, true, "Draco"},
    {"EXT_meshopt_compression", SP_HAS_MESHOPT, true, "meshoptimizer"},
    {"KHR_meshopt_compression", SP_HAS_MESHOPT, true, "meshoptimizer"},
    {"KHR_texture_basisu", false, true},
    {"EXT_texture_avif", false, true},
    {"MSFT_texture_dds", false, true},
    {"MSFT_lod", false, true},
    {"KHR_xmp", false, true},
    {"KHR_xmp_json_ld", false, true},
    {"FB_ngon_encoding", false, true},
};

static extension find_extension(sp_gltf_value element)
{
    const char *name = cJSON_GetStringValue(element.json);
    if (!name) {
        sp_gltf_fail(element, "the name of an extension is not a string");
        return (extension){"", true};
    }
    if (strcmp(name, "EXT_texture_webp") == 0) {
        return (extension){name, sp_has_webp(), true, "libwebp"};
    }
    for (size_t i = 0; i < SP_COUNT_OF(extensions); i++) {
        if (strcmp(name, extensions[i].name) == 0) {
            return extensions[i];
        }
    }
    return (extension){name};
}

static void check_extensions(sp_gltf_value root)
{
    SP_GLTF_EACH (element, sp_gltf_array(root, "extensionsRequired")) {
        extension found = find_extension(element);
        if (!found.is_read && found.library) {
            sp_gltf_fail(root, "it requires %s, and Southpaw was built without %s", found.name,
                         found.library);
        } else if (!found.is_read) {
            sp_gltf_fail(root, "it requires the extension %s, which is not supported", found.name);
        }
    }
    int warnings = 0;
    SP_GLTF_EACH (element, sp_gltf_array(root, "extensionsUsed")) {
        extension found = find_extension(element);
        if (!found.is_read && !found.is_harmless && warnings++ < MOST_EXTENSION_WARNINGS) {
            sp_model_warn(root.file->source,
                          "the extension %s is not supported, so the model may look different",
                          found.name);
        }
    }
}

// A later minor version only adds, unless minVersion says that the additions are needed (glTF 2.0,
// 2.5).
static void check_version(sp_gltf_value root)
{
    sp_gltf_value asset = sp_gltf_object(root, "asset");
    const char *version = sp_gltf_text(asset, "version", NULL);
    const char *least = sp_gltf_text(asset, "minVersion", "2.0");
    if (!version) {
        sp_gltf_fail(root, "it is not glTF: it has no \"asset\" with a \"version\"");
    } else if (strncmp(version, "2.", 2) != 0 && strcmp(version, "2") != 0) {
        sp_gltf_fail(root, "it is glTF %s, and only 2.0 is supported", version);
    } else if (strcmp(least, "2.0") != 0) {
        sp_gltf_fail(root, "it needs glTF %s, and only 2.0 is supported", least);
    }
}

static const char **read_names(sp_gltf_value root, sp_gltf_list list, int *count)
{
    const char **names = sp_gltf_keep(root, root.file->counts[list], sizeof *names);
    *count = names ? root.file->counts[list] : 0;
    for (int i = 0; i < *count; i++) {
        names[i] = sp_gltf_name(sp_gltf_at(root.file, list, i));
    }
    return names;
}

static void read_root(sp_gltf_value root)
{
    sp_model_description *model = root.file->model;
    check_version(root);
    check_extensions(root);
    if (!sp_gltf_index_lists(root)) {
        return;
    }
    model->scenes = read_names(root, SP_GLTF_SCENES, &model->scene_count);
    model->variants = read_names(root, SP_GLTF_VARIANTS, &model->variant_count);
    const sp_gltf_node *nodes = sp_gltf_read_scene(root);
    if (nodes) {
        sp_gltf_read_clips(root, nodes);
    }
}

static size_t read_word(const unsigned char *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

// Narrows `text` from a whole GLB file to its JSON. Chunks of other types are skipped (glTF 2.0,
// 4.4.3).
static bool split_glb(sp_gltf_bytes *text, sp_gltf_bytes *binary)
{
    const unsigned char *bytes = text->data;
    if (text->size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE || read_word(bytes + 8) > text->size) {
        return sp_fail("the file is cut short: its header claims more than it holds");
    }
    if (read_word(bytes + 4) != 2) {
        return sp_fail("it is GLB version %zu, and only 2 is supported", read_word(bytes + 4));
    }
    if (memcmp(bytes + GLB_HEADER_SIZE + 4, "JSON", 4) != 0) {
        return sp_fail("its first chunk is not JSON");
    }
    size_t size = text->size;
    size_t end = read_word(bytes + 8);
    size_t at = GLB_HEADER_SIZE;
    do {
        sp_gltf_bytes chunk = {bytes + at + CHUNK_HEADER_SIZE, read_word(bytes + at)};
        if (chunk.size > size - at - CHUNK_HEADER_SIZE) {
            return sp_fail("the file is cut short: a chunk claims more than it holds");
        }
        if (at == GLB_HEADER_SIZE) {
            *text = chunk;
        } else if (memcmp(bytes + at + 4, "BIN", 4) == 0) {
            *binary = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
        // Some exporters leave the padding out of a chunk's length, and others out of the file.
        if (at + CHUNK_HEADER_SIZE <= end && memcmp(bytes + at + 4, "BIN", 4) != 0) {
            at = (at + 3) / 4 * 4;
        }
    } while (!binary->data && at + CHUNK_HEADER_SIZE <= end);
    return true;
}

bool sp_read_gltf(const sp_model_source *source, sp_model_description *model)
{
    sp_gltf file = {.source = source, .model = model, .input = source->size};
    sp_gltf_bytes text = {(const unsigned char *)source->bytes, source->size};
    if (strncmp(source->bytes, "glTF", 4) == 0 && !split_glb(&text, &file.binary_chunk)) {
        return false;
    }
    const char *start = (const char *)text.data;
    const char *end = start;
    cJSON *root = cJSON_ParseWithLengthOpts(start, text.size, &end, false);
    if (!root) {
        return sp_fail("its JSON is malformed or too deeply nested, at byte %zu",
                       (size_t)(end - start));
    }
    read_root((sp_gltf_value){&file, root});
    cJSON_Delete(root);
    sp_arena_free(&file.scratch);
    return !file.failed;
}
