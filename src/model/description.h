// A model as every reader gives it, and as the builder takes it: in Southpaw's coordinates, with Z
// negated and triangles clockwise, with texture coordinates from the top left, and with no device.
//
// All of it lies in its arena. Indices are checked by the reader, SP_NONE is none, and no name is
// NULL. A reader fails with the cause alone, and its caller adds the file's name.
#ifndef SP_MODEL_DESCRIPTION_H
#define SP_MODEL_DESCRIPTION_H

#include "base/arena.h"
#include "base/error.h"

#include <southpaw/animation.h>
#include <southpaw/model.h>
#include <southpaw/pbr.h>

enum {
    SP_NONE = -1
};

// The file that is being read.
typedef struct sp_model_source {
    const char *path;  // For messages, and for finding the files that it names.
    const char *bytes; // A zero byte follows them. Only images may point into them.
    size_t size;
    sp_model_desc desc;
} sp_model_source;

// One of the last three says where it is. The builder decodes it only if a material uses it.
typedef struct sp_model_image {
    const char *name;
    const char *path;  // As the model wrote it, to be looked for.
    const void *bytes; // Of an image file.
    size_t size;
    const sp_image *pixels;
} sp_model_image;

typedef struct sp_model_map {
    const sp_model_image *image; // Or NULL.
    sp_sampler_desc sampler;     // The builder adds the anisotropy.
} sp_model_map;

// The builder fills in the handles of `pbr` or `phong`, and takes their other fields as they are,
// so start `pbr` from sp_pbr_defaults(). If the program asks for Phong, it converts `pbr` itself.
//
// A Phong material has only colour, opacity, emissive and normal maps. The first of those that it
// has gives the sampler for all, and its place in `pbr.maps` the set and transform of coordinates.
typedef struct sp_model_material {
    const char *name;
    bool is_pbr;
    sp_pbr_desc pbr;
    sp_material_desc phong; // From sp_classic_material().
    sp_model_map maps[SP_MAX_PBR_MAPS];
    // The rest are for Phong, and for `pbr` where its maps are read as Phong's are: each
    // replaces its factor, and the colour map's alpha is judged.
    bool has_classic_maps;
    sp_model_map metallic; // The metallic-roughness map then holds only roughness.
    sp_model_map opacity;  // Its alpha, or failing that its brightness, becomes the colour map's.
    bool normal_is_bump;   // The normal map may hold heights, and then is left out.
} sp_model_material;

// What one draw shows. Its joints count within the skin of the node that shows it.
typedef struct sp_model_surface {
    sp_geometry geometry; // At least one triangle, line or point. Triangles have normals.
    int material;         // SP_NONE is plain white.
    // One for each of the model's variants, or NULL if all are the same.
    const int *variant_materials;
} sp_model_surface;

typedef struct sp_model_mesh {
    const char *name;
    sp_model_surface *surfaces; // All have the same number of morph targets.
    int surface_count;
} sp_model_mesh;

typedef struct sp_model_skin {
    int *joints;            // Nodes.
    sp_mat4 *inverse_binds; // From the mesh to each joint.
    int joint_count;
} sp_model_skin;

typedef struct sp_model_node {
    const char *name;
    int parent; // An earlier node.
    sp_mat4 transform;
    sp_vec3 position; // These three are the same transform, if a clip moves the node.
    sp_quat rotation;
    sp_vec3 scale;
    int mesh;
    int skin;             // With one, the node's own place plays no part.
    const float *weights; // For each morph target of its mesh, or NULL for zeros.
    // These two look along the node's +Z. The node's scale does not change them.
    const sp_camera *camera;
    const sp_light_desc *light;
} sp_model_node;

// Each track's `target` is a node.
typedef struct sp_model_clip {
    const char *name;
    sp_track *tracks;
    int track_count;
} sp_model_clip;

// Zero is empty. The nodes are those of the one scene that was asked for, with any joints they
// need.
typedef struct sp_model_description {
    sp_arena arena;
    sp_model_node *nodes;
    int node_count;
    int added_node_count; // Of those, how many are not the file's own.
    sp_model_mesh *meshes;
    int mesh_count;
    sp_model_material *materials;
    int material_count;
    sp_model_skin *skins;
    int skin_count;
    sp_model_clip *clips;
    int clip_count;
    const char **variants; // Their names.
    int variant_count;
    const char **scenes; // The names of all that the file has.
    int scene_count;
} sp_model_description;

// From a file whose top is +Z to one whose top is +Y, both with Z negated.
static inline sp_mat4 sp_model_z_to_y(void)
{
    return (sp_mat4){{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, -1, 0, 0}, {0, 0, 0, 1}}};
}

// Logs a warning that begins with the model's path.
SP_PRINTF(2) void sp_model_warn(const sp_model_source *source, const char *format, ...);

// Reads a file that a model names, such as a buffer or a material library, from the descriptor's
// `files` or from beside the model, into an arena. A zero byte follows it. NULL on failure, with
// an error that names it.
const char *sp_model_read_part(const sp_model_source *source, const char *name, sp_arena *arena,
                               size_t *size);

// Whether sp_model_read_part() would find a file. Sets no error.
bool sp_model_has_part(const sp_model_source *source, const char *name);

// For a part that it lacks: warns if confinement is the reason.
void sp_model_warn_if_outside(const sp_model_source *source, const char *name);

// Each fills a zeroed description, whose arena must be freed whatever the result.
bool sp_read_gltf(const sp_model_source *source, sp_model_description *model);
bool sp_read_obj(const sp_model_source *source, sp_model_description *model);
bool sp_read_with_assimp(const sp_model_source *source, sp_model_description *model);

#endif
