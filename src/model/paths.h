// Finding the files that a model names.
#ifndef SP_MODEL_PATHS_H
#define SP_MODEL_PATHS_H

#include "base/path.h"

// Finds a regular file from a path as another system may have written it: with backslashes, in
// another letter case, or with the escapes of a URI. If it starts with the model's folder, that
// part is taken as it is.
bool sp_path_resolve(const char *model_path, const char *written, char found[SP_PATH_SIZE]);

// Finds a texture that a model names. Exporters often leave paths of the artist's machine, so it is
// also looked for by name, beside the model and in a "textures" folder there.
bool sp_path_find_texture(const char *model_path, const char *written, char found[SP_PATH_SIZE]);

#endif
