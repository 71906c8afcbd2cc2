// glTF's materials and textures. The defaults are those of the specifications.
#include "model/gltf_reading.h"

#include <stdio.h>

#define TEXTURES                                                                                   \
    "'images': [{'uri': 'a%20b.png'}, {'uri': 'data:image/png;base64,UE5H'}, {'bufferView': 1}],"  \
    "'samplers': [{'magFilter': 9728, 'minFilter': 9729, 'wrapS': 33071, 'wrapT': 33648},"         \
    "{'minFilter': 9984}, {'minFilter': 9986}],"                                                   \
    "'textures': [{'source': 0, 'sampler': 0}, {'source': 1, 'sampler': 1},"                       \
    "{'source': 2, 'sampler': 2}, {'source': 0}],"
#define ARRAYS GLTF_ARRAYS({GLTF_TRIANGLE}, {GLTF_UINT8(1, 'J', 'P', 'E', 'G')})
#define PAINTED(material) TEXTURES "'materials': [" material "]," GLTF_SHOWN("", ", 'material': 0")

static const sp_model_material *read_material(void **state, const char *members)
{
    const sp_model_description *model = gltf_read(*state, ARRAYS, members);
    return &model->materials[model->meshes[0].surfaces[0].material];
}

static void no_material_is_rough_white_metal_with_no_layers(void **state)
{
    const sp_model_material *material = read_material(state, GLTF_SHOWN("", ""));
    const sp_pbr_desc *pbr = &material->pbr;
    assert_true(material->is_pbr);
    assert_floats(&pbr->color, 1, 1, 1, 1);
    assert_floats(((float[]){pbr->metallic, pbr->roughness, pbr->ior, pbr->specular}), 1, 1, 1.5f,
                  1);
    assert_floats(((float[]){pbr->emissive.r, pbr->clearcoat, pbr->sheen_color.r, pbr->transmission,
                             pbr->thickness, pbr->iridescence, pbr->anisotropy}),
                  0, 0, 0, 0, 0, 0, 0);
    assert_int_equal(pbr->alpha_mode, SP_ALPHA_OPAQUE);
    assert_false(pbr->double_sided || pbr->unlit);
}

static void the_core_factors_are_read(void **state)
{
    const sp_model_material *material = read_material(
        state, PAINTED("{'name': 'leaf', 'pbrMetallicRoughness': {'metallicFactor': 0.25,"
                       "'baseColorFactor': [0.1, 0.2, 0.3, 0.4], 'roughnessFactor': 0},"
                       "'normalTexture': {'index': 0, 'scale': -2}, 'doubleSided': true,"
                       "'occlusionTexture': {'index': 0, 'strength': 0.75},"
                       "'alphaMode': 'MASK', 'alphaCutoff': 0.3, 'emissiveFactor': [1, 0.5, 0],"
                       "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 4},"
                       "'KHR_materials_unlit': {}}}"));
    const sp_pbr_desc *pbr = &material->pbr;
    assert_string_equal(material->name, "leaf");
    assert_floats(&pbr->color, 0.1f, 0.2f, 0.3f, 0.4f);
    assert_floats(&pbr->emissive, 4, 2, 0);
    assert_floats(((float[]){pbr->metallic, pbr->roughness, pbr->normal_scale,
                             pbr->occlusion_strength, pbr->alpha_cutoff}),
                  0.25f, 0, -2, 0.75f, 0.3f);
    assert_int_equal(pbr->alpha_mode, SP_ALPHA_MASK);
    assert_true(pbr->double_sided && pbr->unlit);
}

static void each_layers_factors_are_read(void **state)
{
    const sp_model_material *material = read_material(
        state,
        PAINTED(
            "{'extensions': {'KHR_materials_ior': {'ior': 2.4}, 'KHR_materials_specular': {"
            "'specularFactor': 0.1, 'specularColorFactor': [2, 3, 4]},"
            "'KHR_materials_clearcoat': {'clearcoatFactor': 0.2, 'clearcoatRoughnessFactor': 0.3,"
            "'clearcoatNormalTexture': {'index': 0, 'scale': 5}}, 'KHR_materials_sheen': {"
            "'sheenColorFactor': [0.4, 0.5, 0.6], 'sheenRoughnessFactor': 0.7},"
            "'KHR_materials_transmission': {'transmissionFactor': 0.8}, 'KHR_materials_volume': {"
            "'thicknessFactor': 6, 'attenuationDistance': 7, 'attenuationColor': [0, 1, 0.5]},"
            "'KHR_materials_iridescence': {'iridescenceFactor': 0.9, 'iridescenceIor': 1.8,"
            "'iridescenceThicknessMinimum': 0, 'iridescenceThicknessMaximum': 900},"
            "'KHR_materials_anisotropy': {'anisotropyStrength': 1, 'anisotropyRotation': -2}}}"));
    const sp_pbr_desc *pbr = &material->pbr;
    assert_floats(((float[]){pbr->ior, pbr->specular, pbr->clearcoat, pbr->clearcoat_roughness,
                             pbr->clearcoat_normal_scale, pbr->sheen_roughness, pbr->transmission,
                             pbr->thickness, pbr->attenuation_distance}),
                  2.4f, 0.1f, 0.2f, 0.3f, 5, 0.7f, 0.8f, 6, 7);
    assert_floats(((float[]){pbr->iridescence, pbr->iridescence_ior, pbr->iridescence_thinnest,
                             pbr->iridescence_thickest, pbr->anisotropy, pbr->anisotropy_rotation}),
                  0.9f, 1.8f, 0, 900, 1, -2);
    assert_floats(&pbr->specular_color, 2, 3, 4);
    assert_floats(&pbr->sheen_color, 0.4f, 0.5f, 0.6f);
    assert_floats(&pbr->attenuation_color, 0, 1, 0.5f);
}

#define MAP(name) "'" name "Texture': {'index': 0}"
#define LAYER(layer, name) "'extensions': {'KHR_materials_" layer "': {" MAP(name) "}}"

static void each_texture_goes_to_its_own_map(void **state)
{
    static const char *const places[SP_MAX_PBR_MAPS] = {
        [SP_PBR_MAP_COLOR] = "'pbrMetallicRoughness': {" MAP("baseColor") "}",
        [SP_PBR_MAP_METALLIC_ROUGHNESS] = "'pbrMetallicRoughness': {" MAP("metallicRoughness") "}",
        [SP_PBR_MAP_NORMAL] = MAP("normal"),
        [SP_PBR_MAP_OCCLUSION] = MAP("occlusion"),
        [SP_PBR_MAP_EMISSIVE] = MAP("emissive"),
        [SP_PBR_MAP_SPECULAR] = LAYER("specular", "specular"),
        [SP_PBR_MAP_SPECULAR_COLOR] = LAYER("specular", "specularColor"),
        [SP_PBR_MAP_CLEARCOAT] = LAYER("clearcoat", "clearcoat"),
        [SP_PBR_MAP_CLEARCOAT_ROUGHNESS] = LAYER("clearcoat", "clearcoatRoughness"),
        [SP_PBR_MAP_CLEARCOAT_NORMAL] = LAYER("clearcoat", "clearcoatNormal"),
        [SP_PBR_MAP_SHEEN_COLOR] = LAYER("sheen", "sheenColor"),
        [SP_PBR_MAP_SHEEN_ROUGHNESS] = LAYER("sheen", "sheenRoughness"),
        [SP_PBR_MAP_TRANSMISSION] = LAYER("transmission", "transmission"),
        [SP_PBR_MAP_THICKNESS] = LAYER("volume", "thickness"),
        [SP_PBR_MAP_IRIDESCENCE] = LAYER("iridescence", "iridescence"),
        [SP_PBR_MAP_IRIDESCENCE_THICKNESS] = LAYER("iridescence", "iridescenceThickness"),
        [SP_PBR_MAP_ANISOTROPY] = LAYER("anisotropy", "anisotropy"),
    };
    for (int kind = 0; kind < SP_MAX_PBR_MAPS; kind++) {
        char members[512];
        snprintf(
            members, sizeof members,
            "'images': [{'uri': 'a.png'}], 'textures': [{'source': 0}], 'materials': [{%s}], %s",
            places[kind], GLTF_SHOWN("", ", 'material': 0"));
        const sp_model_material *material = read_material(state, members);
        for (int other = 0; other < SP_MAX_PBR_MAPS; other++) {
            assert_int_equal(material->maps[other].image != NULL, other == kind);
        }
    }
}

static void each_map_has_its_own_image_sampler_set_and_transform(void **state)
{
    const sp_model_material *material = read_material(
        state, PAINTED("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'texCoord': 1}},"
                       "'normalTexture': {'index': 1, 'texCoord': 1, 'extensions': {"
                       "'KHR_texture_transform': {'texCoord': 2, 'offset': [1, 2], 'scale': [3, 4],"
                       "'rotation': 5}}}, 'occlusionTexture': {'index': 2},"
                       "'emissiveTexture': {'index': 3}}"));
    const sp_model_map *color = &material->maps[SP_PBR_MAP_COLOR];
    const sp_model_map *normal = &material->maps[SP_PBR_MAP_NORMAL];
    const sp_model_map *occlusion = &material->maps[SP_PBR_MAP_OCCLUSION];
    assert_string_equal(color->image->path, "a%20b.png");
    assert_ptr_equal(material->maps[SP_PBR_MAP_EMISSIVE].image, color->image);
    assert_int_equal(normal->image->size, 3);
    assert_memory_equal(normal->image->bytes, "PNG", 3);
    assert_memory_equal(occlusion->image->bytes, "JPEG", 4);

    assert_true(color->sampler.mag_filter == SP_FILTER_POINT && color->sampler.mip_count == 1);
    assert_true(color->sampler.address_u == SP_ADDRESS_CLAMP &&
                color->sampler.address_v == SP_ADDRESS_MIRROR);
    assert_true(normal->sampler.min_filter == SP_FILTER_POINT &&
                normal->sampler.mip_filter == SP_FILTER_POINT && normal->sampler.mip_count == 0);
    assert_true(occlusion->sampler.min_filter == SP_FILTER_POINT &&
                occlusion->sampler.mip_filter == SP_FILTER_LINEAR);

    const sp_pbr_map *maps = material->pbr.maps;
    assert_int_equal(maps[SP_PBR_MAP_COLOR].uv_set, 1);
    assert_int_equal(maps[SP_PBR_MAP_NORMAL].uv_set, 2);
    assert_floats(&maps[SP_PBR_MAP_COLOR].scale, 1, 1, 0, 0, 0);
    assert_floats(&maps[SP_PBR_MAP_NORMAL].scale, 3, 4, 5, 1, 2);
    gltf_read_warned(*state, ARRAYS, PAINTED("{'normalTexture': {'index': 0, 'texCoord': 4}}"),
                     "material 0: TEXCOORD_4 is beyond the limit of 4 sets");
}

static void a_variant_without_a_mapping_keeps_the_usual_material(void **state)
{
    const sp_model_description *model =
        gltf_read(*state, ARRAYS,
                  "'extensions': {'KHR_materials_variants': {'variants': [{'name': 'day'}, "
                  "{'name': 'night'}]}},"
                  "'materials': [{'name': 'dark'}, {'name': 'plain'}]," GLTF_SHOWN(
                      "", ", 'material': 1, 'extensions': {'KHR_materials_variants': {"
                          "'mappings': [{'material': 0, 'variants': [1]}]}}"));
    const int *materials = model->meshes[0].surfaces[0].variant_materials;
    assert_int_equal(model->variant_count, 2);
    assert_string_equal(model->variants[1], "night");
    assert_string_equal(model->materials[materials[0]].name, "plain");
    assert_string_equal(model->materials[materials[1]].name, "dark");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        gltf_test(no_material_is_rough_white_metal_with_no_layers),
        gltf_test(the_core_factors_are_read),
        gltf_test(each_layers_factors_are_read),
        gltf_test(each_texture_goes_to_its_own_map),
        gltf_test(each_map_has_its_own_image_sampler_set_and_transform),
        gltf_test(a_variant_without_a_mapping_keeps_the_usual_material),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
