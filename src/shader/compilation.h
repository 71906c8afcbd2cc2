// What every phase of the compiler shares: memory, the sources, and the way out after a mistake.
//
// A phase runs inside sp_attempt(), and takes all its memory from the compilation. So it can stop
// at the first mistake from any depth, with sp_refuse(), and nothing leaks.
#ifndef SP_SHADER_COMPILATION_H
#define SP_SHADER_COMPILATION_H

#include "base/arena.h"
#include "base/error.h"

#include <setjmp.h>

// docs/limits.md states these.
enum {
    SP_MAX_SOURCE_BYTES = 16 << 20,
    SP_MAX_COMPILER_BYTES = 1 << 30,
    SP_MAX_COMPILER_STEPS = 1 << 27, // In one attempt.
    SP_MAX_WARNINGS = 100,
};

// A byte of some source, counted through all of them from 1. Zero is no place in particular.
typedef uint32_t sp_position;

// A file's text, or from some position on, what a #line says that it is.
typedef struct sp_source {
    const char *name;
    const char *text; // Ends with a zero byte.
    sp_position start;
    int first_line;
} sp_source;

// Zero, with a name and a logger, is ready.
typedef struct sp_compilation {
    const char *name; // Begins a message that has no position.
    sp_logger logger;
    sp_arena arena;
    sp_source *sources;
    uint32_t source_count;
    uint32_t source_capacity;
    sp_position last_position;
    sp_position warned[SP_MAX_WARNINGS];
    int warning_count;
    uint64_t steps;
    jmp_buf *escape;
} sp_compilation;

// Runs a phase. Returns false, with sp_error() set, if it refuses.
bool sp_attempt(sp_compilation *compilation, void (*phase)(void *context), void *context);

// Ends the attempt with "file:line:column: error: ...", the line of source and a caret.
SP_PRINTF(3)
_Noreturn void sp_refuse(sp_compilation *compilation, sp_position at, const char *format, ...);

// Logs a warning in the same form, once for each position.
SP_PRINTF(3) void sp_warn(sp_compilation *compilation, sp_position at, const char *format, ...);

// Warns of invalid HLSL that is compiled all the same. The format, a literal, names the fault.
#define SP_TOLERATE(compilation, at, ...)                                                          \
    sp_warn(compilation, at, "Microsoft's compiler refuses " __VA_ARGS__)

// Counts work that the size of the source does not bound, and refuses when there is too much.
void sp_charge(sp_compilation *compilation, sp_position at, uint64_t steps);

// These refuse when memory runs out. New memory is zeroed.
void *sp_take(sp_compilation *compilation, size_t count, size_t size);
char *sp_take_text(sp_compilation *compilation, const char *text, size_t length);
SP_PRINTF(2) char *sp_take_printed(sp_compilation *compilation, const char *format, ...);

// Makes room for an item at index `count` of the array whose pointer is at `items`.
void sp_make_room(sp_compilation *compilation, void *items, uint32_t *capacity, uint32_t count,
                  size_t size);

// A growing array in the compilation's memory. Zero is empty.
#define SP_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

// Appends an item, which may move the others. The item must not itself append to the list.
#define SP_APPEND(compilation, list, ...)                                                          \
    (sp_make_room(compilation, &(list).items, &(list).capacity, (list).count,                      \
                  sizeof((list).items[0])), /* NOLINT: an item may be a pointer. */                \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

// Gives positions to a text, which is kept, and returns that of its first byte.
sp_position sp_add_source(sp_compilation *compilation, const char *name, const char *text,
                          size_t length);

// Makes the line that starts at `at` count as line `line` of `name`, or of its file if that is
// NULL.
void sp_renumber_source(sp_compilation *compilation, sp_position at, const char *name, int line);

// The source that holds a position other than zero, and the line there.
const sp_source *sp_source_at(const sp_compilation *compilation, sp_position at, int *line);

void sp_compilation_free(sp_compilation *compilation);

#endif
