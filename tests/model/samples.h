// Small model files, written into the working folder.
#ifndef SP_TESTS_MODEL_SAMPLES_H
#define SP_TESTS_MODEL_SAMPLES_H

#include "support/support.h"

// A square from -1 to 1 in X and Y that faces +Z, with an upright texture. This lacks the face.
#define OBJ_SQUARE_POINTS "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define OBJ_SQUARE_FACE "f 1/1 2/2 3/3 4/4\n"

// Writes text to a file, and returns the path.
const char *write_text(const char *path, const char *text);

// Writes JSON in which ' stands for ".
const char *write_json(const char *path, const char *json);

// Writes square.gltf, whose scene is node 0 and whose mesh 0 is that same square with material 0.
// Its attributes are POSITION, TEXCOORD_0 and, mirrored in u, TEXCOORD_1. `members` gives the rest
// of the top object, as for write_json().
const char *write_gltf(const char *members);

// Writes square.gltf with a chain of nodes, the last of which shows the square.
const char *write_deep_gltf(int depth);

// Writes deep.dae, a Collada file of nothing but nested nodes.
const char *write_deep_collada(int depth);

// Writes an image of 2x2 texels, given as 0xRRGGBBAA in rows from the top.
void write_texture(const char *path, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

#endif
