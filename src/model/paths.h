// Finding the files that a model names.
#ifndef SP_MODEL_PATHS_H
#define SP_MODEL_PATHS_H

#include "base/file.h"
#include "model/description.h"

// Finds a regular file from a path as another system may have written it: with backslashes, in
// another letter case, or with the escapes of a URI. If it starts with the model's folder, that
// part is taken as it is.
sp_file_finding sp_path_resolve(const sp_model_source *source, const char *written,
                                char found[SP_PATH_SIZE]);

// Whether such a path is a spelling of a plain one.
bool sp_path_means(const char *written, const char *plain);

// Finds a file that a model names. Exporters often leave paths of the artist's machine, so it is
// also looked for by name beside the model.
sp_file_finding sp_path_find_part(const sp_model_source *source, const char *written,
                                  char found[SP_PATH_SIZE]);

// Finds a texture in the same way, or in a "textures" folder there or beside it.
sp_file_finding sp_path_find_texture(const sp_model_source *source, const char *written,
                                     char found[SP_PATH_SIZE]);

#endif
