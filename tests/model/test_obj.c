// What the OBJ and MTL reader makes of a file. None of this needs a device.
#include "base/memory.h"
#include "base/text.h"
#include "math/samples.h"
#include "model/description.h"
#include "model/obj/polygon.h"
#include "support/support.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define POINTS "v 0 0 0\nv 1 0 0\nv 0 2 3\n"
#define FACE "f 1 2 3\n"
#define PAINTED "mtllib m.mtl\nusemtl a\n" POINTS FACE

// The last file that was read, and all its warnings.
static sp_model_description model;
static sp_text warnings;

static void keep_warning(void *user, sp_log_level level, const char *message)
{
    assert_int_equal(level, SP_LOG_WARNING);
    sp_text_print(user, "%s\n", message);
}

static int forget(void **state)
{
    (void)state;
    sp_arena_free(&model.arena);
    model = (sp_model_description){0};
    sp_text_free(&warnings);
    return 0;
}

static bool try_files(const char *obj, const sp_model_file *files)
{
    forget(NULL);
    sp_model_desc desc = {.logger = {keep_warning, &warnings}, .files = files};
    return sp_read_obj(&(sp_model_source){"folder/thing.obj", obj, strlen(obj), desc}, &model);
}

static void read_flawed(const char *obj, const char *mtl)
{
    assert_ok(try_files(obj, (sp_model_file[]){{"m.mtl", mtl, strlen(mtl)}, {0}}));
}

// Returns the first geometry.
static const sp_geometry *read_clean(const char *obj, const char *mtl)
{
    read_flawed(obj, mtl);
    assert_string_equal(sp_text_string(&warnings), "");
    return &model.meshes[0].surfaces[0].geometry;
}

static const sp_model_material *read_material(const char *mtl)
{
    read_clean(PAINTED, mtl);
    return &model.materials[0];
}

static void assert_warned(const char *part)
{
    if (!strstr(sp_text_string(&warnings), part)) {
        fail_msg("\"%s\" is not in: %s", part, sp_text_string(&warnings));
    }
}

static sp_vertex corner(const sp_geometry *geometry, int index)
{
    assert_in_range(index, 0, geometry->index_count - 1);
    return geometry->vertices[geometry->indices[index]];
}

// --- Geometry ---

static void z_is_negated_v_runs_down_and_faces_are_clockwise(void **state)
{
    (void)state;
    const sp_geometry *geometry =
        read_clean(POINTS "vt 0.25 0.125\nvn 0 3 4\nf 1/1/1 2/1/1 3/1/1\n", "");
    assert_vector(corner(geometry, 1).position, 0, (sp_vec3){0, 2, -3});
    assert_vector(corner(geometry, 2).position, 0, (sp_vec3){1, 0, 0});
    assert_vector(corner(geometry, 0).normal, 1e-6, (sp_vec3){0, 0.6f, -0.8f});
    assert_near(corner(geometry, 0).uv.x, 0.25, 0);
    assert_near(corner(geometry, 0).uv.y, 0.875, 0);
}

static void every_spelling_of_a_triangle_is_the_same_triangle(void **state)
{
    (void)state;
    const char *const files[] = {
        "v 0 0 0\rv 1 0 0\rv 0 2 3\rf 1 2 3",
        "\xef\xbb\xbfV 0 0 0\r\n\tv\t1\t0\t0 \r\n\r\nv 0 2 3#top\r\nF 1 2 3 # all\r\n\x1a",
        "v 0 0 0\nv +1. -0 .0\nv 0e99 20E-1 0,3e+1\n" FACE,
        "v 0 0 0\nv 2 0 0 2\nv 0 2.00000000000000000000001 3000000000000000000000e-21\n" FACE,
        "# C:\\\nv 0 0 0\nv 1 \\\r\n 0\\\n0\nv 0 2 3\nf 1 \\ \n2 3\\",
        POINTS "f -3 -2 -1\nv 9 9 9\n",
        FACE POINTS,
        POINTS "f 1// 2/ 3//\n",
    };
    for (size_t i = 0; i < SP_COUNT_OF(files); i++) {
        const sp_geometry *geometry = read_clean(files[i], "");
        assert_int_equal(geometry->index_count, 3);
        assert_vector(corner(geometry, 0).position, 0, (sp_vec3){0, 0, 0});
        assert_vector(corner(geometry, 1).position, 0, (sp_vec3){0, 2, -3});
        assert_vector(corner(geometry, 2).position, 0, (sp_vec3){1, 0, 0});
    }
}

static void nine_digits_give_a_float_back_in_any_locale(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        float value = ldexpf(test_random_between(&seed, -1, 1), i % 240 - 120);
        char text[128];
        snprintf(text, sizeof text, "v %.9g 0 0\np 1\n", value);
        const char *locale = i % 100 ? NULL : setlocale(LC_NUMERIC, "de_DE.UTF-8");
        float found = corner(read_clean(text, ""), 0).position.x;
        assert_true(!locale || setlocale(LC_NUMERIC, "C"));
        assert_near(found, value, 0);
    }
}

// The polygon lies in the file's XY plane, or is turned out of it. Every triangle must face as it
// does, so their areas add up to its own only if they cover it once.
static void assert_covered(const char *points, int count, double area)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int first = 0; first < 2 * count; first++) {
            sp_text text = {0};
            for (const char *at = points; at < points + 3 * count; at += 3) {
                const char parts[] = {at[0], at[1], '0', at[0], at[1]};
                sp_text_print(&text, "v %c %c %c\n", parts[axis], parts[axis + 1], parts[axis + 2]);
            }
            sp_text_print(&text, "f");
            for (int i = 0; i < count; i++) {
                sp_text_print(&text, " %d", (first < count ? first + i : first - i) % count + 1);
            }
            const sp_geometry *geometry = read_clean(sp_text_string(&text), "");
            sp_text_free(&text);
            assert_int_equal(geometry->index_count, 3 * (count - 2));
            double sum = 0;
            for (int i = 0; i < geometry->index_count; i += 3) {
                sp_vec3 apex = corner(geometry, i).position;
                sp_vec3 a = sp_vec3_subtract(corner(geometry, i + 1).position, apex);
                sp_vec3 b = sp_vec3_subtract(corner(geometry, i + 2).position, apex);
                sum += sp_vec3_length(sp_vec3_cross(a, b)) / 2;
            }
            assert_near(sum, area, 1e-6);
        }
    }
}

static void a_concave_polygon_is_covered_once_from_any_corner(void **state)
{
    (void)state;
    assert_covered("00 21 40 24 ", 4, 6);
    assert_covered("00 20 21 11 12 02 ", 6, 3);
    assert_covered("00 10 20 21 11 11 12 02 01 ", 9, 3);
    assert_covered("00 50 53 43 41 31 33 23 21 11 13 03 ", 12, 11);
    assert_covered("00 40 44 04 00 11 13 33 31 11 ", 10, 12);
    assert_covered("00 90 99 09 02 72 77 27 24 54 55 35 36 66 63 13 18 88 81 01 ", 20, 49);
}

// Two faces at a right angle, whose fronts are the file's +Z and +X.
static sp_vec3 normal_at_edge(const char *first, const char *second)
{
    char text[256];
    snprintf(text, sizeof text,
             "v -1 0 0\nv 0 0 0\nv 0 1 0\nv 0 0 -1\nv -0 0 0\n%s\nf 2 3 1\n%s\nf 5 4 3\n", first,
             second);
    return corner(read_clean(text, ""), 0).normal;
}

static void smoothing_groups_decide_the_normals_that_a_file_lacks(void **state)
{
    (void)state;
    const sp_vec3 sharp = {0, 0, -1};
    const sp_vec3 smooth = {0.70710678f, 0, -0.70710678f};
    assert_vector(normal_at_edge("", ""), 1e-6, sharp);
    assert_vector(normal_at_edge("s 1", ""), 1e-6, smooth);
    assert_vector(normal_at_edge("s on", "s 1"), 1e-6, smooth);
    assert_vector(normal_at_edge("s 1", "s 2"), 1e-6, sharp);
    assert_vector(normal_at_edge("s 1", "o other"), 1e-6, sharp);
    const sp_geometry *gentle =
        read_clean("v -1 0 0\nv 0 0 0\nv 0 1 0\nv 9 0 -1\ns off\nf 2 3 1\nf 2 4 3\n", "");
    assert_vector(corner(gentle, 0).normal, 1e-6, sharp);
}

static void vertex_colours_are_srgb_up_to_1_or_to_255(void **state)
{
    (void)state;
    const char *const files[] = {
        "v 0 0 0\nv 1 0 0 0.4 0 1\nv 0 1 0\n" FACE,
        "v 0 0 0\nv 1 0 0 102 0 255 255\nv 0 1 0 255 255 255\n" FACE,
    };
    for (size_t i = 0; i < SP_COUNT_OF(files); i++) {
        const sp_geometry *geometry = read_clean(files[i], "");
        assert_near(geometry->colors[geometry->indices[2]].r, 0.132868, 1e-5);
        assert_near(geometry->colors[geometry->indices[2]].b, 1, 1e-6);
        assert_near(geometry->colors[geometry->indices[1]].g, 1, 1e-6);
        assert_near(geometry->colors[geometry->indices[0]].g, 1, 1e-6);
    }
    assert_null(read_clean(POINTS FACE, "")->colors);
}

static void lines_are_chains_and_neither_they_nor_points_are_lit(void **state)
{
    (void)state;
    read_clean(POINTS FACE "l 1 2 3\np 3 2\n", "");
    const sp_model_surface *surfaces = model.meshes[0].surfaces;
    assert_int_equal(surfaces[1].geometry.topology, SP_TOPOLOGY_LINES);
    assert_int_equal(surfaces[1].geometry.index_count, 4);
    assert_vector(corner(&surfaces[1].geometry, 1).position, 0, (sp_vec3){1, 0, 0});
    assert_vector(corner(&surfaces[1].geometry, 2).position, 0, (sp_vec3){1, 0, 0});
    assert_int_equal(surfaces[2].geometry.topology, SP_TOPOLOGY_POINTS);
    assert_int_equal(surfaces[2].geometry.index_count, 2);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(model.materials[surfaces[i].material].phong.unlit, i > 0);
    }
}

static void objects_and_groups_are_nodes_under_one_named_as_the_file(void **state)
{
    (void)state;
    read_clean(
        POINTS FACE "o Car\n" FACE "g a b \ng a b\n" FACE "o Left Door\n" FACE "o Car\n" FACE, "");
    const char *const names[] = {"thing.obj", "defaultobject", "Car", "a b", "Left", "Left Door"};
    const int parents[] = {SP_NONE, 0, 0, 0, 0, 4};
    const int indices[] = {0, 3, 6, 3, 0, 3};
    assert_int_equal(model.node_count, SP_COUNT_OF(names));
    for (int i = 0; i < model.node_count; i++) {
        int mesh = model.nodes[i].mesh;
        assert_string_equal(model.nodes[i].name, names[i]);
        assert_int_equal(model.nodes[i].parent, parents[i]);
        assert_int_equal(mesh < 0 ? 0 : model.meshes[mesh].surfaces[0].geometry.index_count,
                         indices[i]);
    }
}

static void a_bad_vertex_or_face_is_refused_with_its_line(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"v 0 \\\n0 0\nv 1 2\n", "line 3: a vertex needs"},
        {"v 1 2 x3\n", "line 1: a vertex needs"},
        {"v 1 2 -1.#IND00\n", "finite"},
        {"v 1 2 1e39\n", "finite"},
        {"v 1 2 1e30 1e-30\n", "finite"},
        {POINTS "f 1 2 4\n" FACE, "line 4: a vertex's number is out of range"},
        {POINTS "f 1 2 -4\n", "line 4: a vertex's number is out of range"},
        {POINTS "f 1 2 4294967299\n", "out of range"},
        {POINTS "f 0 1 2\n", "line 4: \"0\" is not"},
        {POINTS "f 1 2 %s\n", "\"%s\" is not"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        assert_false(try_files(cases[i][0], NULL));
        assert_error_has(cases[i][1]);
    }
    sp_text zigzag = {0};
    sp_text_print(&zigzag, POINTS "v 9 1 0\nf");
    for (int i = 0; i <= SP_MAX_CONCAVE_CORNERS; i++) {
        sp_text_print(&zigzag, " %d", i % 4 + 1);
    }
    assert_false(try_files(sp_text_string(&zigzag), NULL));
    assert_error_has("limit of 16384");
    sp_text_free(&zigzag);
}

static void what_is_left_out_is_warned_of_once(void **state)
{
    (void)state;
    const char *const cases[][3] = {
        {POINTS FACE "cstype bezier\ncurv 0 1 1 2\n", "", "line 5: \"cstype\" is left out"},
        {"v 1.5f 2f 3\n" POINTS FACE, "", "line 1: what follows a number"},
        {POINTS FACE "f 1 2\nf 1\n", "", "line 5: a face or line with too few corners"},
        {POINTS "f 1/1 2/2 3/3\n", "", "texture coordinates that it lacks"},
        {POINTS "vn nan nan nan\nvn 1\nf 1//1 2//1 3//1\n", "", "line 4: a normal"},
        {"mtllib gone.mtl\nmtllib gone.mtl\nusemtl a\n" POINTS FACE, "",
         "\"gone.mtl\" was not found"},
        {PAINTED, "newmtl A\n", "material \"a\" is not defined"},
        {PAINTED, "Kd 1 0 0\nnewmtl a\n", "\"m.mtl\", line 1: \"Kd\" is left out: no newmtl"},
        {PAINTED, "\xff\xfen", "\"m.mtl\" is left out: the text is UTF-16"},
        {PAINTED, "newmtl a\nKd spectral a.rfl\n", "line 2: \"Kd\" is left out: it needs 1 or 3"},
        {PAINTED, "newmtl a\ndisp a.png\ndisp b.png\n", "\"disp\" is left out"},
        {PAINTED, "newmtl a\nmap_Kd -mm 0.5 2 a.png\n", "\"-mm\" is left out"},
        {PAINTED, "newmtl a\nmap_Kd -s 2\n", "it names no file"},
    };
    for (size_t i = 0; i < SP_COUNT_OF(cases); i++) {
        read_flawed(cases[i][0], cases[i][1]);
        assert_warned(cases[i][2]);
        assert_string_equal(strchr(warnings.bytes, '\n'), "\n");
        assert_int_equal(model.meshes[0].surfaces[0].geometry.index_count, 3);
    }
}

// --- Materials ---

static void colours_opacity_and_highlights_are_read(void **state)
{
    (void)state;
    sp_material_desc phong =
        read_material(
            "newmtl a\nKa 1 1 1\nKD 0.5 0.25 1\nKs 0.125\nKe 0 2 0\nNs 50\nTr 0.25\nillum 2\n")
            ->phong;
    assert_memory_equal(&phong.color, &((sp_color){0.5f, 0.25f, 1, 0.75f}), sizeof(sp_color));
    assert_near(phong.specular.b, 0.125, 0);
    assert_near(phong.emissive.g, 2, 0);
    assert_near(phong.power, 50, 0);
    assert_int_equal(phong.alpha_mode, SP_ALPHA_BLEND);
    assert_near(read_material("newmtl a\nd -halo 0.5\n")->phong.color.a, 0.5, 0);
    assert_false(model.materials[0].is_pbr);
}

static void a_material_is_found_wherever_it_is_named(void **state)
{
    (void)state;
    const char *const files[] = {
        "usemtl Material #2\n" POINTS FACE "mtllib m.mtl\n",
        "mtllib my first.MTL m.mtl\nusemtl Material #2 \n" POINTS FACE,
        "mtllib \"C:\\Users\\M.mtl\" # mine\n" POINTS FACE,
        "mtllib old name.mtl\n" POINTS FACE,
    };
    const char mtl[] = "newmtl Material #1\nKd 1\nnewmtl Material #2\nKd 0.25\n";
    for (size_t i = 0; i < SP_COUNT_OF(files); i++) {
        const char *name = i < 3 ? "m.mtl" : "thing.mtl";
        assert_ok(try_files(
            files[i],
            (sp_model_file[]){{name, mtl, sizeof mtl - 1}, {"my first.MTL", "", 0}, {0}}));
        assert_string_equal(sp_text_string(&warnings), "");
        assert_int_equal(model.material_count, 1);
        assert_near(model.materials[0].phong.color.g, 0.25, 0);
    }
}

static void no_option_hides_a_maps_file(void **state)
{
    (void)state;
    const char *const options[] = {
        "",
        "-s 1 1",
        "-o 0 -s 1 1 1 -t 0 0 0",
        "-blendu on -blendv off -cc on -boost 2 -mm 0 1 -texres 512",
        "-bm 1 -clamp off -imfchan l -type sphere -colorspace sRGB",
    };
    for (size_t i = 0; i < SP_COUNT_OF(options); i++) {
        char text[256];
        snprintf(text, sizeof text, "newmtl a\nmap_Kd %s  2 Map #1.png %s\r\n", options[i],
                 i ? "" : "# A");
        const sp_model_image *image = read_material(text)->maps[SP_PBR_MAP_COLOR].image;
        // A number that could belong to the last option does.
        assert_string_equal(image->path, i == 1 ? "Map #1.png" : "2 Map #1.png");
    }
}

static void options_place_clamp_and_scale_a_map(void **state)
{
    (void)state;
    const sp_model_material *material =
        read_material("newmtl a\nmap_Kd -s 4 2 -o 0.5 0.25 -clamp on a.png\nmap_d a.png\nbump "
                      "n.png\nnorm -bm 3 n.png\n");
    sp_pbr_map map = material->pbr.maps[SP_PBR_MAP_COLOR];
    // The file's (1, 1) is our (1, 0), and goes to its (4.5, 2.25), which is our (4.5, -1.25).
    assert_near(map.scale.x + map.offset.x, 4.5, 0);
    assert_near(map.offset.y, -1.25, 0);
    assert_near(map.scale.y, 2, 0);
    assert_int_equal(material->maps[SP_PBR_MAP_COLOR].sampler.address_v, SP_ADDRESS_CLAMP);
    assert_ptr_equal(material->opacity.image, material->maps[SP_PBR_MAP_COLOR].image);
    assert_near(material->phong.normal_scale, 3, 0);
    assert_false(material->normal_is_bump);
}

static void the_pbr_extension_gives_a_physically_based_material(void **state)
{
    (void)state;
    sp_pbr_desc pbr = read_material("newmtl a\nKd 0.5\nPr 0\nPm 0.75\nPs 0.25\nPc 1\nPcr 0.125\n"
                                    "aniso 0.5\nanisor 0.25\nNi 1.25\n")
                          ->pbr;
    assert_true(model.materials[0].is_pbr);
    const float found[] = {pbr.color.r,       pbr.roughness,           pbr.metallic,
                           pbr.sheen_color.g, pbr.clearcoat,           pbr.clearcoat_roughness,
                           pbr.anisotropy,    pbr.anisotropy_rotation, pbr.ior};
    const float expected[] = {0.5f, 0, 0.75f, 0.25f, 1, 0.125f, 0.5f, SP_PI / 2, 1.25f};
    for (size_t i = 0; i < SP_COUNT_OF(found); i++) {
        assert_near(found[i], expected[i], 1e-6);
    }
    assert_near(read_material("newmtl a\nPm 1\nNs 250\n")->pbr.roughness, 0.5, 1e-6);
}

// --- Speed ---

// The least of a few tries, since others may share the machine.
static double seconds_to_read(int count)
{
    sp_text obj = {0};
    sp_text mtl = {0};
    sp_text_print(&obj, "mtllib m.mtl\n" POINTS);
    for (int i = 0; i < count; i++) {
        sp_text_print(&obj, "%c part%d\nusemtl paint%d\n" FACE, "go"[i % 2], i, i);
        sp_text_print(&mtl, "newmtl paint%d\nKd 1 0 0\nmap_Kd %d.png\n", i, i);
    }
    double least = INFINITY;
    for (int i = 0; i < 3; i++) {
        clock_t start = clock();
        read_clean(sp_text_string(&obj), sp_text_string(&mtl));
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    assert_int_equal(model.mesh_count, count);
    assert_int_equal(model.material_count, count);
    sp_text_free(&obj);
    sp_text_free(&mtl);
    return least;
}

// 32 times the groups take 32 times as long if the work is linear, and 1,024 times if it is square.
static void the_time_is_linear_in_groups_and_materials(void **state)
{
    (void)state;
    double few = fmax(seconds_to_read(1000), 0.01);
    assert_true(seconds_to_read(32000) < 180 * few);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(z_is_negated_v_runs_down_and_faces_are_clockwise),
        cmocka_unit_test(every_spelling_of_a_triangle_is_the_same_triangle),
        cmocka_unit_test(nine_digits_give_a_float_back_in_any_locale),
        cmocka_unit_test(a_concave_polygon_is_covered_once_from_any_corner),
        cmocka_unit_test(smoothing_groups_decide_the_normals_that_a_file_lacks),
        cmocka_unit_test(vertex_colours_are_srgb_up_to_1_or_to_255),
        cmocka_unit_test(lines_are_chains_and_neither_they_nor_points_are_lit),
        cmocka_unit_test(objects_and_groups_are_nodes_under_one_named_as_the_file),
        cmocka_unit_test(a_bad_vertex_or_face_is_refused_with_its_line),
        cmocka_unit_test(what_is_left_out_is_warned_of_once),
        cmocka_unit_test(colours_opacity_and_highlights_are_read),
        cmocka_unit_test(a_material_is_found_wherever_it_is_named),
        cmocka_unit_test(no_option_hides_a_maps_file),
        cmocka_unit_test(options_place_clamp_and_scale_a_map),
        cmocka_unit_test(the_pbr_extension_gives_a_physically_based_material),
        cmocka_unit_test(the_time_is_linear_in_groups_and_materials),
    };
    return cmocka_run_group_tests(tests, NULL, forget);
}
