// A table of names, in which each is found at once however many there are.
#ifndef SP_MODEL_OBJ_NAMES_H
#define SP_MODEL_OBJ_NAMES_H

#include "base/arena.h"
#include "model/obj/lexer.h"
#include "model/weld.h"

typedef struct sp_obj_name {
    const char *text;
    // These two are for the table's user, and start as -1 and NULL.
    int value;
    const void *item;
} sp_obj_name;

// Zero is empty.
typedef struct sp_obj_names {
    sp_welder hashes;
    sp_obj_name *names;
    size_t capacity;
} sp_obj_names;

// Finds a name, or adds a copy of it that lies in the arena. The result is valid until the next
// call, and NULL on failure.
sp_obj_name *sp_obj_find_name(sp_obj_names *table, sp_obj_word name, sp_arena *arena);

void sp_obj_names_free(sp_obj_names *table);

#endif
