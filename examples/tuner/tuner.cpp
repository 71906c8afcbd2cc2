// A scene tuned through Dear ImGui. The camera reads only the input that ImGui leaves, so dragging
// a slider does not turn it.
#include <southpaw/imgui.hpp>
#include <southpaw/southpaw.h>

#include <stdio.h>

enum {
    MAX_RINGS = 8
};

struct settings {
    char name[32] = "Noon";
    int sun = 60; // Degrees above the horizon.
    int rings = 3;
    float color[3] = {0.9f, 0.35f, 0.15f};
    bool shadows = true;
};

struct stage {
    sp_scene *scene;
    sp_texture checks;
    sp_light sun;
    sp_object rings[MAX_RINGS];
};

static stage build(sp_device *device)
{
    stage made = {};
    made.scene = sp_scene_create(device, nullptr);
    made.checks = sp_texture_checker(device, sp_rgb(0.6f, 0.65f, 0.7f), sp_rgb(0.8f, 0.82f, 0.85f));
    sp_light_desc light = {};
    light.ambient = sp_rgb(0.3f, 0.33f, 0.42f);
    light.shadow_distance = 16;
    made.sun = sp_light_create(made.scene, &light);

    sp_shape shape = {SP_SHAPE_BOX};
    sp_material_desc look = {};
    look.texture = made.checks;
    sp_object_desc floor = {sp_mesh_from_shape(made.scene, &shape),
                            sp_material_create(made.scene, &look)};
    floor.position.y = -0.1f;
    floor.scale = {6, 0.2f, 6};
    sp_object_create(made.scene, &floor);

    shape.kind = SP_SHAPE_TORUS;
    shape.tube_radius = 0.14f;
    look = {};
    look.specular = sp_rgb(0.6f, 0.6f, 0.6f);
    sp_object_desc ring = {{}, sp_material_create(made.scene, &look)};
    for (int i = 0; i < MAX_RINGS; i++) {
        shape.radius = 1 - 0.11f * (float)i;
        ring.mesh = sp_mesh_from_shape(made.scene, &shape);
        ring.position.y = 0.14f + 0.26f * (float)i;
        made.rings[i] = sp_object_create(made.scene, &ring);
    }
    return made;
}

static void tune(settings &chosen, const stage &shown)
{
    ImGui::SetNextWindowPos(ImVec2(10, 10), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(ImVec2(180, 190), ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Scene")) {
        ImGui::InputText("Name", chosen.name, sizeof chosen.name);
        ImGui::SliderInt("Sun", &chosen.sun, 15, 90, "%d degrees", ImGuiSliderFlags_AlwaysClamp);
        ImGui::SliderInt("Rings", &chosen.rings, 1, MAX_RINGS);
        ImGui::ColorEdit3("Paint", chosen.color);
        ImGui::Checkbox("Shadows", &chosen.shadows);
        ImGui::Image(sp_imgui_texture(shown.checks), ImVec2(32, 32));
        ImGui::SameLine();
        ImGui::Text("%d triangles", (int)sp_scene_last_stats(shown.scene).triangles);
    }
    ImGui::End();
}

static void apply(const settings &chosen, const stage &shown)
{
    float height = sp_radians((float)chosen.sun);
    sp_light_desc light = sp_light_describe(shown.scene, shown.sun);
    light.direction = {-0.8f * sp_cos(height), -sp_sin(height), 0.6f * sp_cos(height)};
    light.diffuse = sp_rgb(0.95f, 0.6f + 0.25f * sp_sin(height), 0.3f + 0.45f * sp_sin(height));
    light.shadows = chosen.shadows;
    sp_light_set(shown.scene, shown.sun, &light);
    sp_color color = sp_rgb(chosen.color[0], chosen.color[1], chosen.color[2]);
    for (int i = 0; i < MAX_RINGS; i++) {
        sp_object_set_flags(shown.scene, shown.rings[i], i < chosen.rings ? 0 : SP_OBJECT_HIDDEN);
        sp_object_set_tint(shown.scene, shown.rings[i], color);
    }
}

int main(int argc, char **argv)
{
    sp_app_desc desc = {argc, argv};
    desc.summary = "Tunes a scene through Dear ImGui, and prints the result. Drag to orbit.";
    desc.survive_loss = true;
    sp_app *app = sp_app_create(&desc);
    if (!app) {
        return sp_app_destroy(app);
    }
    ImGui::CreateContext();
    sp_imgui *ui = sp_imgui_create(app);

    stage shown = build(sp_app_device(app));
    settings chosen;
    sp_controller orbit = {};
    orbit.position = {-1.1f, 0.7f, 0};
    orbit.pitch = 0.35;
    orbit.distance = 5.5f;
    sp_view_desc view = {};
    view.background = sp_rgb(0.16f, 0.2f, 0.3f);
    while (sp_app_frame(app)) {
        sp_imgui_begin(ui);
        tune(chosen, shown);
        apply(chosen, shown);
        sp_controller_update(&orbit, sp_imgui_game_input(ui), sp_app_dt(app));
        sp_app_check(app, sp_scene_draw(shown.scene, &orbit.camera, &view));
        sp_imgui_end(ui);
    }
    printf("%s: sun %d degrees, %d rings\n", chosen.name, chosen.sun, chosen.rings);

    sp_scene_destroy(shown.scene);
    sp_imgui_destroy(ui);
    ImGui::DestroyContext();
    return sp_app_destroy(app);
}
