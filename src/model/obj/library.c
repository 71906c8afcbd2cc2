#include "model/obj/library.h"

#include "base/memory.h"
#include "base/path.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

bool sp_mtl_find(sp_mtl_library *library, sp_obj_word name, int *material)
{
    sp_obj_name *found = sp_obj_find_name(&library->material_names, name, library->arena);
    if (!found || !SP_RESERVE(library->materials, library->capacity, library->count + 1)) {
        return false;
    }
    if (found->value == SP_NONE) {
        found->value = (int)library->count;
        library->materials[library->count++] = (sp_mtl_material){
            .name = found->text,
            .surface = {.diffuse = sp_rgb(0.6f, 0.6f, 0.6f), .opacity = 1},
        };
    }
    *material = found->value;
    return true;
}

void sp_mtl_free(sp_mtl_library *library)
{
    sp_obj_names_free(&library->material_names);
    sp_obj_names_free(&library->file_names);
    sp_obj_names_free(&library->warned);
    sp_obj_names_free(&library->image_paths);
    free(library->materials);
}

// --- Statements ---

typedef enum value_kind {
    NUMBER,
    COMPLEMENT, // One minus the number.
    COLOR,
    MAP,
} value_kind;

typedef struct property {
    const char *keyword;
    value_kind kind;
    bool is_pbr;
    size_t offset;
} property;

#define AT(field) offsetof(sp_mtl_material, field)

static const property PROPERTIES[] = {
    {"Kd", COLOR, false, AT(surface.diffuse)},
    {"Ks", COLOR, false, AT(surface.specular)},
    {"Ke", COLOR, false, AT(surface.emissive)},
    {"Ns", NUMBER, false, AT(surface.shininess)},
    {"d", NUMBER, false, AT(surface.opacity)},
    {"Tr", COMPLEMENT, false, AT(surface.opacity)},
    {"Ni", NUMBER, false, AT(ior)},
    {"map_Kd", MAP, false, AT(maps[SP_MTL_COLOR])},
    {"map_d", MAP, false, AT(maps[SP_MTL_OPACITY])},
    {"map_Ke", MAP, false, AT(maps[SP_MTL_EMISSIVE])},
    {"map_emissive", MAP, false, AT(maps[SP_MTL_EMISSIVE])},
    {"norm", MAP, false, AT(maps[SP_MTL_NORMAL])},
    {"map_Kn", MAP, false, AT(maps[SP_MTL_NORMAL])},
    {"bump", MAP, false, AT(maps[SP_MTL_BUMP])},
    {"map_bump", MAP, false, AT(maps[SP_MTL_BUMP])},
    {"Pr", NUMBER, true, AT(roughness)},
    {"Pm", NUMBER, true, AT(metallic)},
    {"Ps", NUMBER, true, AT(sheen)},
    {"Pc", NUMBER, true, AT(clearcoat)},
    {"Pcr", NUMBER, true, AT(clearcoat_roughness)},
    {"aniso", NUMBER, true, AT(anisotropy)},
    {"anisor", NUMBER, true, AT(anisotropy_turns)},
    {"map_Pr", MAP, true, AT(maps[SP_MTL_ROUGHNESS])},
    {"map_Pm", MAP, true, AT(maps[SP_MTL_METALLIC])},
    {"map_Ps", MAP, true, AT(maps[SP_MTL_SHEEN])},
};

// Nearly every exporter writes these, whether or not its user chose anything.
static const char *const IGNORED[] = {"Ka", "map_Ka", "illum", "Tf", "sharpness", "map_aat", NULL};

bool sp_mtl_leave_out(sp_mtl_reader *reader, sp_obj_word keyword, const char *reason)
{
    enum {
        MOST_WARNINGS = 16
    };
    sp_mtl_library *library = reader->library;
    if (library->warned.hashes.count == MOST_WARNINGS) {
        return true;
    }
    sp_obj_name *seen = sp_obj_find_name(&library->warned, keyword, library->arena);
    if (seen && seen->value == SP_NONE) {
        seen->value = 0;
        sp_model_warn(library->source, "material file \"%s\", line %zu: \"%.*s\" is left out: %s",
                      reader->path, reader->lexer.line, SP_OBJ_SHOW(keyword), reason);
    }
    return seen != NULL;
}

static bool read_value(sp_mtl_reader *reader, sp_obj_word keyword, value_kind kind, void *field)
{
    if (kind == MAP) {
        return sp_mtl_read_map(reader, keyword, field);
    }
    float numbers[3];
    int count = sp_obj_take_numbers(&reader->lexer, numbers, 3);
    if (count == 0 && sp_obj_word_is(sp_obj_take_word(&reader->lexer), "-halo")) {
        count = sp_obj_take_numbers(&reader->lexer, numbers, 1);
    }
    if (count == 0 || (kind == COLOR && count == 2)) {
        return sp_mtl_leave_out(reader, keyword,
                                kind == COLOR ? "it needs 1 or 3 numbers" : "it needs a number");
    }
    if (kind == COLOR) {
        *(sp_color *)field = sp_rgb(numbers[0], numbers[count / 2], numbers[count - 1]);
    } else {
        *(float *)field = kind == COMPLEMENT ? 1 - numbers[0] : numbers[0];
    }
    return true;
}

static bool read_statement(sp_mtl_reader *reader, sp_obj_word keyword)
{
    sp_mtl_library *library = reader->library;
    if (sp_obj_word_is(keyword, "newmtl")) {
        if (!sp_mtl_find(library, sp_obj_take_name(&reader->lexer), &reader->material)) {
            return false;
        }
        library->materials[reader->material].is_defined = true;
        library->last_defined = reader->material;
        library->has_definitions = true;
        return true;
    }
    for (const property *each = PROPERTIES; each < PROPERTIES + SP_COUNT_OF(PROPERTIES); each++) {
        if (!sp_obj_word_is(keyword, each->keyword)) {
            continue;
        }
        if (reader->material == SP_NONE) {
            return sp_mtl_leave_out(reader, keyword, "no newmtl comes before it");
        }
        sp_mtl_material *material = &library->materials[reader->material];
        material->is_pbr |= each->is_pbr;
        material->has_roughness |= each->offset == AT(roughness);
        return read_value(reader, keyword, each->kind, (char *)material + each->offset);
    }
    return sp_obj_word_is_among(keyword, IGNORED) ||
           sp_mtl_leave_out(reader, keyword, "it is not supported");
}

// --- Files ---

static bool read_text(sp_mtl_library *library, const char *path, const char *bytes, size_t size)
{
    library->bytes_read += size;
    if (library->bytes_read > SP_MAX_MODEL_FILE_SIZE) {
        return sp_fail("its material files together are larger than the limit of %u bytes",
                       SP_MAX_MODEL_FILE_SIZE);
    }
    sp_mtl_reader reader = {library, path, .material = SP_NONE};
    if (!sp_obj_lexer_start(&reader.lexer, bytes, size)) {
        sp_model_warn(library->source, "material file \"%s\" is left out: %s", path, sp_error());
        library->lacks_a_file = true;
        return true;
    }
    bool read = true;
    for (sp_obj_word keyword; read && (keyword = sp_obj_next_statement(&reader.lexer)).length;) {
        read = read_statement(&reader, keyword);
    }
    return sp_obj_lexer_finish(&reader.lexer) && read;
}

// Reads a file unless that was done before, and says whether it exists.
static bool try_file(sp_mtl_library *library, sp_obj_word path, bool *exists)
{
    sp_obj_name *known = sp_obj_find_name(&library->file_names, path, library->arena);
    if (!known) {
        return false;
    }
    bool is_new = known->value == SP_NONE;
    known->value = is_new ? sp_model_has_part(library->source, known->text) : known->value;
    *exists = known->value;
    if (is_new && !*exists) {
        sp_model_warn_if_outside(library->source, known->text);
    }
    if (!is_new || !*exists) {
        return true;
    }
    sp_arena scratch = {0};
    size_t size = 0;
    const char *bytes = sp_model_read_part(library->source, known->text, &scratch, &size);
    bool read = bytes && read_text(library, known->text, bytes, size);
    sp_arena_free(&scratch);
    return read;
}

// A model and its materials are often renamed together, which leaves mtllib with the old name.
static bool try_namesake(sp_mtl_library *library, bool *exists)
{
    const char *name = sp_path_name(library->source->path);
    const char *dot = strrchr(name, '.');
    sp_text path = {0};
    sp_text_append(&path, name, dot ? (size_t)(dot - name) : strlen(name));
    sp_text_append(&path, ".mtl", 4);
    bool tried = path.failed ? sp_fail("out of memory")
                             : try_file(library, (sp_obj_word){path.bytes, path.length}, exists);
    sp_text_free(&path);
    return tried;
}

// The first name in a list. Names may hold spaces, so each ends with ".mtl" or with the list.
static sp_obj_word first_path(sp_obj_word list)
{
    for (size_t end = 4; end < list.length; end++) {
        if ((list.start[end] == ' ' || list.start[end] == '\t') &&
            sp_obj_word_is((sp_obj_word){list.start + end - 4, 4}, ".mtl")) {
            return (sp_obj_word){list.start, end};
        }
    }
    return list;
}

bool sp_mtl_read(sp_mtl_library *library, sp_obj_lexer *statement)
{
    for (sp_obj_word list = sp_obj_take_path(statement); list.length;) {
        sp_obj_word path = first_path(list);
        size_t known = library->file_names.hashes.count;
        bool exists = false;
        if (!try_file(library, path, &exists) || (!exists && !try_namesake(library, &exists))) {
            return false;
        }
        if (!exists && library->file_names.hashes.count > known) {
            sp_model_warn(library->source, "material file \"%.*s\" was not found",
                          SP_OBJ_SHOW(path));
            library->lacks_a_file = true;
        }
        size_t taken = path.length;
        taken += taken < list.length ? strspn(list.start + taken, " \t") : 0;
        list = (sp_obj_word){list.start + taken, taken < list.length ? list.length - taken : 0};
    }
    return true;
}
