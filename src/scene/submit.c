// Turning a queue into calls on the device, for a camera or for the shadow map.
#include "scene/pbr.h"

#include "scene/light.h"
#include "scene/view.h"
#include "surface.hlsl.h"

enum {
    PROGRAM_SLOT = 1 // Of sp_scene_set_constants().
};

bool sp_bind_view(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    return sp_bind_camera(scene, shot, use) && sp_bind_target(scene, shot, use) &&
           sp_bind_lights(scene);
}

static bool bind_custom(sp_device *device, const sp_material_desc *desc)
{
    bool bound = sp_set_constants(device, SP_STAGE_BOTH, 0, desc->shaders.constants) &&
                 sp_set_sampler(device, SP_STAGE_BOTH, 0, desc->sampler);
    for (int i = 0; bound && i < SP_MAX_MATERIAL_TEXTURES; i++) {
        bound = sp_set_texture(device, SP_STAGE_BOTH, i, desc->shaders.textures[i]);
    }
    return bound;
}

static bool bind_material(const sp_renderer *renderer, const sp_material_record *material)
{
    sp_device *device = renderer->device;
    const sp_material_desc *desc = &material->desc;
    bool custom = desc->shaders.vertex || desc->shaders.pixel;
    sp_stages stages = custom ? SP_STAGE_BOTH : SP_STAGE_PIXEL;
    return sp_set_constants(device, SP_STAGE_BOTH, sp_surface_SceneMaterial_slot,
                            material->constants) &&
           sp_set_texture(device, stages, sp_surface_SceneTexture_slot, desc->texture) &&
           sp_set_texture(device, stages, sp_surface_SceneEmissiveTexture_slot,
                          desc->emissive_texture) &&
           sp_set_texture(device, stages, sp_surface_SceneNormalMap_slot, desc->normal_map) &&
           sp_set_sampler(device, stages, sp_surface_SceneSampler_slot, desc->sampler) &&
           (!custom || bind_custom(device, desc)) &&
           (!material->pbr || renderer->pbr->bind_material(device, material->pbr));
}

static bool draw_run(sp_scene *scene, const sp_run *run, sp_surface_use use)
{
    sp_device *device = scene->device;
    const sp_mesh_record *mesh = sp_mesh_at(scene, run->mesh);
    use.form = mesh->form;
    use.posed_shader = mesh->posed_shader;
    use.mirrored = run->mirrored;
    sp_pipeline pipeline =
        sp_surface_pipeline(scene->renderer, sp_material_at(scene, run->material), use);
    return pipeline.id && sp_set_pipeline(device, pipeline) && sp_draw_mesh(scene, run);
}

bool sp_draw_runs(sp_scene *scene, const sp_queue *queue, size_t first, size_t end,
                  sp_surface_use use)
{
    sp_device *device = scene->device;
    sp_buffer program = scene->renderer->program_constants;
    if (!sp_set_vertices(device, SP_SLOT_INSTANCES, queue->stream.buffer, 0) ||
        (program.id && !sp_set_constants(device, SP_STAGE_BOTH, PROGRAM_SLOT, program))) {
        return false;
    }
    bool all_drawn = true;
    bool bound = false;
    for (size_t i = first; i < end; i++) {
        const sp_run *run = &queue->runs[i];
        if (i == first || run->material != run[-1].material) {
            bound = bind_material(scene->renderer, sp_material_at(scene, run->material));
        }
        all_drawn &= bound && draw_run(scene, run, use);
    }
    // Another scene in the same pass must not find them.
    return (!program.id || sp_set_constants(device, SP_STAGE_BOTH, PROGRAM_SLOT, (sp_buffer){0})) &&
           all_drawn;
}
