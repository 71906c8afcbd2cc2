// Preparing OBJ text for assimp.
#ifndef SP_MODEL_OBJ_H
#define SP_MODEL_OBJ_H

#include <southpaw/base.h>

// A copy of an OBJ file in the plain form that assimp reads correctly, or NULL if a vertex is
// malformed. A zero byte follows both. It changes `size`, and is released with free().
char *sp_tidy_obj(const char *text, size_t *size);

#endif
