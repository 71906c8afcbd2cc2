// The pipeline, stage by stage: a key for each of assembly, clipping, culling, filling and depth.
#include <southpaw/southpaw.h>

#include "pyramid.hlsl.h"

#define R 5.66f

enum {
    VERTEX_COUNT = 8,
    LIST_COUNT = 18,
    MARKER_SIZE = 32
};

static const struct vertex {
    sp_vec3 position;
    sp_vec3 color;
} vertices[VERTEX_COUNT] = {
    {{0, 8, 0}, {1, 0, 0}},  {{R, 0, -R}, {0, 1, 0}}, {{-R, 0, -R}, {0, 0, 1}},
    {{-R, 0, R}, {0, 1, 1}}, {{0, 8, 0}, {1, 0, 0}},  {{R, 0, R}, {1, 0, 1}},
    {{R, 0, -R}, {0, 1, 0}}, {{-R, 0, R}, {0, 1, 1}},
};

// The five corners, as a fan from the tip that comes back to where it began.
static const uint32_t fan[] = {0, 1, 2, 3, 5, 1};

typedef struct example {
    sp_device *device;
    sp_buffer vertices;
    sp_buffer fan_indices;
    sp_buffer transform;
    sp_pipeline pipeline;
    sp_texture depth;
    sp_texture multisampled;
    sp_lines *lines;
    sp_sprite_batch *batch;
    sp_texture marker;

    sp_controller orbit;
    sp_cull cull;
    bool no_depth_test;
    bool depth16;
    bool wireframe;
    bool from_fan;
    bool from_outside;
    bool no_hud;
} example;

// Pipelines are immutable, so a change of state is a new one.
static bool make_pipeline(example *state)
{
    sp_pipeline_desc desc = {
        .vertex_shader = &pyramid_VS,
        .pixel_shader = &pyramid_PS,
        .layout.elements = {{"POSITION", SP_VERTEX_FLOAT3}, {"COLOR", SP_VERTEX_FLOAT3}},
        .topology = state->from_fan ? SP_TOPOLOGY_TRIANGLES : SP_TOPOLOGY_TRIANGLE_STRIP,
        .raster = {.cull = state->cull, .wireframe = state->wireframe},
        .depth = {.compare = state->no_depth_test ? SP_COMPARE_ALWAYS : SP_COMPARE_LESS,
                  .read_only = state->no_depth_test},
    };
    sp_pipeline_destroy(state->device, state->pipeline);
    state->pipeline = sp_pipeline_create(state->device, &desc);
    return state->pipeline.id != 0;
}

// The screen's own depth has one format, so the example brings its own, and with --msaa also the
// colour target to match.
static bool make_targets(example *state)
{
    sp_device_info screen = sp_device_describe(state->device);
    sp_texture_desc desc = {
        .width = screen.width, .height = screen.height, .samples = screen.samples};
    if (screen.samples > 1) {
        sp_texture_destroy(state->device, state->multisampled);
        state->multisampled = sp_texture_create(state->device, &desc);
    }
    desc.format = state->depth16 ? SP_FORMAT_D16 : SP_FORMAT_D32F;
    sp_texture_destroy(state->device, state->depth);
    state->depth = sp_texture_create(state->device, &desc);
    return state->depth.id && (screen.samples == 1 || state->multisampled.id);
}

// A white bead, lit from the top left, for tinting.
static sp_texture make_marker(sp_device *device)
{
    uint8_t texels[MARKER_SIZE][MARKER_SIZE][4];
    for (int y = 0; y < MARKER_SIZE; y++) {
        for (int x = 0; x < MARKER_SIZE; x++) {
            float inside = 15.5f - sp_vec2_length((sp_vec2){x - 15.5f, y - 15.5f});
            float light = 1.15f - sp_vec2_length((sp_vec2){x - 11, y - 10}) / 40;
            uint8_t *texel = texels[y][x];
            texel[0] = texel[1] = texel[2] =
                (uint8_t)(255 * sp_clamp(light, 0, 1) * sp_clamp(inside - 1.5f, 0.1f, 1));
            texel[3] = (uint8_t)(255 * sp_clamp(inside, 0, 1));
        }
    }
    sp_image image = {.width = MARKER_SIZE, .height = MARKER_SIZE, .data = texels};
    return sp_texture_create(device, &(sp_texture_desc){.image = &image, .generate_mips = true});
}

static bool start(example *state)
{
    // No current API draws fans, so the sides become a list, after the two triangles of the base.
    uint32_t list[LIST_COUNT] = {2, 1, 3, 6, 5, 7};
    sp_fan_to_list(fan, 6, list + 6);

    sp_device *device = state->device;
    state->vertices =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_VERTEX, sizeof vertices, vertices});
    state->fan_indices =
        sp_buffer_create(device, &(sp_buffer_desc){SP_BUFFER_INDEX32, sizeof list, list});
    state->transform = sp_buffer_create(
        device, &(sp_buffer_desc){SP_BUFFER_CONSTANT, sizeof(pyramid_Transform), .dynamic = true});
    state->lines = sp_lines_create(device, NULL);
    state->batch = sp_sprite_batch_create(device, NULL);
    state->marker = make_marker(device);
    state->orbit.camera = (sp_camera){.fov = sp_radians(45), .near_z = 1, .far_z = 100};
    sp_controller_look_at(&state->orbit, (sp_vec3){0, 10, -20}, (sp_vec3){0, 3, 0});
    return state->vertices.id && state->fan_indices.id && state->transform.id && state->lines &&
           state->batch && state->marker.id && make_pipeline(state);
}

static bool toggle(const sp_input *input, sp_key key, bool *setting)
{
    *setting ^= sp_key_pressed(input, key);
    return sp_key_pressed(input, key);
}

static bool update(example *state, sp_app *app)
{
    const sp_input *input = sp_app_input(app);
    sp_motion mouse = sp_controller_read(&state->orbit, input, sp_app_dt(app));
    sp_controller_move(&state->orbit,
                       &(sp_motion){.yaw = mouse.yaw, .pitch = mouse.pitch, .zoom = mouse.zoom});
    float push = sp_key_held(input, SP_KEY_UP) - sp_key_held(input, SP_KEY_DOWN);
    sp_camera *camera = &state->orbit.camera;
    camera->near_z = sp_clamp(camera->near_z + 8 * push * sp_app_dt(app), 1, 50);

    toggle(input, SP_KEY_V, &state->from_outside);
    if (sp_key_pressed(input, SP_KEY_F)) {
        sp_app_set_fullscreen(app, !sp_app_describe(app).fullscreen);
    }
    bool new_pipeline = sp_key_pressed(input, SP_KEY_C);
    state->cull = (state->cull + new_pipeline) % (SP_CULL_NONE + 1);
    new_pipeline |= toggle(input, SP_KEY_Z, &state->no_depth_test);
    new_pipeline |= toggle(input, SP_KEY_W, &state->wireframe);
    new_pipeline |= toggle(input, SP_KEY_T, &state->from_fan);
    bool new_targets = toggle(input, SP_KEY_X, &state->depth16) || sp_app_describe(app).resized;
    return (!new_pipeline || make_pipeline(state)) && (!new_targets || make_targets(state));
}

static void draw_pyramid(const example *state, sp_mat4 world_view_projection)
{
    sp_device *device = state->device;
    pyramid_Transform transform = {world_view_projection};
    sp_buffer_update(device, state->transform, &transform, sizeof transform);
    sp_set_pipeline(device, state->pipeline);
    sp_set_vertices(device, 0, state->vertices, 0);
    sp_set_constants(device, SP_STAGE_VERTEX, pyramid_Transform_slot, state->transform);
    sp_draw(device, state->from_fan
                        ? &(sp_draw_desc){.count = LIST_COUNT, .indices = state->fan_indices}
                        : &(sp_draw_desc){.count = VERTEX_COUNT});
}

static void draw_hud(const example *state, const sp_camera *camera, sp_vec2 size, sp_mat4 world,
                     float scale)
{
    static const char *const culled[] = {"counter-clockwise", "clockwise", "none"};
    int triangles = (int)sp_device_stats(state->device).triangles;
    sp_sprite_batch_begin(state->batch, &(sp_view2d){.scale = scale});
    for (int i = 0; i < 5; i++) {
        struct vertex corner = vertices[fan[i]];
        sp_vec3 at =
            sp_camera_project(camera, size, sp_vec3_transform_point(corner.position, world));
        if (at.z >= 0 && at.z <= 1) {
            sp_draw_sprite(state->batch, &(sp_sprite){
                                             .texture = state->marker,
                                             .position = {at.x / scale, at.y / scale},
                                             .origin = {0.5f, 0.5f},
                                             .size = &(sp_vec2){20, 20},
                                             .tint = &(sp_color){corner.color.x, corner.color.y,
                                                                 corner.color.z, 1},
                                             .z = -at.z,
                                         });
        }
    }
    sp_text_desc text = {.size = 14, .position = {12, 10}, .shadow = &(sp_color){0, 0, 0, 0.8f}};
    sp_draw_textf(state->batch, &text,
                  "%d triangles submitted\n\nC\tCull: %s\nZ\tDepth test: %s\nX\tDepth: %d bits\n"
                  "W\tFill: %s\nT\tSides: %s\n↑↓\tNear plane: %.1f\nV\tView: %s\nF\tFull screen",
                  triangles, culled[state->cull], state->no_depth_test ? "off" : "on",
                  state->depth16 ? 16 : 32, state->wireframe ? "wireframe" : "solid",
                  state->from_fan ? "fan" : "strip", state->orbit.camera.near_z,
                  state->from_outside ? "outside" : "camera");
    sp_sprite_batch_end(state->batch);
}

static void draw(const example *state, sp_app_info app)
{
    sp_vec2 size = {app.width, app.height};
    sp_mat4 world = sp_mat4_rotation_y((float)(0.5 * app.time));
    sp_camera camera = state->orbit.camera;
    sp_lines_clear(state->lines);
    if (state->from_outside) {
        sp_lines_add_frustum(state->lines, &camera, size, SP_YELLOW);
        camera = (sp_camera){.position = {62, 26, -62}, .fov = sp_radians(45), .near_z = 1};
        sp_camera_look_at(&camera, (sp_vec3){0, -8, 22}, (sp_vec3){0});
    }
    if (!state->no_hud) {
        sp_lines_add_axes(state->lines, sp_mat4_identity(), 11);
    }

    sp_color_target color = {sp_device_screen(state->device), .clear = sp_color_from_hex(0x008000)};
    if (state->multisampled.id) {
        color.resolve = color.texture;
        color.texture = state->multisampled;
    }
    sp_pass_begin(state->device, &(sp_pass_desc){{color}, {state->depth, .discard = true}});
    draw_pyramid(state, sp_mat4_multiply(world, sp_camera_view_projection(&camera, size)));
    sp_lines_draw(state->lines, &camera);
    if (!state->no_hud) {
        draw_hud(state, &camera, size, world, app.scale);
    }
    sp_pass_end(state->device);
}

int main(int argc, char **argv)
{
    example state = {0};
    sp_app *app = sp_app_create(&(sp_app_desc){
        .argc = argc,
        .argv = argv,
        .summary = "Shows the pipeline stage by stage. Drag to orbit; the keys are on screen.",
        .quit_on_escape = true,
        .options = {{"no-hud", "Hide the overlays", .flag = &state.no_hud}},
    });
    state.device = sp_app_device(app);
    sp_app_check(app, start(&state));
    while (sp_app_frame(app) && sp_app_check(app, update(&state, app))) {
        draw(&state, sp_app_describe(app));
    }
    sp_sprite_batch_destroy(state.batch);
    sp_lines_destroy(state.lines);
    return sp_app_destroy(app);
}
