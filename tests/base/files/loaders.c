// The loaders read through mounts, and keep to a confined folder.
#include "base/files/tests.h"

#include "base/files/zip_writer.h"
#include "model/samples.h"
#include "text/box_font.h"

#include <southpaw/southpaw.h>

#include <stdlib.h>
#include <string.h>

#define ATLAS(image)                                                                               \
    "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":2,\"h\":2}}},\"meta\":{\"image\":"       \
    "\"" image "\"}}"

typedef struct fixture {
    sp_device *device;
    sp_scene *scene;
    sp_text zip;
    sp_mount *mount;
    sp_text warnings;
} fixture;

static int start(void **state)
{
    static fixture all;
    all = (fixture){sp_device_create(&(sp_device_desc){.width = 8, .height = 8})};
    all.scene = sp_scene_create(all.device, NULL);
    write_texture("red.png", 0xff0000ff, 0xff0000ff, 0xff0000ff, 0xff0000ff);
    *state = &all;
    return all.scene == NULL;
}

static int stop(void **state)
{
    fixture *all = *state;
    sp_mount_destroy(all->mount);
    sp_scene_destroy(all->scene);
    sp_device_destroy(all->device);
    sp_text_free(&all->zip);
    sp_text_free(&all->warnings);
    return 0;
}

// Mounts files at "packed". One with no bytes takes those of the file with its name's last part.
static void pack(fixture *all, zip_file *files)
{
    need_zips();
    void *loaded[16] = {0};
    for (int i = 0; files[i].name; i++) {
        if (!files[i].bytes) {
            files[i].bytes = loaded[i] = sp_file_load(sp_path_name(files[i].name), &files[i].size);
            assert_ok(loaded[i]);
        }
    }
    all->zip = zip_of(files);
    for (int i = 0; files[i].name; i++) {
        sp_file_free(loaded[i]);
    }
    all->mount = sp_mount_create(
        &(sp_mount_desc){.data = all->zip.bytes, .size = all->zip.length, .at = "packed"});
    assert_ok(all->mount);
}

static void images_environments_and_shaders_load_from_a_zip(void **state)
{
    fixture *all = *state;
    sp_image *image = sp_image_create(&(sp_image){.width = 4, .height = 2});
    assert_ok(sp_image_save(image, "sky.png"));
    sp_image_destroy(image);
    pack(all, (zip_file[]){{"red.png"},
                           {"sky.png"},
                           {"fx/main.hlsl", "#include \"..\\Common\\A.hlsli\"\n#include <b.hlsli>\n"
                                            "float4 PS() : SV_Target { return A + B; }"},
                           {"common/a.hlsli", "#define A 1"},
                           {"more/b.hlsli", "#define B 2"},
                           {0}});
    image = sp_image_load("packed/red.png");
    assert_ok(image);
    assert_memory_equal(image->data, "\xff\0\0\xff", 4);
    sp_image_destroy(image);
    sp_environment *environment = sp_environment_load(all->device, "packed/sky.png");
    assert_ok(environment);
    sp_environment_destroy(environment);
    sp_shader *shader = sp_shader_create(&(sp_shader_desc){
        .path = "packed/fx/main.hlsl", .include_folders = (const char *[]){"packed/more", NULL}});
    assert_ok(shader);
    sp_shader_destroy(shader);
}

#ifdef HAS_SPRITES
static void an_atlas_finds_its_image_in_any_case_unless_confined(void **state)
{
    fixture *all = *state;
    put_file("sheets/case.json", ATLAS("..\\\\RED.Png"));
    sp_atlas *atlas = sp_atlas_load(all->device, "sheets/case.json");
    assert_ok(atlas);
    sp_atlas_destroy(atlas);
    assert_null(sp_atlas_load_confined(all->device, "sheets/case.json"));
    assert_error_has("sheets/case.json: its image \"..\\RED.Png\" is outside");
    pack(all, (zip_file[]){{"art/red.png"}, {"atlas.json", ATLAS("Art/Red.PNG")}, {0}});
    atlas = sp_atlas_load_confined(all->device, "packed/atlas.json");
    assert_ok(atlas);
    sp_atlas_destroy(atlas);
}
#endif

#ifdef HAS_TILEMAPS
static void a_map_finds_its_tile_set_in_a_zip_unless_confined(void **state)
{
    fixture *all = *state;
    write_json("map.tmj",
               "{'type':'map','orientation':'orthogonal','width':1,'height':1,"
               "'tilewidth':2,'tileheight':2,'tilesets':[{'firstgid':1,'source':'../Set.tsj'}],"
               "'layers':[{'type':'tilelayer','width':1,'height':1,'data':[1]}]}");
    write_json("set.tsj", "{'type':'tileset','image':'RED.png','imagewidth':2,'imageheight':2,"
                          "'tilewidth':2,'tileheight':2,'columns':1,'tilecount':1}");
    pack(all, (zip_file[]){{"maps/map.tmj"}, {"set.tsj"}, {"red.png"}, {0}});
    sp_tilemap *map = sp_tilemap_load(all->device, "packed/maps/map.tmj");
    assert_ok(map);
    sp_tilemap_destroy(map);
    sp_tilemap_desc desc = {.path = "packed/maps/map.tmj", .confined = true};
    assert_null(sp_tilemap_create(all->device, &desc));
    assert_error_has("is outside the folder");
}
#endif

#ifdef HAS_TEXT
static void a_font_loads_from_a_zip(void **state)
{
    box_font_file *file = box_font_write(BOX_KERN);
    pack(*state, (zip_file[]){{"box.ttf", (const char *)file->bytes, file->size}, {0}});
    free(file);
    sp_font *font = sp_font_load("packed/box.ttf");
    assert_ok(font);
    sp_font_destroy(font);
}
#endif

#ifdef HAS_AUDIO
static void a_sound_streams_from_a_zip_and_outlives_its_mount(void **state)
{
    // Two frames of 16-bit stereo at 48 kHz, each a half and minus a quarter.
    static const char WAV[] = "RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x80\xbb\0\0\0\xee\2\0"
                              "\4\0\x10\0data\x08\0\0\0\0\x40\0\xe0\0\x40\0\xe0";
    fixture *all = *state;
    pack(all, (zip_file[]){{"tone.wav", WAV, sizeof WAV - 1, .method = 8}, {0}});
    sp_audio *audio = sp_audio_create(NULL);
    assert_ok(sp_sound_load(audio, "packed/tone.wav").id);
    assert_ok(sp_sound_play(audio, sp_sound_stream(audio, "packed/tone.wav"), NULL).id);
    sp_mount_destroy(all->mount);
    all->mount = NULL;
    float samples[4] = {0};
    assert_ok(sp_audio_mix(audio, samples, 2));
    assert_near(samples[2], 0.5, 1e-6);
    assert_near(samples[3], -0.25, 1e-6);
    sp_audio_destroy(audio);
}
#endif

#ifdef HAS_MODELS
#define SQUARE(library) "mtllib " library "\nusemtl m\n" OBJ_SQUARE_POINTS OBJ_SQUARE_FACE

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    (void)level;
    sp_text_print(user, "%s\n", message);
}

// Loads a model, and returns its warnings or its error.
static const char *complaints(fixture *all, const char *path, bool confined)
{
    sp_text_free(&all->warnings);
    sp_model *model = sp_model_load(
        all->scene, path,
        &(sp_model_desc){.confined = confined, .logger = {keep_warning, &all->warnings}});
    bool loaded = model != NULL;
    sp_model_destroy(model);
    return loaded ? sp_text_string(&all->warnings) : sp_error();
}

static void assert_needs_what_is_outside(fixture *all, const char *path)
{
    assert_string_equal(complaints(all, path, false), "");
    assert_non_null(strstr(complaints(all, path, true), "is outside the folder"));
}

static void models_find_their_parts_in_a_zip(void **state)
{
    fixture *all = *state;
    write_puppet();
    pack(all, (zip_file[]){{"m/puppet.gltf"},
                           {"m/puppet.bin"},
                           {"m/puppet.png"},
                           {"m/square.obj", SQUARE("Paint.MTL")},
                           {"m/paint.mtl", "newmtl m\nmap_Kd C:\\art\\RED.png\n"},
                           {"m/textures/red.png"},
                           {0}});
    for (int confined = 0; confined < 2; confined++) {
        assert_string_equal(complaints(all, "packed/m/puppet.gltf", confined), "");
        assert_string_equal(complaints(all, "packed/m/square.obj", confined), "");
    }
}

static void a_confined_model_reads_nothing_outside_its_folder(void **state)
{
    fixture *all = *state;
    put_file("paint.mtl", "newmtl m\nKd 1 0 0\n");
    put_file("stranger/library.obj", SQUARE("../paint.mtl"));
    assert_needs_what_is_outside(all, "stranger/library.obj");
    put_file("stranger/own.mtl", "newmtl m\nmap_Kd %2e%2e%2fred.png\n");
    put_file("stranger/texture.obj", SQUARE("own.mtl"));
    assert_needs_what_is_outside(all, "stranger/texture.obj");
    assert_ok(sp_file_write("corners.bin", (float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36));
    write_json(
        "stranger/buffer.gltf",
        "{'asset':{'version':'2.0'},'buffers':[{'uri':'../corners.bin','byteLength':36}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],'accessors':[{'bufferView':0,"
        "'componentType':5126,'count':3,'type':'VEC3'}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'scenes':[{'nodes':[0]}]}");
    assert_needs_what_is_outside(all, "stranger/buffer.gltf");
}

#ifdef HAS_ASSIMP
// The first version of glTF goes to assimp, which opens the buffer itself.
#define OLD_GLTF(buffer)                                                                           \
    "{'asset':{'version':'1.0'},'buffers':{'b':{'uri':'" buffer "','byteLength':36}},"             \
    "'bufferViews':{'v':{'buffer':'b','byteLength':36}},'accessors':{'a':{'bufferView':'v',"       \
    "'componentType':5126,'count':3,'type':'VEC3'}},'nodes':{'n':{'meshes':['m']}},'scene':'s',"   \
    "'meshes':{'m':{'primitives':[{'attributes':{'POSITION':'a'}}]}},'scenes':{'s':{'nodes':['n']" \
    "}}}"

static void assimp_reads_through_mounts_and_can_be_confined(void **state)
{
    fixture *all = *state;
    assert_ok(sp_file_write("corners.bin", (float[9]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 36));
    write_json("own.gltf", OLD_GLTF("Corners.bin"));
    write_json("out.gltf", OLD_GLTF("../corners.bin"));
    pack(all, (zip_file[]){{"own.gltf"}, {"corners.bin"}, {"inner/out.gltf"}, {0}});
    assert_string_equal(complaints(all, "packed/own.gltf", true), "");
    assert_string_equal(complaints(all, "packed/inner/out.gltf", false), "");
    assert_string_not_equal(complaints(all, "packed/inner/out.gltf", true), "");
    assert_non_null(strstr(sp_text_string(&all->warnings), "is outside the folder"));
}
#endif
#endif

int test_loaders(void)
{
#define TEST(name) cmocka_unit_test_setup_teardown(name, start, stop)
    const struct CMUnitTest tests[] = {
        TEST(images_environments_and_shaders_load_from_a_zip),
#ifdef HAS_SPRITES
        TEST(an_atlas_finds_its_image_in_any_case_unless_confined),
#endif
#ifdef HAS_TILEMAPS
        TEST(a_map_finds_its_tile_set_in_a_zip_unless_confined),
#endif
#ifdef HAS_TEXT
        TEST(a_font_loads_from_a_zip),
#endif
#ifdef HAS_AUDIO
        TEST(a_sound_streams_from_a_zip_and_outlives_its_mount),
#endif
#ifdef HAS_MODELS
        TEST(models_find_their_parts_in_a_zip),
        TEST(a_confined_model_reads_nothing_outside_its_folder),
#ifdef HAS_ASSIMP
        TEST(assimp_reads_through_mounts_and_can_be_confined),
#endif
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
