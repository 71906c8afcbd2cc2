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

// Writes puppet.gltf, puppet.bin and puppet.png, in which the node "Body" shows that square.
//
// Its lower edge is bound to the joint "Hip" and its upper to "Arm", which stands 1 above its bind
// pose. Its morph target adds 2 to X, and has a weight of 0.25. In 2 seconds, the clip "Raise"
// takes "Arm" from 1 to 3, and "Lean" takes the weight from 0 to 1. The unlit material is "Paint",
// a red texture, or in the variant "Green" a green colour. "Eye" is a camera at Z = 5 with an angle
// of 0.5, and "Lamp" a light. The scenes are "Stage" and "Wings", which has the square unbent.
const char *write_puppet(void);

// Writes boned.x: a triangle whose node is at X = -1. Its third corner, (0, 2, 3), is bound at
// Y = 1 to a bone that stands at Y = 5, and that a clip takes to (0, 7, 4) in 2 seconds.
const char *write_boned_triangle(void);

// Makes a folder, whose name is ASCII.
void make_sample_folder(const char *path);

// Writes deep.dae, a Collada file of nothing but nested nodes.
const char *write_deep_collada(int depth);

// Writes an image of 2x2 texels, given as 0xRRGGBBAA in rows from the top.
void write_texture(const char *path, uint32_t a, uint32_t b, uint32_t c, uint32_t d);

#endif
