// Checks on what assimp would take on trust, in the formats that people bring most.
#ifndef SP_MODEL_CLAIMS_H
#define SP_MODEL_CLAIMS_H

#include <southpaw/base.h>

// Fails if a PLY or OFF file claims more than it holds. A zero byte follows the file.
bool sp_check_model_claims(const char *path, const char *file, size_t size);

// Whether a file is glTF 1.0, binary or not, with sound JSON. Sets no error.
bool sp_is_first_gltf(const char *file, size_t size);

#endif
