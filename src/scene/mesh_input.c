#include "scene/mesh_input.h"

#include <string.h>

enum {
    FIRST_DETAIL = 9 // Among the elements.
};

// What a mesh lacks is read from something that it or the instance has.
static const sp_vertex_layout BARE = {
    .elements =
        {
            {"POSITION", SP_VERTEX_FLOAT3, offsetof(sp_vertex, position)},
            {"NORMAL", SP_VERTEX_FLOAT3, offsetof(sp_vertex, normal)},
            {"TEXCOORD", SP_VERTEX_FLOAT2, offsetof(sp_vertex, uv)},
            {"WORLD0", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[0]), SP_SLOT_INSTANCES},
            {"WORLD1", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[1]), SP_SLOT_INSTANCES},
            {"WORLD2", SP_VERTEX_FLOAT4, offsetof(sp_instance, columns[2]), SP_SLOT_INSTANCES},
            {"TINT", SP_VERTEX_UNORM8X4, offsetof(sp_instance, tint), SP_SLOT_INSTANCES},
            {"POSE", SP_VERTEX_UINT1, offsetof(sp_instance, pose), SP_SLOT_INSTANCES},
            {"COLOR", SP_VERTEX_UNORM8X4, offsetof(sp_instance, pose), SP_SLOT_INSTANCES},
            {"TANGENT", SP_VERTEX_FLOAT3, offsetof(sp_vertex, normal)},
            {"TEXCOORD1", SP_VERTEX_FLOAT2, offsetof(sp_vertex, uv)},
            {"TEXCOORD2", SP_VERTEX_FLOAT2, offsetof(sp_vertex, uv)},
            {"TEXCOORD3", SP_VERTEX_FLOAT2, offsetof(sp_vertex, uv)},
        },
    .slots[SP_SLOT_INSTANCES] = {.stride = sizeof(sp_instance), .per_instance = true},
};

static const sp_vertex_element OWN_COLOR = {"COLOR", SP_VERTEX_FLOAT4, 0, SP_SLOT_COLORS};

static const sp_vertex_element DETAILS[] = {
    {"TANGENT", SP_VERTEX_FLOAT4, offsetof(sp_vertex_detail, tangent), SP_SLOT_DETAILS},
    {"TEXCOORD1", SP_VERTEX_FLOAT2, offsetof(sp_vertex_detail, uvs[0]), SP_SLOT_DETAILS},
    {"TEXCOORD2", SP_VERTEX_FLOAT2, offsetof(sp_vertex_detail, uvs[1]), SP_SLOT_DETAILS},
    {"TEXCOORD3", SP_VERTEX_FLOAT2, offsetof(sp_vertex_detail, uvs[2]), SP_SLOT_DETAILS},
};

void sp_describe_mesh_input(unsigned form, sp_pipeline_desc *desc)
{
    desc->layout = BARE;
    if (form & SP_FORM_COLORS) {
        desc->layout.elements[FIRST_DETAIL - 1] = OWN_COLOR;
    }
    if (form & SP_FORM_DETAILS) {
        memcpy(&desc->layout.elements[FIRST_DETAIL], DETAILS, sizeof DETAILS);
    }
    desc->topology = sp_form_topology(form);
}

bool sp_draw_mesh(sp_scene *scene, const sp_run *run)
{
    sp_device *device = scene->device;
    const sp_mesh_record *mesh = sp_mesh_at(scene, run->mesh);
    sp_draw_desc draw = {.count = mesh->corner_count + mesh->faced_corners,
                         .indices = mesh->indices,
                         .first_instance = run->first_instance};
    if (!draw.count) {
        return true;
    }
    return sp_set_vertices(device, SP_SLOT_VERTICES, mesh->vertices, 0) &&
           (!mesh->colors.id || sp_set_vertices(device, SP_SLOT_COLORS, mesh->colors, 0)) &&
           (!mesh->details.id || sp_set_vertices(device, SP_SLOT_DETAILS, mesh->details, 0)) &&
           (!mesh->posed_shader || scene->pose_hooks->bind(scene, mesh)) &&
           sp_draw_instanced(device, &draw, run->instances);
}
