// Model files as objects in a scene.
//
//     sp_model *fox = sp_model_load(scene, "fox.glb", NULL);
//     sp_model_place(fox, NULL);
//
// Southpaw reads glTF 2.0 and OBJ itself. FBX, Collada, PLY, STL and the rest need a library that
// was built with assimp, which parses inside your process and keeps its last error in a global, so
// load those from one thread at a time.
#ifndef SOUTHPAW_MODEL_H
#define SOUTHPAW_MODEL_H

#include <southpaw/animation.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_MODEL_FILE_SIZE (1536u << 20)
#define SP_MAX_MODEL_DEPTH 1024
#define SP_MAX_MODEL_PARTS (1 << 22)

// --- Loading ---

// The meshes, materials, nodes and clips of one file, ready to place any number of times.
typedef struct sp_model sp_model;

// A file in memory, for a model to find.
typedef struct sp_model_file {
    const char *name; // As the model spells it.
    const void *data;
    size_t size;
} sp_model_file;

// How a file is read.
typedef struct sp_model_desc {
    bool z_up;        // Stands up a model whose top is +Z, as in most STL files.
    int anisotropy;   // Of its samplers, up to 16. Default 1.
    sp_logger logger; // For warnings, such as a missing texture.
    // The model's bytes, in place of a file's. The path then only names it, and gives its format
    // and its folder.
    const void *data;
    size_t size;
    const sp_model_file *files; // Tried before any on disk. They end at the first with no name.
    const char *scene; // Which of a glTF file's, by name or number. Default: its own choice.
    bool lights;       // Each copy that is placed brings a glTF file's lights.
    bool phong;        // Gives glTF Phong materials, which are quicker, as other formats have.
    // For a file from a stranger: nothing outside its folder is read, by any path or link.
    bool confined;
} sp_model_desc;

// Reads a model, and negates its Z so that it looks as it did in right-handed space. It shows
// nothing until it is placed. A file with nothing to draw is an error.
SP_API sp_model *sp_model_load(sp_scene *scene, const char *path, const sp_model_desc *desc);

// Reads a model with no need for a device, and without decoding its textures. It can be described,
// listed and have its vertices read, but cannot be placed.
SP_API sp_model *sp_model_read(const char *path, const sp_model_desc *desc);

// Removes the objects that were placed from a model, and destroys it, before its scene. Other
// objects must no longer use its materials.
SP_API void sp_model_destroy(sp_model *model);

// --- What a model holds ---
//
// From here on, every call accepts the NULL of a failed load, and keeps that load's error.

// A model in its default pose: as its joints and morph weights stand before any clip plays.
typedef struct sp_model_info {
    int64_t triangles; // Counted at every node that shows them.
    sp_bounds bounds;  // Around those, the lines and the points, in Southpaw's coordinates.
    int nodes;
    int meshes;    // Each has one material.
    int materials; // That a mesh uses.
    int64_t lines; // These two are counted as the triangles are.
    int64_t points;
    int joints;        // The nodes that bend a mesh.
    int morph_targets; // The most that a mesh has.
} sp_model_info;

// Describes a model; all zero for NULL.
SP_API sp_model_info sp_model_describe(const sp_model *model);

// Describes a model file, as sp_model_read() and sp_model_describe() would.
SP_API bool sp_model_inspect(const char *path, const sp_model_desc *desc, sp_model_info *info);

// A model's lists. Their items are numbered from 0.
typedef enum sp_model_list {
    SP_MODEL_CLIPS,
    SP_MODEL_CAMERAS, // These two are named by their nodes.
    SP_MODEL_LIGHTS,
    SP_MODEL_SCENES,   // All that the file has, though only one is loaded.
    SP_MODEL_VARIANTS, // Sets of materials, as in KHR_materials_variants.
    SP_MODEL_PARTS,    // Each mesh at each node that shows it, named by the node.
} sp_model_list;

// How many items a list has.
SP_API int sp_model_count(const sp_model *model, sp_model_list list);

// An item's name, which may be empty and lives as long as the model; NULL if there is no such item.
SP_API const char *sp_model_name(const sp_model *model, sp_model_list list, int index);

// The number of the first item with this name or, failing that, the number that the name spells.
// Otherwise -1, with an error that lists the names.
SP_API int sp_model_find(const sp_model *model, sp_model_list list, const char *name);

// The time of a clip's last key, in seconds; 0 if there is no such clip.
SP_API float sp_model_clip_duration(const sp_model *model, int clip);

// One mesh at one node. What it points to lives as long as the model.
typedef struct sp_model_part {
    const sp_geometry *geometry; // Before any morph, skin or transform.
    sp_mat4 transform;           // From there to the model. The identity for a skinned mesh.
    const char *material;        // Its name.
} sp_model_part;

// One of SP_MODEL_PARTS; all zero if there is no such part.
SP_API sp_model_part sp_model_part_at(const sp_model *model, int part);

// Writes where each of a part's vertices lies within the model, in the default pose. There must be
// room for its geometry's `vertex_count`.
SP_API bool sp_model_part_positions(const sp_model *model, int part, sp_vec3 *positions);

// --- Placed copies ---

// Adds a group as `desc` says, which may be NULL, with an object under it for each of the model's
// nodes, by the node's name. Copies share meshes and materials, and so are drawn together. Each has
// its own pose, and its group plays the model's clips by name: see animation.h.
SP_API sp_object sp_model_place(sp_model *model, const sp_object_desc *desc);

// In these two, `copy` is what sp_model_place() returned, not a clone of it.

// Gives a copy the materials of a variant, named as for sp_model_find(). NULL gives the default.
SP_API bool sp_model_set_variant(sp_model *model, sp_object copy, const char *variant);

// One of a copy's cameras as it now stands in the world, named as for sp_model_find(). NULL is the
// first. On failure, `camera` is left as it was.
SP_API bool sp_model_find_camera(const sp_model *model, sp_object copy, const char *name,
                                 sp_camera *camera);

#ifdef __cplusplus
}
#endif

#endif
