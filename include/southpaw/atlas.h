// Many pictures in few textures, and the animations that they make.
#ifndef SOUTHPAW_ATLAS_H
#define SOUTHPAW_ATLAS_H

#include <southpaw/sprite.h>

#ifdef __cplusplus
extern "C" {
#endif

// The most frames in an atlas, and the most bytes in its JSON file.
#define SP_MAX_ATLAS_FRAMES 65536
#define SP_MAX_ATLAS_FILE_SIZE (16 << 20)

// --- Animations ---

// The order in which frames play. A ping-pong shows each end once as it turns.
typedef enum sp_play_direction {
    SP_PLAY_FORWARD,
    SP_PLAY_REVERSE,
    SP_PLAY_PING_PONG,
    SP_PLAY_PING_PONG_REVERSE,
} sp_play_direction;

// Frames in time. Take one from an atlas, copy and change it, or fill one in yourself.
typedef struct sp_sprite_animation {
    const char *name;
    const sp_sprite_frame *frames;
    int frame_count;
    sp_play_direction direction;
    // Sweeps to play before holding the last frame; there and back is two. Default: no end.
    int repeat;
    float frame_duration; // Seconds for every frame, in place of their own.
} sp_sprite_animation;

// The frame that shows `seconds` after the start. NULL if the animation is NULL or has no frames.
SP_API const sp_sprite_frame *sp_sprite_animation_frame(const sp_sprite_animation *animation,
                                                        double seconds);

// Seconds until an animation ends or, if it has no end, starts over.
SP_API double sp_sprite_animation_duration(const sp_sprite_animation *animation);

// --- Atlases ---

// Owns frames, animations and their textures. Destroy it before its device.
typedef struct sp_atlas sp_atlas;

// One picture to pack.
typedef struct sp_atlas_entry {
    const char *name;      // Default: the path.
    const char *path;      // An image file.
    const sp_image *image; // In place of a file.
    const char *animation; // Entries that share this name make an animation, in their order.
    float duration;        // See sp_sprite_frame.
    sp_vec2 pivot;
} sp_atlas_entry;

// Loose pictures to pack. Their clear edges take no room.
typedef struct sp_atlas_desc {
    const sp_atlas_entry *entries;
    int entry_count;
    int max_size;       // Of a texture's side; what does not fit goes into another. Default 4096.
    bool premultiplied; // The pictures are, as those read from a render target would be.
} sp_atlas_desc;

// What an atlas holds, in the order of its file or entries. It lives as long as the atlas.
typedef struct sp_atlas_info {
    const sp_sprite_frame *frames;
    int frame_count;
    const sp_sprite_animation *animations;
    int animation_count;
} sp_atlas_info;

// Reads TexturePacker's or Aseprite's JSON, as a hash or an array, and the image that it names.
// Aseprite's tags and TexturePacker's "animations" become animations.
SP_API sp_atlas *sp_atlas_load(sp_device *device, const char *path);

// The same for a file from a stranger: an image outside its folder, by any path or link, is
// refused.
SP_API sp_atlas *sp_atlas_load_confined(sp_device *device, const char *path);

// Packs pictures into an atlas.
SP_API sp_atlas *sp_atlas_create(sp_device *device, const sp_atlas_desc *desc);

// Destroys an atlas and its textures.
SP_API void sp_atlas_destroy(sp_atlas *atlas);

// Lists an atlas's frames and animations.
SP_API sp_atlas_info sp_atlas_describe(const sp_atlas *atlas);

// The first frame with this name. It is an error if there is none.
SP_API const sp_sprite_frame *sp_atlas_find_frame(const sp_atlas *atlas, const char *name);

// The first animation with this name. It is an error if there is none.
SP_API const sp_sprite_animation *sp_atlas_find_animation(const sp_atlas *atlas, const char *name);

#ifdef __cplusplus
}
#endif

#endif
