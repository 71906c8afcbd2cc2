// What the scene's files share about cameras.
#ifndef SP_SCENE_CAMERA_H
#define SP_SCENE_CAMERA_H

#include <southpaw/camera.h>

// The camera with its defaults filled in, and a rotation of unit length. NULL is the zero camera.
sp_camera sp_camera_complete(const sp_camera *camera);

// Fails, naming the field, if a complete camera has no frustum.
bool sp_camera_check(const sp_camera *camera);

// The corners of the frustum's section at a distance along the look axis, clockwise.
void sp_camera_section(const sp_camera *camera, sp_vec2 size, float distance, sp_vec3 corners[4]);

#endif
