// Runs a piece of work again and again, failing its first allocation, then its second, and so on.
#include "conformance/harness.h"
#include "hardening/heap.h"
#include "hardening/stages.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"
#include "gfx/backend.h"
#include "input/script.h"
#include "model/samples.h"

#include <southpaw/runtime/shader.h>
#include <southpaw/southpaw.h>

#include <stdlib.h>
#include <string.h>

// Stops at its first failure, and destroys all that it made either way.
typedef bool piece_of_work(void);

enum {
    SIDE = 16
};

// The screen, as the last piece of work that drew left it.
static uint32_t drawn[SIDE * SIDE];

// Work may get by without some memory, such as a cache's, but only if it draws the same picture.
static void fail_each_allocation(piece_of_work *work)
{
    uint32_t expected[SIDE * SIDE];
    assert_ok(work());
    memcpy(expected, drawn, sizeof expected);
    size_t reported = 0;
    bool failed_one = true;
    for (size_t successes = 0; failed_one; successes++) {
        size_t blocks = heap_in_use().blocks;
        sp_fail("%s", "");
        heap_fail_after(successes);
        bool succeeded = work();
        failed_one = heap_stop_failing();
        if (heap_in_use().blocks != blocks) {
            fail_msg("failing allocation %zu leaks", successes);
        }
        if (succeeded ? memcmp(drawn, expected, sizeof drawn) != 0
                      : !strstr(sp_error(), "memory")) {
            fail_msg("failing allocation %zu %s \"%s\"", successes,
                     succeeded ? "silently changes the picture, after" : "gives", sp_error());
        }
        reported += !succeeded;
    }
    print_message("%zu failures were reported\n", reported);
    assert_true(reported > 0);
}

static void ignore_message(void *user, sp_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

static bool consume(sp_image *image)
{
    bool made = image != NULL;
    sp_image_destroy(image);
    return made;
}

static bool with_device(bool (*work)(sp_device *device))
{
    sp_device *device = sp_device_create(
        &(sp_device_desc){.width = SIDE, .height = SIDE, .threads = 2, .logger = {ignore_message}});
    bool worked = device && work(device) && sp_device_present(device);
    sp_image *screen = worked ? sp_texture_read(device, sp_device_screen(device), 0, 0) : NULL;
    if (screen) {
        memcpy(drawn, screen->data, sp_image_size(screen));
    }
    sp_device_destroy(device);
    return consume(screen);
}

static uint8_t texels[8 * 8 * 4] = {255, 255, 255, 255};
static const sp_image picture = {.width = 8, .height = 8, .data = texels};
static const sp_image blocks = {SP_FORMAT_BC1, 5, 7, .data = texels};

static bool draw_with_updates(sp_device *device, const sp_pass_desc *pass, const test_quad *quad)
{
    quad_constants red = {.tint = {1, 0, 0, 1}};
    sp_image dot = {.width = 1, .height = 1, .data = texels};
    return sp_pass_begin(device, pass) && quad_bind(device, quad) && quad_draw(device, quad) &&
           sp_buffer_update(device, quad->constants, &red, sizeof red) &&
           sp_texture_update(device, quad->texture, &dot, NULL) && quad_draw(device, quad) &&
           sp_set_texture(device, SP_STAGE_PIXEL, QUAD_TEXTURE_SLOT, (sp_texture){0}) &&
           quad_draw(device, quad) && sp_pass_end(device);
}

static bool use_device(sp_device *device)
{
    test_quad quad;
    if (!quad_create(device, &quad) || !draw_with_updates(device, NULL, &quad) ||
        !sp_device_resize(device, 8, 8)) {
        return false;
    }
    sp_texture samples =
        sp_texture_create(device, &(sp_texture_desc){.width = 8, .height = 8, .samples = 4});
    sp_pass_desc resolved = {{{samples, .resolve = sp_device_screen(device)}}};
    return samples.id && draw_with_updates(device, &resolved, &quad) &&
           sp_texture_create(device, &(sp_texture_desc){&picture, .generate_mips = true}).id &&
           sp_texture_create(device, &(sp_texture_desc){&blocks}).id;
}

static bool device_work(void)
{
    return with_device(use_device);
}

// A recovery that lacks memory is tried again.
static bool survivor_work(void)
{
    sp_device *device = sp_device_create(&(sp_device_desc){.width = SIDE,
                                                           .height = SIDE,
                                                           .threads = 2,
                                                           .logger = {ignore_message},
                                                           .survive_loss = true});
    bool worked = device && use_device(device);
    sp_device_lose(worked ? device : NULL);
    while (worked && sp_device_describe(device).lost) {
        worked = sp_device_present(device);
    }
    worked = worked && use_device(device) &&
             consume(sp_texture_read(device, sp_device_screen(device), 0, 0));
    sp_device_destroy(device);
    return worked;
}

static bool use_stages(sp_device *device)
{
    stage_kit kit;
    return stage_kit_create(device, &kit) && stage_kit_run(device, &kit);
}

static bool stage_work(void)
{
    return with_device(use_stages);
}

static bool image_work(void)
{
    return sp_image_save(&picture, "picture.png") && consume(sp_image_load("picture.png")) &&
           sp_image_save(&blocks, "blocks.dds") && consume(sp_image_load("blocks.dds")) &&
           consume(sp_image_convert(&blocks, SP_FORMAT_RGBA16F)) &&
           consume(sp_image_generate_mips(&blocks)) && consume(sp_image_premultiply(&picture)) &&
           consume(sp_image_preview(&blocks));
}

static bool replay_and_record(sp_script *script, sp_input *input)
{
    sp_recorder *recorder = sp_recorder_open("recorded.input");
    bool succeeded =
        recorder && sp_script_play(script, 9, input) && sp_recorder_write(recorder, 0, input);
    return sp_recorder_close(recorder, 0) && succeeded;
}

static bool input_work(void)
{
    static const char text[] = "southpaw-input 1\n0 key w down\n1 text \"typed\"\n"
                               "2 compose \"ni\" 1\n3 drop \"a.png\"\n4 focus off\n";
    bool written = sp_file_write("typed.input", text, sizeof text - 1);
    sp_script *script = written ? sp_script_load("typed.input", NULL) : NULL;
    sp_input *input = script ? sp_input_create() : NULL;
    bool succeeded = input && replay_and_record(script, input);
    sp_input_destroy(input);
    sp_script_destroy(script);
    return succeeded;
}

static bool fill_scene(sp_scene *scene)
{
    sp_mesh mesh = sp_mesh_from_shape(scene, &(sp_shape){.kind = SP_SHAPE_CYLINDER, .columns = 5});
    sp_material_desc glass = {.color = {1, 1, 1, 0.5f}, .alpha_mode = SP_ALPHA_BLEND};
    sp_material material = mesh.id ? sp_material_create(scene, &glass) : (sp_material){0};
    sp_object_desc object = {.mesh = mesh, .position = {0, 0, 4}, .name = "drum"};
    sp_object parent = material.id ? sp_object_create(scene, &object) : (sp_object){0};
    return parent.id && sp_object_create(scene, &(sp_object_desc){mesh, material, parent}).id &&
           sp_light_create(scene, &(sp_light_desc){.shadows = true}).id;
}

static bool use_scene(sp_device *device)
{
    sp_scene *scene = sp_scene_create(device, &(sp_scene_desc){.shadow_size = 64});
    sp_lines *lines = scene && fill_scene(scene) ? sp_lines_create(device, NULL) : NULL;
    if (lines) {
        sp_lines_add(lines, (sp_vec3){0, 0, 2}, (sp_vec3){1, 1, 2}, (sp_color){1, 0, 0, 1});
    }
    bool succeeded = lines &&
                     sp_scene_draw(scene, &(sp_camera){0}, &(sp_view_desc){.lines = lines}) &&
                     sp_scene_pick(scene, (sp_ray){{0}, {0, 0, 1}}).object.id;
    sp_lines_destroy(lines);
    sp_scene_destroy(scene);
    return succeeded;
}

static bool scene_work(void)
{
    return with_device(use_scene);
}

static bool draw_sprites(sp_device *device, const sp_atlas *atlas)
{
    sp_sprite_batch *batch =
        sp_sprite_batch_create(device, &(sp_sprite_batch_desc){.logger = {ignore_message}});
    bool succeeded =
        batch && sp_sprite_batch_begin(batch, NULL) &&
        sp_draw_sprite(batch, &(sp_sprite){.frame = sp_atlas_describe(atlas).frames, .z = 1}) &&
        sp_sprite_batch_set_style(batch, &(sp_sprite_style){SP_SPRITE_BLEND_ADDITIVE}) &&
        sp_draw_circle(batch, (sp_vec2){8, 8}, 4, (sp_color){1, 0, 0, 1}, NULL) &&
        sp_draw_textf(batch, &(sp_text_desc){.width = 12}, "%s", "to be") &&
        sp_sprite_batch_end(batch);
    sp_sprite_batch_destroy(batch);
    return succeeded;
}

static bool use_sprites(sp_device *device)
{
    sp_atlas_entry entry = {.name = "dot", .image = &picture, .animation = "still"};
    sp_atlas *packed = sp_atlas_create(device, &(sp_atlas_desc){&entry, 1});
    sp_atlas *loaded = packed ? sp_atlas_load(device, "sheet.json") : NULL;
    bool succeeded = loaded && draw_sprites(device, loaded);
    sp_atlas_destroy(loaded);
    sp_atlas_destroy(packed);
    return succeeded;
}

static bool sprite_work(void)
{
    return with_device(use_sprites);
}

#ifdef HAS_MODELS
// The file that model_work() loads.
static const char *model_path;

static bool show_model(sp_scene *scene, sp_model *model)
{
    sp_object copy = sp_model_place(model, &(sp_object_desc){.position = {0, 0, 4}});
    return copy.id &&
           (!sp_model_count(model, SP_MODEL_CLIPS) ||
            (sp_clip_play(scene, copy, NULL, NULL) && sp_scene_animate(scene, 0.5f))) &&
           sp_scene_draw(scene, &(sp_camera){0}, NULL);
}

static bool use_model(sp_device *device)
{
    sp_scene *scene = sp_scene_create(device, NULL);
    sp_model_desc desc = {.logger = {ignore_message}, .lights = true};
    sp_model *model = scene ? sp_model_load(scene, model_path, &desc) : NULL;
    bool succeeded = model && show_model(scene, model);
    sp_model_destroy(model);
    sp_scene_destroy(scene);
    return succeeded;
}

static bool model_work(void)
{
    return with_device(use_model);
}

static void models_report_each_failed_allocation_and_leak_nothing(void **state)
{
    (void)state;
    write_texture("holes.png", 0xffffffff, 0xff, 0xff, 0xffffffff);
    write_text("paint.mtl", "newmtl paint\nmap_Kd puppet.png\nmap_d holes.png\n");
    const char *const paths[] = {
        write_puppet(),
        write_text("square.obj",
                   "mtllib paint.mtl\nusemtl paint\n" OBJ_SQUARE_POINTS OBJ_SQUARE_FACE),
#ifdef HAS_ASSIMP
        write_boned_triangle(),
#endif
    };
    for (size_t i = 0; i < SP_COUNT_OF(paths); i++) {
        model_path = paths[i];
        fail_each_allocation(model_work);
    }
}
#endif

// A reload reports to the logger.
static void keep_warning(void *user, sp_log_level level, const char *message)
{
    if (level != SP_LOG_INFO) {
        snprintf(user, SP_MESSAGE_SIZE, "%s", message);
    }
}

static bool write_red(const char *red)
{
    char text[64];
    int length = snprintf(text, sizeof text, "static const float red = %s;", red);
    return sp_file_write("red.hlsli", text, (size_t)length);
}

// A check that lacks memory is made again at the next present, unless it has given a warning.
static bool reload(sp_device *device, const sp_shader *shader, const char *warning)
{
    sp_pipeline_desc desc = quad_pipeline_desc();
    desc.pixel_shader = shader;
    return sp_device_watch_shaders(device) && sp_pipeline_create(device, &desc).id &&
           write_red("0.5") && sp_device_present(device) && sp_device_present(device) &&
           (sp_shader_latest(device, shader) != shader || sp_fail("%s", warning));
}

static bool shader_work(void)
{
    sp_shader_desc desc = {
        .path = "looping.hlsl",
        .source = "#include \"red.hlsli\"\nfloat4 tint; Texture2D picture; SamplerState s;\n"
                  "float4 PS(float2 uv : TEXCOORD0) : SV_Target {\n"
                  "    for (int i = 0; i < tint.w; i++) { uv *= SCALE; }\n"
                  "    return picture.Sample(s, uv) * red;\n}",
        .defines = (const char *[]){"SCALE=2", NULL},
    };
    char warning[SP_MESSAGE_SIZE] = "";
    sp_shader *shader = write_red("1") ? sp_shader_create(&desc) : NULL;
    sp_device_desc small = {
        .width = SIDE, .height = SIDE, .threads = 1, .logger = {keep_warning, warning}};
    sp_device *device = shader ? sp_device_create(&small) : NULL;
    bool succeeded = device && reload(device, shader, warning);
    sp_device_destroy(device);
    sp_shader_destroy(shader);
    return succeeded;
}

static bool compiling_work(void)
{
    const sp_shader *built[] = {&stages_Count, &stages_Paint, &stages_Repeat, &stages_Hull,
                                &stages_Domain};
    bool compiled = true;
    for (size_t i = 0; compiled && i < SP_COUNT_OF(built); i++) {
        sp_shader *shader = sp_shader_create(&built[i]->origin);
        compiled = shader != NULL;
        sp_shader_destroy(shader);
    }
    return compiled;
}

static void every_stage_and_transfer_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    test_need_features(*state, SP_FEATURE_ALL);
    fail_each_allocation(stage_work);
}

static void compiling_every_stage_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(compiling_work);
}

static void a_device_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(device_work);
}

static void a_survivor_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(survivor_work);
}

static void images_report_each_failed_allocation_and_leak_nothing(void **state)
{
    (void)state;
    fail_each_allocation(image_work);
}

static void input_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(input_work);
}

static void a_scene_reports_each_failed_allocation_and_leaks_nothing(void **state)
{
    (void)state;
    fail_each_allocation(scene_work);
}

static void sprites_report_each_failed_allocation_and_leak_nothing(void **state)
{
    static const char sheet[] =
        "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 4, \"h\": 4}}}, \"meta\": "
        "{\"image\": \"sheet.png\", \"frameTags\": [{\"name\": \"run\", \"from\": 0, \"to\": 0}]}}";
    (void)state;
    assert_ok(sp_image_save(&picture, "sheet.png"));
    assert_ok(sp_file_write("sheet.json", sheet, sizeof sheet - 1));
    fail_each_allocation(sprite_work);
}

static void run_time_shaders_report_each_failed_allocation_and_leak_nothing(void **state)
{
    (void)state;
    fail_each_allocation(shader_work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        device_test(a_device_reports_each_failed_allocation_and_leaks_nothing),
        device_test(every_stage_and_transfer_reports_each_failed_allocation_and_leaks_nothing),
        device_test(compiling_every_stage_reports_each_failed_allocation_and_leaks_nothing),
        device_test(a_survivor_reports_each_failed_allocation_and_leaks_nothing),
        device_test(images_report_each_failed_allocation_and_leak_nothing),
        device_test(input_reports_each_failed_allocation_and_leaks_nothing),
        device_test(a_scene_reports_each_failed_allocation_and_leaks_nothing),
        device_test(sprites_report_each_failed_allocation_and_leak_nothing),
#ifdef HAS_MODELS
        device_test(models_report_each_failed_allocation_and_leak_nothing),
#endif
        device_test(run_time_shaders_report_each_failed_allocation_and_leak_nothing),
    };
    // What lies above the device is the same on every back end.
    const char *backend = getenv("SOUTHPAW_BACKEND");
    return backend && strcmp(backend, "cpu") != 0 ? test_run_all(tests, 2)
                                                  : run_device_tests(tests);
}
