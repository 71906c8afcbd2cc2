// The inside of an atlas, which a file or the packer fills.
#ifndef SP_SPRITE_ATLAS_H
#define SP_SPRITE_ATLAS_H

#include <southpaw/atlas.h>

struct sp_atlas {
    sp_device *device;
    bool premultiplied; // Its images come that way.
    char *image_name;   // As the file gives it.
    sp_texture *textures;
    size_t texture_count;
    size_t texture_capacity;

    sp_sprite_frame *frames;
    int frame_count;
    const sp_sprite_frame **frames_by_name;

    // Each has a stretch of `frames`, or of `copies` if its frames are listed one by one.
    sp_sprite_animation *animations;
    int animation_count;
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

// Makes sp_atlas_find_frame() work, once every frame is added.
void sp_atlas_index_frames(sp_atlas *atlas);

// Makes a texture that the atlas owns.
sp_texture sp_atlas_add_texture(sp_atlas *atlas, const sp_image *image, const char *name);

// Reads an atlas's JSON from memory. It needs no device, and leaves the frames with no texture.
sp_atlas *sp_atlas_parse(const char *json, size_t size);

#endif
