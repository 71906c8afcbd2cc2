// What the tests of poses and clips share.
#ifndef SP_TESTS_SCENE_PUPPET_H
#define SP_TESTS_SCENE_PUPPET_H

#include "stage.h"

#include <southpaw/animation.h>

// A square from -1 to 1 that faces -Z. Its vertices go clockwise from the bottom left.
sp_geometry puppet_square(void);

// That square, with its bottom edge on joint "hip" at the origin and its top edge on that joint's
// child "head", at (0, 1, 0). Morph target 0 raises the top by 1, and target 1 moves the right edge
// right by 1. In two seconds, clip "Slide" moves the hip right by 2, and "Grow" takes the weights
// from zeros to (1, 0.5).
typedef struct puppet {
    sp_object root;
    sp_object body;
    sp_object hip;
    sp_object head;
} puppet;

// Its root is zero on failure, which may leave objects behind.
puppet puppet_create(sp_scene *scene, sp_material material);

#define assert_bounds(bounds, left, bottom, right, top)                                            \
    puppet_assert_bounds(bounds, (const float[]){left, bottom, right, top}, __FILE__, __LINE__)
void puppet_assert_bounds(sp_bounds bounds, const float sides[4], const char *file, int line);

#endif
