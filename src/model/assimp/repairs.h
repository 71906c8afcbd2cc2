// Rewriting sound files that assimp would misread.
#ifndef SP_MODEL_ASSIMP_REPAIRS_H
#define SP_MODEL_ASSIMP_REPAIRS_H

#include <southpaw/base.h>

// Gives a copy to read in place of the file, which is released with free(), and its size; or NULL
// if the file will do as it is. A zero byte follows both.
bool sp_repair_for_assimp(const char *path, const char *file, size_t *size, char **repaired);

#endif
