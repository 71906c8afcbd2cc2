// An OBJ file as it is parsed, already in Southpaw's coordinates.
#ifndef SP_MODEL_OBJ_FILE_H
#define SP_MODEL_OBJ_FILE_H

#include "model/obj/library.h"

// Besides these, a face's smoothing is its group's number.
enum {
    SP_OBJ_CREASED = -1, // No s statement has come yet.
    SP_OBJ_FLAT = 0,
};

// Indices from 0. The last two may be SP_NONE.
typedef struct sp_obj_corner {
    int position;
    int uv;
    int normal;
} sp_obj_corner;

// A polygon, a chain of lines, or some points.
typedef struct sp_obj_element {
    int first_corner;
    int corner_count;
    int smoothing;
    int part;
    int next; // In its part.
} sp_obj_element;

// What the elements of one surface have in common.
typedef struct sp_obj_style {
    int node;
    int material; // In the library, or SP_NONE.
    sp_topology topology;
} sp_obj_style;

typedef struct sp_obj_part {
    sp_obj_style style;
    int first_element;
    int last_element;
} sp_obj_part;

typedef struct sp_obj_node {
    const char *name;
    int parent;
} sp_obj_node;

#define SP_OBJ_LIST(type)                                                                          \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

// Appends a value, or fails.
#define SP_OBJ_APPEND(list, value)                                                                 \
    (SP_RESERVE((list).items, (list).capacity, (list).count + 1) &&                                \
     ((list).items[(list).count++] = (value), true))

typedef struct sp_obj_file {
    SP_OBJ_LIST(sp_vec3) positions;
    SP_OBJ_LIST(sp_color) colors; // Up to the last position that has one.
    SP_OBJ_LIST(sp_vec2) uvs;
    SP_OBJ_LIST(sp_vec3) normals;
    SP_OBJ_LIST(sp_obj_corner) corners;
    SP_OBJ_LIST(sp_obj_element) elements;
    SP_OBJ_LIST(sp_obj_part) parts;
    SP_OBJ_LIST(sp_obj_node) nodes; // The first is the root.
    sp_mtl_library library;
} sp_obj_file;

// Parses its library's source into a file that is otherwise zero, and checks every index.
bool sp_obj_parse(sp_obj_file *file);

// Gives normals to the corners that lack them, in faces that are flat or in a smoothing group.
bool sp_obj_smooth(sp_obj_file *file);

// Makes a part's geometry in the arena.
bool sp_obj_make_geometry(const sp_obj_file *file, const sp_obj_part *part, sp_arena *arena,
                          sp_geometry *geometry);

#endif
