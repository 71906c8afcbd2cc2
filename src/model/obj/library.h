// The materials of an OBJ file, as its MTL files state them.
#ifndef SP_MODEL_OBJ_LIBRARY_H
#define SP_MODEL_OBJ_LIBRARY_H

#include "model/classic.h"
#include "model/description.h"
#include "model/obj/names.h"

typedef enum sp_mtl_map_kind {
    SP_MTL_COLOR,
    SP_MTL_OPACITY,
    SP_MTL_EMISSIVE,
    SP_MTL_NORMAL,
    SP_MTL_BUMP,
    SP_MTL_ROUGHNESS,
    SP_MTL_METALLIC,
    SP_MTL_SHEEN,
    SP_MTL_MAP_COUNT,
} sp_mtl_map_kind;

// Its coordinates are scaled and then offset, with v upward.
typedef struct sp_mtl_map {
    const sp_model_image *image; // Or NULL.
    sp_vec2 scale;
    sp_vec2 offset;
    float strength;
    bool clamps;
} sp_mtl_map;

typedef struct sp_mtl_material {
    const char *name;
    bool is_defined;
    bool is_pbr;
    bool has_roughness;
    sp_classic_surface surface;
    float ior;
    float roughness;
    float metallic;
    float sheen;
    float clearcoat;
    float clearcoat_roughness;
    float anisotropy;
    float anisotropy_turns;
    sp_mtl_map maps[SP_MTL_MAP_COUNT];
} sp_mtl_material;

// Zero, with the first two fields set, is empty.
typedef struct sp_mtl_library {
    const sp_model_source *source;
    sp_arena *arena; // For names and images.
    sp_mtl_material *materials;
    size_t count;
    size_t capacity;
    int last_defined; // If `has_definitions`.
    bool has_definitions;
    bool lacks_a_file; // A warning has said so.
    size_t bytes_read;
    sp_obj_names material_names;
    sp_obj_names file_names;
    sp_obj_names warned;      // What has been reported as left out.
    sp_obj_names image_paths; // Each item is an sp_model_image.
} sp_mtl_library;

// Finds a material's number, and adds a grey one if the name is new.
bool sp_mtl_find(sp_mtl_library *library, sp_obj_word name, int *material);

// Reads the files that an mtllib statement names. One that is missing or malformed is a warning.
bool sp_mtl_read(sp_mtl_library *library, sp_obj_lexer *statement);

void sp_mtl_free(sp_mtl_library *library);

// --- Within the reader of one MTL file ---

typedef struct sp_mtl_reader {
    sp_mtl_library *library;
    const char *path; // As the OBJ file wrote it.
    sp_obj_lexer lexer;
    int material; // SP_NONE before the first newmtl.
} sp_mtl_reader;

// Warns that a statement or an option is left out, unless one of its name already was.
bool sp_mtl_leave_out(sp_mtl_reader *reader, sp_obj_word keyword, const char *reason);

// Reads the options and the file's name that follow a map's keyword.
bool sp_mtl_read_map(sp_mtl_reader *reader, sp_obj_word keyword, sp_mtl_map *map);

// --- Converting ---

// NULL is a surface that names no material.
sp_model_material sp_mtl_convert(const sp_mtl_material *material);

#endif
