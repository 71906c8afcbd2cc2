// assimp takes a binary PLY file's first bytes for the end of its header, if they look like the end
// of a line, and then reads every number from the wrong place.
#ifndef SP_MODEL_ASSIMP_PLY_H
#define SP_MODEL_ASSIMP_PLY_H

#include <southpaw/base.h>

// For such a file, gives a copy with a harmless byte in front, to release with free(), and its
// size. For any other it gives NULL. A zero byte follows the file.
bool sp_pad_binary_ply(const char *file, size_t *size, char **padded);

#endif
