// The inside of an atlas, which a file or the packer fills.
#ifndef SP_SPRITE_ATLAS_H
#define SP_SPRITE_ATLAS_H

#include <southpaw/atlas.h>

// The name of an item of some array.
typedef struct sp_atlas_name {
    const char *name;
    int index;
} sp_atlas_name;

struct sp_atlas {
    sp_device *device;
    bool premultiplied; // Its images come that way.
    char *image_name;   // As the file gives it.
    sp_texture *textures;
    size_t texture_count;
    size_t texture_capacity;

    sp_sprite_frame *frames;
    int frame_count;
    sp_atlas_name *frame_names; // Sorted, as are the animations'.

    // Each has a stretch of `frames`, or of `copies` if its frames are listed one by one.
    sp_sprite_animation *animations;
    int animation_count;
    sp_atlas_name *animation_names;
    sp_sprite_frame *copies;
    int copy_count;
};

// Makes an atlas with room for this many, and none yet added.
sp_atlas *sp_atlas_allocate(int frames, int animations, int copies);

// Each of these copies the name, and returns the new item or NULL.
sp_sprite_frame *sp_atlas_add_frame(sp_atlas *atlas, const char *name);
sp_sprite_animation *sp_atlas_add_animation(sp_atlas *atlas, const char *name);

// Adds a copy of a frame to the newest animation.
void sp_atlas_extend_animation(sp_atlas *atlas, const sp_sprite_frame *frame);

// Equal names stay in the order of their indices. Once all of an atlas's frames or animations are
// added, their names must be sorted.
void sp_atlas_sort_names(sp_atlas_name *names, int count);

// The first of the sorted names that matches, or NULL.
const sp_atlas_name *sp_atlas_find_name(const sp_atlas_name *names, int count, const char *name);

// Makes a texture that the atlas owns.
sp_texture sp_atlas_add_texture(sp_atlas *atlas, const sp_image *image, const char *name);

// Reads an atlas's JSON from memory. It needs no device, and leaves the frames with no texture.
sp_atlas *sp_atlas_parse(const char *json, size_t size);

#endif
