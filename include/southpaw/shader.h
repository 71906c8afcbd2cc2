// Compiling HLSL while the program runs, live reload, and finding a shader's constants by name.
//
// The compiler is linked only into programs that create or watch shaders.
#ifndef SOUTHPAW_SHADER_H
#define SOUTHPAW_SHADER_H

#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// --- Compiling ---

// A file in memory, for #include to find.
typedef struct sp_shader_include {
    const char *name; // As the #include spells it, in any letter case and with either slash.
    const char *source;
} sp_shader_include;

// One entry point of some HLSL. Southpaw's own "southpaw/hlsl/..." files can always be included.
typedef struct sp_shader_desc {
    const char *path; // The file. With `source` it is not read, but names it and gives its folder.
    const char *source;         // The text, instead of a file's.
    const char *entry;          // Default: the only entry point, or the only one of `stage`.
    sp_stages stage;            // Or several, of which it may be any. Default: all.
    const char *const *defines; // "NAME" or "NAME=VALUE". They end with NULL.
    const char *const *include_folders; // They end with NULL.
    const sp_shader_include *includes; // Tried before any file. They end at the first with no name.
    // A reload may move its constants and slots, since the program looks them up in
    // sp_shader_latest() before each use.
    bool reflected;
    sp_logger logger; // Receives warnings.
} sp_shader_desc;

// Compiles a shader that works on every device, and wherever a built one does. After a failure,
// sp_error() has the file, line, column and cause, and then the line of source.
SP_API sp_shader *sp_shader_create(const sp_shader_desc *desc);

// Compiles one entry point of a file. `entry` may be NULL if the file has only one.
SP_API sp_shader *sp_shader_load(const char *path, const char *entry);

// Destroys a shader from sp_shader_create() or sp_shader_load(). That is safe at any time: the
// pipelines and materials that were made with it go on working, as does a sprite batch until its
// end.
SP_API void sp_shader_destroy(sp_shader *shader);

// --- Live reload ---

// From now on, sp_device_present() compiles again any shader of the device's pipelines whose file,
// or a file that it includes, has changed. That includes shaders that were built in. Handles and
// pointers stay as they are. A mistake is logged as a warning and keeps the last good shader, and
// so does a change that the program's C relies on: to the layout of a cbuffer or a structured
// buffer, to a register, to numthreads, or to the size of a patch or of what is streamed.
SP_API bool sp_device_watch_shaders(sp_device *device);

// What the device draws with in place of `shader`: its last good reload, or else itself. The result
// is valid until the next sp_device_present().
SP_API const sp_shader *sp_shader_latest(const sp_device *device, const sp_shader *shader);

// --- Reflection, for built shaders too. Names live as long as the shader. ---

// What HLSL's numbers are made of. A half is a float, and a bool takes four bytes.
typedef enum sp_scalar_type {
    SP_SCALAR_FLOAT,
    SP_SCALAR_INT,
    SP_SCALAR_UINT,
    SP_SCALAR_BOOL,
} sp_scalar_type;

// The kind of register that a resource takes.
typedef enum sp_register_kind {
    SP_REGISTER_CONSTANTS, // b
    SP_REGISTER_TEXTURE,   // t, for buffers too
    SP_REGISTER_SAMPLER,   // s
    SP_REGISTER_WRITABLE,  // u
} sp_register_kind;

// What a `t` or `u` register holds.
typedef enum sp_view_kind {
    SP_VIEW_TEXTURE,
    SP_VIEW_MULTISAMPLED, // Texture2DMS or Texture2DMSArray
    SP_VIEW_TYPED,        // Buffer
    SP_VIEW_STRUCTURED,   // StructuredBuffer, with Append and Consume
    SP_VIEW_RAW,          // ByteAddressBuffer
} sp_view_kind;

// A cbuffer, texture, buffer or sampler. Variables outside any cbuffer form one named "Globals".
typedef struct sp_shader_resource {
    const char *name; // NULL if there is no such resource.
    sp_register_kind kind;
    int slot;  // -1 if there is no such resource, which the calls that bind then refuse.
    int count; // Of an array, whose elements take consecutive slots; otherwise 1.
    int size;  // In bytes, of a cbuffer (a multiple of 16) or of a structured buffer's element.
    bool used; // This entry point reads it, so it must be bound if it is a cbuffer.
    // These two are known only if it is used.
    sp_texture_kind texture_kind;
    bool comparison; // A SamplerComparisonState, or a texture that is read through one.
    sp_view_kind view_kind;
} sp_shader_resource;

// Where a constant lies in its cbuffer. A matrix has a 16-byte register for each row, or for each
// column if it is column_major.
typedef struct sp_shader_constant {
    const char *name; // The last member that the path names. NULL if there is no such constant.
    int slot;         // Of its cbuffer.
    int offset;       // In bytes.
    int size;
    int count;  // Of an array's elements; otherwise 0.
    int stride; // Between them.
    // The rest describe a number, or an array's innermost element. A struct has no rows.
    sp_scalar_type type;
    int rows;
    int columns;
    bool column_major;
} sp_shader_constant;

// What a shader is.
typedef struct sp_shader_info {
    const char *name; // "water.hlsl:PS"
    sp_stages stage;
    int resource_count; // All that its file declares.
    int constant_count; // The members of all its cbuffers.
    bool run_time;      // It was not built in.
    bool destroyed;     // Only pipelines keep it alive, so a cache of them should let those go.
    int group_size[3];  // A compute shader's numthreads.
} sp_shader_info;

// Describes a shader; all zero for NULL.
SP_API sp_shader_info sp_shader_describe(const sp_shader *shader);

// Finds a resource by name, or one element of an array, such as "layers[2]".
SP_API sp_shader_resource sp_shader_find_resource(const sp_shader *shader, const char *name);

// Finds a member of any cbuffer by name, or a part of one, such as "lights[2].color".
SP_API sp_shader_constant sp_shader_find_constant(const sp_shader *shader, const char *path);

// The resources and the constants in order of declaration, from 0.
SP_API sp_shader_resource sp_shader_resource_at(const sp_shader *shader, int index);
SP_API sp_shader_constant sp_shader_constant_at(const sp_shader *shader, int index);

#ifdef __cplusplus
}
#endif

#endif
