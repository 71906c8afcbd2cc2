// Views that take more than one pass, as the drawing of a scene sees them.
#ifndef SP_SCENE_EFFECTS_H
#define SP_SCENE_EFFECTS_H

#include "scene/heavy.h"
#include "scene/renderer.h"

typedef struct sp_effect_calls {
    // Checks a view's `depth` and `post`, and sets `hdr` if another field implies it.
    bool (*complete)(const sp_device *device, sp_view_desc *view, const sp_texture_info *target);

    // Draws a prepared shot, outside a pass. With `soft`, its blended surfaces can read the depth.
    bool (*draw)(sp_scene *scene, const sp_shot *shot, sp_surface_use use,
                 const sp_texture_info *target, bool soft);

    void (*destroy)(sp_renderer *renderer);
} sp_effect_calls;

#endif
