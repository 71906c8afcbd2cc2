// What the parts of the glTF reader share. Section numbers are those of the glTF 2.0 specification.
//
// The first failure sticks: from then on every lookup finds nothing, and every allocation gives
// NULL. So a function reads its properties, and checks once before it relies on them.
#ifndef SP_MODEL_GLTF_READER_H
#define SP_MODEL_GLTF_READER_H

#include "base/error.h"
#include "base/memory.h"
#include "model/description.h"

#include <cjson/cJSON.h>

// The arrays whose items refer to each other by index.
typedef enum sp_gltf_list {
    SP_GLTF_ACCESSORS,
    SP_GLTF_ANIMATIONS,
    SP_GLTF_BUFFERS,
    SP_GLTF_VIEWS,
    SP_GLTF_CAMERAS,
    SP_GLTF_IMAGES,
    SP_GLTF_MATERIALS,
    SP_GLTF_MESHES,
    SP_GLTF_NODES,
    SP_GLTF_SAMPLERS,
    SP_GLTF_SCENES,
    SP_GLTF_SKINS,
    SP_GLTF_TEXTURES,
    SP_GLTF_LIGHTS,
    SP_GLTF_VARIANTS,
    SP_GLTF_LIST_COUNT,
} sp_gltf_list;

// Warnings that many items may deserve, and that are given once.
typedef enum sp_gltf_warning {
    SP_GLTF_WARN_INDEX,
    SP_GLTF_WARN_LEFTOVER,
    SP_GLTF_WARN_POSITIONS,
    SP_GLTF_WARN_ATTRIBUTE,
    SP_GLTF_WARN_TARGET,
    SP_GLTF_WARN_UV_SET,
    SP_GLTF_WARN_IMAGE,
    SP_GLTF_WARN_ALPHA,
    SP_GLTF_WARN_CAMERA,
    SP_GLTF_WARN_LIGHT,
    SP_GLTF_WARN_TRACK,
} sp_gltf_warning;

typedef struct sp_gltf_bytes {
    const unsigned char *data; // NULL on failure.
    size_t size;
} sp_gltf_bytes;

typedef struct sp_gltf_item {
    const cJSON *json;
    void *made; // What the list's reader has made of it. Items are read once, at their first use.
} sp_gltf_item;

typedef struct sp_gltf {
    const sp_model_source *source;
    sp_model_description *model;
    sp_arena scratch; // Lasts while the file is read.
    bool failed;
    unsigned warned;
    uint64_t input; // The bytes of the file and its buffers.
    uint64_t spent; // Bytes allocated and properties visited.
    sp_gltf_bytes binary_chunk;
    sp_gltf_item *items[SP_GLTF_LIST_COUNT];
    int counts[SP_GLTF_LIST_COUNT];
    int *material_places;   // In the description, plus one.
    uint32_t *vertex_marks; // All zero between primitives.
    size_t mark_count;
} sp_gltf;

// A JSON value, and the item that it is or lies within, for messages.
typedef struct sp_gltf_value {
    sp_gltf *file;
    const cJSON *json; // NULL if it is absent, and then so is all within it.
    const char *kind;  // Such as "mesh"; NULL outside the lists.
    int index;
} sp_gltf_value;

// --- json.c ---

// Fails, naming the value's item. It returns false.
SP_PRINTF(2) bool sp_gltf_fail(sp_gltf_value where, const char *format, ...);
SP_PRINTF(3) void sp_gltf_warn(sp_gltf_value where, sp_gltf_warning kind, const char *format, ...);

// Counts work against an allowance that grows with the input, so that no file takes more time or
// memory than its size explains.
bool sp_gltf_spend(sp_gltf_value where, uint64_t count, size_t size);

// Zeroed memory that is counted so: in any arena, in the description's, or in the scratch one.
void *sp_gltf_alloc(sp_gltf_value where, sp_arena *arena, size_t count, size_t size);
void *sp_gltf_keep(sp_gltf_value where, size_t count, size_t size);
void *sp_gltf_scratch(sp_gltf_value where, size_t count, size_t size);

// An object's properties. One of the wrong type is a failure, and null is taken as absent.
sp_gltf_value sp_gltf_object(sp_gltf_value object, const char *key);
sp_gltf_value sp_gltf_array(sp_gltf_value object, const char *key);
sp_gltf_value sp_gltf_extension(sp_gltf_value object, const char *name);
bool sp_gltf_flag(sp_gltf_value object, const char *key);
float sp_gltf_number(sp_gltf_value object, const char *key, float absent);
size_t sp_gltf_size(sp_gltf_value object, const char *key, size_t absent);
const char *sp_gltf_text(sp_gltf_value object, const char *key, const char *absent);

// Reads an array of `count` numbers, and says whether there was one. An empty one is none.
bool sp_gltf_numbers(sp_gltf_value object, const char *key, float *numbers, int count);

// The position of a text property among `names`, which end with NULL. It is 0 if the property is
// absent, and SP_NONE if it is none of them.
int sp_gltf_choice(sp_gltf_value object, const char *key, const char *const *names);

// A copy of an object's name, in the description.
const char *sp_gltf_name(sp_gltf_value object);

int sp_gltf_length(sp_gltf_value array);
sp_gltf_value sp_gltf_first(sp_gltf_value array);
sp_gltf_value sp_gltf_next(sp_gltf_value element);

// NOLINTBEGIN(bugprone-macro-parentheses): `element` is a name that is being declared.
#define SP_GLTF_EACH(element, array)                                                               \
    for (sp_gltf_value element = sp_gltf_first(array); element.json;                               \
         element = sp_gltf_next(element))
// NOLINTEND(bugprone-macro-parentheses)

bool sp_gltf_index_lists(sp_gltf_value root);

// An item of a list: by its index, by a value that holds that, or by a property that does.
sp_gltf_value sp_gltf_at(sp_gltf *file, sp_gltf_list list, int index);
sp_gltf_value sp_gltf_resolve(sp_gltf_value reference, sp_gltf_list list);
sp_gltf_value sp_gltf_follow(sp_gltf_value object, const char *key, sp_gltf_list list);

// What `make` makes of an item, in `size` zeroed bytes of an arena. It runs once for each item.
// NULL if the item is absent, or on failure.
void *sp_gltf_once(sp_gltf_value item, sp_gltf_list list, sp_arena *arena, size_t size,
                   void (*make)(sp_gltf_value item, void *made));

// --- buffers.c ---

bool sp_gltf_is_data_uri(const char *uri);
sp_gltf_bytes sp_gltf_decode_data_uri(sp_gltf_value where, const char *uri, sp_arena *arena);

// The bytes that an object's buffer, byteOffset and byteLength stand for.
sp_gltf_bytes sp_gltf_buffer_range(sp_gltf_value object);

// The bytes of an object's bufferView, which it must have.
sp_gltf_bytes sp_gltf_view(sp_gltf_value object);

// --- meshopt.c ---

sp_gltf_bytes sp_gltf_decode_meshopt(sp_gltf_value extension);

// --- textures.c ---

// Reads a textureInfo, which may be absent, as one of a material's maps.
void sp_gltf_read_map(sp_gltf_value info, sp_model_material *material, sp_pbr_map_kind kind);

// --- materials.c ---

// The description's index for a material, or for the default one if it is absent.
int sp_gltf_material(sp_gltf_value material, bool unlit);

// --- meshes.c ---

typedef struct sp_gltf_mesh {
    int index; // In the description, or SP_NONE if it shows nothing.
    int target_count;
    int joints_needed; // 0 if it has no influences.
    const float *weights;
} sp_gltf_mesh;

const sp_gltf_mesh *sp_gltf_get_mesh(sp_gltf_value mesh);

// An object's `weights`, cut or padded to `count`; NULL if it has none.
const float *sp_gltf_weights(sp_gltf_value object, int count);

// --- optics.c ---

const sp_camera *sp_gltf_camera(sp_gltf_value node);
const sp_light_desc *sp_gltf_light(sp_gltf_value node);

// --- nodes.c ---

// What became of one of the file's nodes.
typedef struct sp_gltf_node {
    int parent; // In the file.
    int index;  // In the description, or SP_NONE.
    int depth;
    int target_count;
    // The nodes of the description that show its mesh: itself, or its instances.
    int first_shown;
    int shown_count;
} sp_gltf_node;

// Reads the scene that was asked for, with all that it shows. It returns an entry for each of the
// file's nodes, or NULL on failure.
const sp_gltf_node *sp_gltf_read_scene(sp_gltf_value root);

// --- clips.c ---

void sp_gltf_read_clips(sp_gltf_value root, const sp_gltf_node *nodes);

// --- From glTF's space to Southpaw's, which is its mirror image in Z ---

static inline sp_vec3 sp_gltf_vector(const float *v)
{
    return (sp_vec3){v[0], v[1], -v[2]};
}

// A mirror also reverses the sense of a turn, which negates the mirrored axis.
static inline sp_quat sp_gltf_rotation(const float *q)
{
    return (sp_quat){-q[0], -q[1], q[2], q[3]};
}

// Of unit length. One too short or too long to scale is no rotation.
static inline sp_quat sp_gltf_unit_rotation(const float *q)
{
    bool has_length = isnormal(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return has_length ? sp_quat_normalize(sp_gltf_rotation(q)) : sp_quat_identity();
}

// Columns for column vectors lie in memory as rows for row vectors do.
static inline sp_mat4 sp_gltf_matrix(const float *numbers)
{
    sp_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i / 4][i % 4] = (i / 4 == 2) != (i % 4 == 2) ? 0 - numbers[i] : numbers[i];
    }
    return matrix;
}

#endif
