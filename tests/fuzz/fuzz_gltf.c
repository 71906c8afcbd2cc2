// glTF and GLB: every index in the description of what is accepted lies within its array.
#include "fuzz/fuzz.h"
#include "model/gltf_writer.h"

#include "base/file.h"
#include "base/memory.h"
#include "model/description.h"

#include <string.h>

// No input finds a file of the machine's.
// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses this name.
sp_file_finding __wrap_sp_file_find_beside(const char *file, const char *name,
                                           const char *confined_to, char *found);
sp_file_finding __wrap_sp_file_find_beside(const char *file, const char *name,
                                           const char *confined_to, char *found)
{
    (void)file;
    (void)name;
    (void)confined_to;
    *found = '\0';
    return SP_FILE_NOT_FOUND;
}
// NOLINTEND(bugprone-reserved-identifier)

static void ignore_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    FUZZ_REQUIRE(*message);
}

static bool is_below(int index, int count)
{
    return index >= 0 && index < count;
}

static void check_surface(const sp_model_description *model, const sp_model_surface *surface)
{
    const sp_geometry *geometry = &surface->geometry;
    FUZZ_REQUIRE(is_below(surface->material, model->material_count) && geometry->index_count > 0);
    for (int i = 0; surface->variant_materials && i < model->variant_count; i++) {
        FUZZ_REQUIRE(is_below(surface->variant_materials[i], model->material_count));
    }
    for (int i = 0; i < geometry->index_count; i++) {
        FUZZ_REQUIRE(geometry->indices[i] < (uint32_t)geometry->vertex_count);
        FUZZ_REQUIRE(isfinite(geometry->vertices[geometry->indices[i]].position.z));
    }
}

static void check_skin(const sp_model_description *model, const sp_model_node *node)
{
    FUZZ_REQUIRE(is_below(node->skin, model->skin_count) && node->mesh != SP_NONE);
    const sp_model_skin *skin = &model->skins[node->skin];
    for (int i = 0; i < skin->joint_count; i++) {
        FUZZ_REQUIRE(is_below(skin->joints[i], model->node_count));
    }
    const sp_geometry *geometry = &model->meshes[node->mesh].surfaces[0].geometry;
    for (int i = 0; geometry->influences && i < 4; i++) {
        FUZZ_REQUIRE(geometry->influences->joints[i] < skin->joint_count);
    }
}

static void check_track(const sp_model_description *model, const sp_track *track)
{
    FUZZ_REQUIRE(is_below(track->target, model->node_count) && track->key_count > 0);
    size_t width = track->kind == SP_TRACK_ROTATION ? 4 : 3;
    if (track->kind == SP_TRACK_WEIGHTS) {
        int mesh = model->nodes[track->target].mesh;
        FUZZ_REQUIRE(mesh != SP_NONE &&
                     model->meshes[mesh].surfaces[0].geometry.target_count == track->weight_count);
        width = (size_t)track->weight_count;
    }
    size_t count = (size_t)track->key_count * width * (track->curve == SP_CURVE_CUBIC ? 3 : 1);
    FUZZ_REQUIRE(track->times[0] <= track->times[track->key_count - 1]);
    FUZZ_REQUIRE(isfinite(track->values[count - 1]));
}

static void check_model(const sp_model_description *model)
{
    for (int i = 0; i < model->node_count; i++) {
        const sp_model_node *node = &model->nodes[i];
        FUZZ_REQUIRE(node->name && is_below(node->parent + 1, i + 1));
        FUZZ_REQUIRE(is_below(node->mesh + 1, model->mesh_count + 1));
        if (node->skin != SP_NONE) {
            check_skin(model, node);
        }
    }
    for (int i = 0; i < model->mesh_count; i++) {
        for (int k = 0; k < model->meshes[i].surface_count; k++) {
            check_surface(model, &model->meshes[i].surfaces[k]);
        }
    }
    for (int i = 0; i < model->clip_count; i++) {
        for (int k = 0; k < model->clips[i].track_count; k++) {
            check_track(model, &model->clips[i].tracks[k]);
        }
    }
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    char *bytes = sp_alloc(size + 1, 1);
    FUZZ_REQUIRE(bytes);
    sp_model_source source = {
        "fuzz.glb", memcpy(bytes, data, size), size, {.logger = {ignore_warning}}};
    sp_model_description model = {0};
    bool accepted = sp_read_gltf(&source, &model);
    free(bytes);
    if (accepted) {
        check_model(&model);
    }
    sp_arena_free(&model.arena);
    return accepted;
}

static const char *const glb_members[] = {
    "'scene':0,'scenes':[{'name':'s','nodes':[0]}],'skins':[{'joints':[1],'inverseBindMatrices':4}]"
    ","
    "'nodes':[{'mesh':0,'skin':0,'weights':[1]},{'scale':[1,2,3]},{'children':[1],"
    "'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],'meshes':[{'weights':[0],'primitives':["
    "{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1,"
    "'targets':[{'POSITION':6}]}]}],'animations':[{'samplers':[{'input':5,'output':5},"
    "{'input':5,'output':3,'interpolation':'STEP'}],'channels':["
    "{'sampler':0,'target':{'node':0,'path':'weights'}},"
    "{'sampler':1,'target':{'node':1,'path':'rotation'}}]}]",

    "'nodes':[{'mesh':0,'camera':0,'extensions':{'KHR_lights_punctual':{'light':0},"
    "'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0,'ROTATION':3}}}}],"
    "'cameras':[{'perspective':{'yfov':1,'znear':1}}],'extensions':{'KHR_lights_punctual':{"
    "'lights':[{'type':'spot','spot':{}}]},'KHR_materials_variants':{'variants':[{'name':'v'}]}},"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':6,'TANGENT':3,'COLOR_0':2},"
    "'mode':5,'extensions':{'KHR_materials_variants':{'mappings':[{'material':0,'variants':[0]}]}}}"
    "]}],"
    "'materials':[{'alphaMode':'MASK','normalTexture':{'index':0,'extensions':{"
    "'KHR_texture_transform':{'scale':[2,2]}}},'extensions':{'KHR_materials_ior':{'ior':0}}}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{'minFilter':9729}],"
    "'images':[{'bufferView':1}],'extensionsUsed':['KHR_xmp','ACME_paint']",
};

// The second view is three indices, as meshoptimizer encodes a sequence of them.
static const char text_seed[] =
    "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'mode':2,"
    "'attributes':{'POSITION':0,'TEXCOORD_1':1},'indices':2}]}],'accessors':["
    "{'bufferView':0,'componentType':5120,'type':'VEC3','count':3},"
    "{'componentType':5123,'normalized':true,'type':'VEC2','count':3},"
    "{'bufferView':1,'componentType':5123,'type':'SCALAR','count':3}],'bufferViews':["
    "{'buffer':0,'byteLength':12,'byteStride':4},{'buffer':0,'byteLength':6,'extensions':{"
    "'EXT_meshopt_compression':{'buffer':1,'byteLength':8,'mode':'INDICES','byteStride':2,"
    "'count':3}}}],'buffers':[{'byteLength':12,'uri':'data:;base64,AAABAAIAAwAEAAUA'},"
    "{'uri':'data:,%d1%00%04%04%00%00%00%00'}]}";

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    const gltf_array *arrays = GLTF_ARRAYS(
        {GLTF_TRIANGLE}, {GLTF_UINT8(1, 0, 1, 2)}, {GLTF_ZEROS(4, 3), "'componentType':5121"},
        {GLTF_INT8(4, 127, 0, 0, 0, 0, 127, 0, 0, 0, 0, 90, 90), "'normalized':true"},
        {GLTF_FLOATS(16, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)},
        {GLTF_FLOATS(1, 0, 1, 2)},
        {GLTF_ZEROS(3, 3), "'sparse':{'count':2,'values':{'bufferView':0},"
                           "'indices':{'bufferView':1,'componentType':5121}}"});
    for (size_t i = 0; i <= SP_COUNT_OF(glb_members); i++) {
        sp_text file = {0};
        if (i < SP_COUNT_OF(glb_members)) {
            file = gltf_make_glb(arrays, glb_members[i]);
        } else {
            gltf_append_json(&file, text_seed);
        }
        add(sp_text_string(&file), file.length);
        sp_text_free(&file);
    }
}
