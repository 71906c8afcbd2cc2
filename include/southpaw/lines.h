// Debug lines in 3D, gathered and then drawn in one call. They need no scene.
#ifndef SOUTHPAW_LINES_H
#define SOUTHPAW_LINES_H

#include <southpaw/camera.h>
#include <southpaw/gfx.h>

#ifdef __cplusplus
extern "C" {
#endif

// A list of coloured lines, one pixel wide. If something cannot be added, sp_lines_draw() draws
// the rest and reports it.
typedef struct sp_lines sp_lines;

// How a list is drawn.
typedef struct sp_lines_desc {
    bool on_top; // Ignores the depth target, so that nothing hides the lines.
} sp_lines_desc;

// Makes an empty list.
SP_API sp_lines *sp_lines_create(sp_device *device, const sp_lines_desc *desc);

// Destroys a list, before its device.
SP_API void sp_lines_destroy(sp_lines *lines);

// Empties a list. Until then it keeps its lines from frame to frame.
SP_API void sp_lines_clear(sp_lines *lines);

// Adds a line.
SP_API void sp_lines_add(sp_lines *lines, sp_vec3 from, sp_vec3 to, sp_color color);

// Adds the X, Y and Z axes of a transform, in red, green and blue.
SP_API void sp_lines_add_axes(sp_lines *lines, sp_mat4 transform, float length);

// Adds the twelve edges of a transformed box.
SP_API void sp_lines_add_box(sp_lines *lines, sp_mat4 transform, sp_bounds box, sp_color color);

// Adds a square grid of `cells` by `cells` (at most 65,536), centred in a transform's XZ plane.
SP_API void sp_lines_add_grid(sp_lines *lines, sp_mat4 transform, int cells, float spacing,
                              sp_color color);

// Adds the twelve edges of what a camera sees on a target of `size` pixels.
SP_API void sp_lines_add_frustum(sp_lines *lines, const sp_camera *camera, sp_vec2 size,
                                 sp_color color);

// Draws the list in the pass in progress. It changes the pipeline and bindings, and leaves the
// viewport on the whole target.
SP_API bool sp_lines_draw(sp_lines *lines, const sp_camera *camera);

#ifdef __cplusplus
}
#endif

#endif
