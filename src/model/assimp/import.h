// A model file as assimp reads it.
#ifndef SP_MODEL_IMPORT_H
#define SP_MODEL_IMPORT_H

#include <southpaw/model.h>

#include <assimp/scene.h>

typedef struct sp_import {
    const char *path;
    sp_model_desc desc;
    const struct aiScene *scene; // Validated and triangulated, and still right-handed.
    // glTF says exactly how a surface looks. For other formats, convention fills the gaps.
    bool is_gltf;
} sp_import;

// Reads a file, or fails by naming it. The import must be closed either way.
bool sp_import_open(sp_import *import, const char *path, const sp_model_desc *desc);

void sp_import_close(sp_import *import);

// The value of one of the file's properties, or NULL if it has none of that name and type.
const void *sp_import_property(const sp_import *import, const char *name, aiMetadataType type);

// A point or direction in Southpaw's coordinates.
static inline sp_vec3 sp_import_vector(struct aiVector3D v)
{
    return (sp_vec3){v.x, v.y, -v.z};
}

#endif
