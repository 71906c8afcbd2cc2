// The constants of hlsl/target.hlsli.
#include "scene/air.h"

bool sp_bind_target(sp_scene *scene, const sp_shot *shot, sp_surface_use use)
{
    sp_device *device = scene->device;
    sp_buffer constants = scene->renderer->target_constants;
    sp_pass_info pass = sp_pass_describe(device);
    sp_vec2 size = {(float)pass.width, (float)pass.height};
    sp_rect area = sp_camera_viewport(&shot->camera, size);
    sp_surface_SceneTarget target = {
        .SceneProjection = sp_camera_projection(&shot->camera, size),
        .SceneViewport = {area.x, area.y, area.width, area.height},
        .ScenePlainTarget = pass.color_count && !sp_format_is_linear(pass.color_formats[0]),
        .SceneHighRange = shot->view.hdr,
        .SceneHasDepth = shot->opaque_depth.id != 0,
    };
    if (scene->air && scene->air->has_fog && !shot->view.no_fog && !use.casting) {
        target.SceneViewFog = scene->air->fog_constants(scene, shot);
    }
    return sp_buffer_update(device, constants, &target, sizeof target) &&
           sp_set_constants(device, SP_STAGE_BOTH, sp_surface_SceneTarget_slot, constants) &&
           (!shot->opaque_depth.id ||
            sp_set_texture(device, SP_STAGE_BOTH, sp_surface_SceneDepthMap_slot,
                           shot->opaque_depth));
}
