// A model file as assimp reads it.
#ifndef SP_MODEL_ASSIMP_IMPORT_H
#define SP_MODEL_ASSIMP_IMPORT_H

#include "model/description.h"

#include <assimp/scene.h>

// Validated and triangulated, and still right-handed; NULL on failure. Released with
// aiReleaseImport().
const struct aiScene *sp_assimp_import(const sp_model_source *source);

// The value of one of a file's properties, or NULL if it has none of that name and type.
const void *sp_assimp_property(const struct aiScene *scene, const char *name, aiMetadataType type);

#endif
