// Model files (glTF, OBJ, FBX and whatever else assimp reads) as objects in a scene.
//
//     sp_model *fox = sp_model_load(scene, "fox.glb", NULL);
//     sp_model_place(fox, NULL);
//
// This part of the library is built only where assimp is found. assimp parses files inside your
// process, and keeps its last error in a global, so load from one thread at a time.
#ifndef SOUTHPAW_MODEL_H
#define SOUTHPAW_MODEL_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_MODEL_FILE_SIZE (1536u << 20)
#define SP_MAX_MODEL_DEPTH 1024

// The meshes, materials, textures and nodes of one file, ready to place any number of times.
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
    bool lights;       // Each copy that is placed brings the file's lights.
    bool phong;        // Gives glTF Phong materials, which are quicker, as other formats have.
} sp_model_desc;

// What a model holds.
typedef struct sp_model_info {
    int64_t triangles; // Counted at every node that shows them.
    sp_bounds bounds;  // Around those triangles, in Southpaw's coordinates.
    int nodes;
    int meshes;    // Each has one material.
    int materials; // That a mesh uses.
} sp_model_info;

// Reads a model, and negates its Z so that it looks as it did in right-handed space. It shows
// nothing until it is placed. A file with no triangles is an error.
SP_API sp_model *sp_model_load(sp_scene *scene, const char *path, const sp_model_desc *desc);

// Removes the objects that were placed from a model, and destroys it, before its scene. Other
// objects must no longer use its materials.
SP_API void sp_model_destroy(sp_model *model);

// Adds a group as `desc` says, which may be NULL, with an object under it for each of the model's
// nodes, by the node's name. Copies share meshes and materials, and so are drawn together.
// Like sp_model_describe(), it accepts the NULL of a failed load, and keeps that load's error.
SP_API sp_object sp_model_place(sp_model *model, const sp_object_desc *desc);

// Describes a model; all zero for NULL.
SP_API sp_model_info sp_model_describe(const sp_model *model);

// Describes a model file, with no need for a device, and without reading its textures.
SP_API bool sp_model_inspect(const char *path, const sp_model_desc *desc, sp_model_info *info);

#ifdef __cplusplus
}
#endif

#endif
