// OBJ and MTL: what is accepted has only finite vertices, and indices within their arrays.
//
// An input is an OBJ file and then, after a zero byte, its m.mtl.
#include "fuzz/fuzz.h"

#include "base/file.h"
#include "base/memory.h"
#include "model/description.h"

#include <string.h>

// The linker sends the search for files here, so that no input can name a real one.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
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
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

static void check_warning(void *user, sp_log_level level, const char *message)
{
    (void)user;
    FUZZ_REQUIRE(level == SP_LOG_WARNING && strstr(message, "m.obj: ") == message);
}

static void check_surface(const sp_model_description *model, const sp_model_surface *surface)
{
    const sp_geometry *geometry = &surface->geometry;
    int corners = geometry->topology == SP_TOPOLOGY_POINTS  ? 1
                  : geometry->topology == SP_TOPOLOGY_LINES ? 2
                                                            : 3;
    FUZZ_REQUIRE(surface->material >= 0 && surface->material < model->material_count);
    FUZZ_REQUIRE(model->materials[surface->material].name);
    FUZZ_REQUIRE(geometry->index_count > 0 && geometry->index_count % corners == 0);
    for (int i = 0; i < geometry->index_count; i++) {
        FUZZ_REQUIRE(geometry->indices[i] < (uint32_t)geometry->vertex_count);
        sp_vertex vertex = geometry->vertices[geometry->indices[i]];
        FUZZ_REQUIRE(isfinite(vertex.position.x) && isfinite(vertex.position.y) &&
                     isfinite(vertex.position.z) && isfinite(vertex.uv.x) && isfinite(vertex.uv.y));
        FUZZ_REQUIRE(!geometry->colors || geometry->colors[geometry->indices[i]].r <= 1.001f);
    }
}

static void check_model(const sp_model_description *model)
{
    for (int i = 0; i < model->node_count; i++) {
        const sp_model_node *node = &model->nodes[i];
        FUZZ_REQUIRE(node->name && node->parent < i && node->mesh < model->mesh_count);
    }
    for (int i = 0; i < model->mesh_count; i++) {
        for (int surface = 0; surface < model->meshes[i].surface_count; surface++) {
            check_surface(model, &model->meshes[i].surfaces[surface]);
        }
    }
}

bool fuzz_accepts(const uint8_t *data, size_t size)
{
    char *text = sp_alloc(size + 1, 1);
    FUZZ_REQUIRE(text);
    size_t length = strlen(memcpy(text, data, size));
    size_t start = length + (length < size);
    const sp_model_file files[] = {{"m.mtl", text + start, size - start}, {0}};
    sp_model_source source = {"m.obj", text, length, {.logger = {check_warning}, .files = files}};
    sp_model_description model = {0};
    bool accepted = sp_read_obj(&source, &model);
    free(text);
    if (accepted) {
        check_model(&model);
    }
    sp_arena_free(&model.arena);
    return accepted;
}

void fuzz_make_seeds(fuzz_seed_sink *add)
{
    static const char SHAPES[] =
        "\xef\xbb\xbf# Shapes\r\nv 0 0 0 1 0 0\r\nv 4 0 0 2\nv 2 2 \\\n 0\nv 1 .5 0\nv 0 2e0 -0\n"
        "vt 0 0\nvt 1,5 1 0\nvn 0 0 1\nvn nan 0 0\no a b\ns 1\nf 1 2 3 4 5\ns off\nf -1/1 -2/2 "
        "-3/1\n"
        "g c\nf 1//1 2//2 3/9/9\nl 1 2 3\np 4 5\no a\ncurv 0 1 1 2\nf 1 2\n";
    static const char MATERIALS[] =
        "mtllib m.mtl gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b #2\nf 3 2 "
        "1\n"
        "usemtl c\nl 1 2\n\0"
        "Kd 1\nnewmtl a\nKd 1 0 0\nKs 1\nKe xyz 1\nNs 50\nd -halo 0.5\nTr 0.5\nillum 2\n"
        "map_Kd -s 2 2 -o 1 -clamp on -mm 0 2 \"a b.png\"\nmap_d -imfchan m a.png # holes\n"
        "bump -bm 2 -t 1 n.png\nnewmtl b #2\nPr 0.5\nPm 1\nPs 1\nPc 1\nPcr 0\naniso 1\nanisor 1\n"
        "Ni 1.4\nmap_Pr r.png\nmap_Pm m.png\nmap_Ps s.png\nnorm n.png\nmap_Ke e.png\nrefl r.png\n";
    add(SHAPES, sizeof SHAPES - 1);
    add(MATERIALS, sizeof MATERIALS - 1);
}
