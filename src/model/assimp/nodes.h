// A model's hierarchy, flattened.
#ifndef SP_MODEL_NODES_H
#define SP_MODEL_NODES_H

#include "model/assimp/import.h"

// What becomes one object: a node, or one of the meshes of a node that has several.
typedef struct sp_tree_part {
    int parent; // An earlier part, or -1.
    int mesh;   // An index of assimp's, or -1.
    sp_mat4 transform;
    char *name;
} sp_tree_part;

typedef struct sp_model_tree {
    sp_tree_part *parts;
    size_t count;
    size_t capacity;
    sp_model_info info;
} sp_model_tree;

// Fills a zeroed tree, which must be freed whatever the result. Only meshes that have triangles
// are named in it.
bool sp_model_tree_build(sp_model_tree *tree, const sp_import *import);

void sp_model_tree_free(sp_model_tree *tree);

#endif
