#include "framing.h"

// The model fills at most this much of the picture's width or height.
static const float FILL = 0.88f;

// A flat model is seen more squarely.
sp_vec3 stage_best_direction(const model_stage *stage)
{
    const float thin = 0.1f;
    sp_vec3 size = sp_bounds_size(stage->bounds);
    float yaw = -30;
    float pitch = 25;
    if (size.y < thin * fminf(size.x, size.z)) {
        pitch = 50;
    } else if (size.x < thin * fminf(size.y, size.z)) {
        yaw = -70;
    } else if (size.z < thin * fminf(size.x, size.y)) {
        yaw = -15;
        pitch = 12;
    }
    return sp_vec3_rotate((sp_vec3){0, 0, 1},
                          sp_quat_from_euler(sp_radians(pitch), sp_radians(yaw), 0));
}

// With x along `side` and z along `look`, from `target`: the greatest of x - slope z and of
// -x - slope z over the model. The scene finds them as its bounds under a transform made to suit.
static sp_vec2 find_reach(const model_stage *stage, sp_vec3 target, sp_vec3 side, sp_vec3 look,
                          float slope)
{
    sp_vec3 back = sp_vec3_scale(look, -slope);
    sp_vec3 a = sp_vec3_add(back, side);
    sp_vec3 b = sp_vec3_subtract(back, side);
    sp_mat4 measure = {{{a.x, b.x},
                        {a.y, b.y},
                        {a.z, b.z},
                        {-sp_vec3_dot(a, target), -sp_vec3_dot(b, target), 0, 1}}};
    sp_object_set_transform(stage->scene, stage->root,
                            sp_mat4_multiply(stage->from_model, measure));
    sp_vec3 most = sp_scene_bounds(stage->scene, stage->root).max;
    sp_object_set_transform(stage->scene, stage->root, stage->from_model);
    return (sp_vec2){most.x, most.y};
}

// Each side of the frustum is brought in until it touches the model.
stage_framing stage_frame(const model_stage *stage, const sp_camera *camera, float aspect,
                          const sp_vec3 *target)
{
    sp_axes axes = sp_camera_axes(camera);
    float rise = sp_tan(camera->fov / 2) * FILL;
    const sp_vec3 sides[] = {axes.right, axes.up};
    const float slopes[] = {rise * aspect, rise};
    stage_framing framing = {target ? *target : (sp_vec3){0}, 0.01f * stage->radius};
    for (int i = 0; i < 2; i++) {
        sp_vec2 reach = find_reach(stage, framing.target, sides[i], axes.look, slopes[i]);
        float shift = target ? 0 : (reach.x - reach.y) / 2;
        framing.target = sp_vec3_add(framing.target, sp_vec3_scale(sides[i], shift));
        framing.distance =
            fmaxf(framing.distance, fmaxf(reach.x - shift, reach.y + shift) / slopes[i]);
    }
    return framing;
}

void stage_fit_planes(const model_stage *stage, sp_camera *camera)
{
    float distance = sp_vec3_length(camera->position);
    camera->near_z = fmaxf((distance - stage->reach) / 4, 0.001f * stage->radius);
    camera->far_z = distance * 1.01f + 1.1f * stage->reach;
}
