// Scenes: meshes, materials, lights and objects, to draw and to pick from.
//
// Zero fields mean defaults when something is created. The setters take colours and transforms as
// they are, so that anything can fade or shrink to nothing. Every call accepts the NULL of a failed
// sp_scene_create(), and then fails.
#ifndef SOUTHPAW_SCENE_H
#define SOUTHPAW_SCENE_H

#include <southpaw/geometry.h>
#include <southpaw/lines.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_LIGHTS 4096
#define SP_MAX_MATERIAL_TEXTURES 4
#define SP_MAX_CASCADES 4
#define SP_MAX_POST_PASSES 4

// --- Scenes ---

// Owns meshes, materials, lights and objects. Textures, samplers and buffers stay the device's.
typedef struct sp_scene sp_scene;

// A scene.
typedef struct sp_scene_desc {
    int shadow_size;  // The side of the shadow map, from 16 texels. Default 2048.
    sp_logger logger; // For warnings.
} sp_scene_desc;

// Makes an empty scene. Until it is first given a light, a soft one follows the camera, unless it
// has a sky.
SP_API sp_scene *sp_scene_create(sp_device *device, const sp_scene_desc *desc);

// Destroys a scene and all that it owns, before its device.
SP_API void sp_scene_destroy(sp_scene *scene);

// The device that the scene draws with.
SP_API sp_device *sp_scene_device(const sp_scene *scene);

// Gives the shaders of every material a cbuffer of your own, at b1, in shadows too. It is a copy of
// `size` bytes, such as a generated struct. A size of 0 takes it away.
SP_API bool sp_scene_set_constants(sp_scene *scene, const void *data, size_t size);

// A handle to a placed mesh, or to a group of other objects.
typedef struct sp_object {
    uint64_t id;
} sp_object;

// --- Meshes ---

// A handle to triangles that any number of objects can share.
typedef struct sp_mesh {
    uint64_t id;
} sp_mesh;

// Makes a mesh from a copy of at least one triangle, line or point. Positions must be finite.
SP_API sp_mesh sp_mesh_create(sp_scene *scene, const sp_geometry *geometry);

// Makes a mesh from a generated shape.
SP_API sp_mesh sp_mesh_from_shape(sp_scene *scene, const sp_shape *shape);

// Destroys a mesh, once no object uses it. Until then they keep it, though the handle is stale.
SP_API void sp_mesh_destroy(sp_scene *scene, sp_mesh mesh);

// --- Materials ---

// A handle to the look of a surface.
typedef struct sp_material {
    uint64_t id;
} sp_material;

// What a surface's alpha does. Over a transparent background, blending leaves colours that are
// premultiplied by the target's alpha.
typedef enum sp_alpha_mode {
    SP_ALPHA_OPAQUE, // Nothing: the target's alpha becomes 1.
    SP_ALPHA_MASK,   // Cuts holes, in shadows too, where it is below the cutoff.
    SP_ALPHA_BLEND,  // Blends. Such objects are drawn last, far to near, and cast no shadow.
    SP_ALPHA_ADD,    // As BLEND, but adds light to what is behind.
    SP_ALPHA_COPY,   // As OPAQUE, but is stored in the target.
} sp_alpha_mode;

// Your own HLSL in a material; see southpaw/hlsl/scene.hlsli. Either shader may be left built in.
typedef struct sp_material_shaders {
    const sp_shader *vertex; // It may move vertices anywhere, so its objects are never culled.
    const sp_shader *pixel;
    sp_buffer constants;                           // At b0.
    sp_texture textures[SP_MAX_MATERIAL_TEXTURES]; // From t0. The material's sampler is at s0.
} sp_material_shaders;

// A Phong material; pbr.h has the other kind. With base = color * texture * the vertex's colour *
// the object's tint, it shows
//     base * (ambient and diffuse light) + specular light + emissive,
// and its alpha is base's times diffuse's.
typedef struct sp_material_desc {
    sp_color color; // Default white.
    sp_texture texture;
    sp_color ambient;  // How much of each kind of light it reflects. Default white.
    sp_color diffuse;  // Default white.
    sp_color specular; // Default none.
    float power;       // The specular exponent. Default 32.
    sp_color emissive; // Default none, or white with an emissive texture.
    sp_texture emissive_texture;
    sp_texture normal_map; // In tangent space, which follows the mesh's u (red) and v (green).
    float normal_scale;    // Of the map's slopes. Default 1.
    bool normal_green_up;  // Green points against v, as in glTF and Blender.
    sp_sampler sampler;    // For all its textures. Default: trilinear, wrapping.
    sp_alpha_mode alpha_mode;
    float alpha_cutoff; // Default 0.5.
    bool unlit;         // Shows base + emissive.
    bool double_sided;
    // Works in linear light: colours are linear, 8-bit colour textures are decoded from sRGB (best
    // by creating them with `srgb`), and the result is encoded if the target is plain RGBA8.
    bool srgb;
    sp_material_shaders shaders;
    // Among blended materials, a higher order is drawn later, whatever the distance. From -128 to
    // 127.
    int order;
    // If it blends, it fades out within this distance of the opaque surface behind it. That works
    // only where sp_scene_draw() opens the pass.
    float soft_distance;
} sp_material_desc;

// Makes a material. Its textures and buffers must live as long as it is drawn.
SP_API sp_material sp_material_create(sp_scene *scene, const sp_material_desc *desc);

// Describes a material, with the defaults filled in; all zero if the handle is stale.
SP_API sp_material_desc sp_material_describe(const sp_scene *scene, sp_material material);

// Replaces a material. Zero colours stay zero, so start from sp_material_describe().
SP_API bool sp_material_set(sp_scene *scene, sp_material material, const sp_material_desc *desc);

// Destroys a material, once no object uses it, as for a mesh.
SP_API void sp_material_destroy(sp_scene *scene, sp_material material);

// Makes a texture of 8 by 8 squares, `first` at the top left, for a surface that has no art yet.
SP_API sp_texture sp_texture_checker(sp_device *device, sp_color first, sp_color second);

// --- Lights ---

// A handle to a light.
typedef struct sp_light {
    uint64_t id;
} sp_light;

// The kinds of light, and the fields of sp_light_desc that place them.
typedef enum sp_light_kind {
    SP_LIGHT_DIRECTIONAL, // direction
    SP_LIGHT_POINT,       // position, range, attenuation
    SP_LIGHT_SPOT,        // position, range, attenuation, direction, exponent
} sp_light_kind;

// A light. The alpha of its colours is unused. A white surface that faces a light shows its diffuse
// colour, so to a physically based material, which takes only that colour, 1 is pi lux.
typedef struct sp_light_desc {
    sp_light_kind kind;
    sp_vec3 position;
    sp_vec3 direction;   // The way it shines, of any length. Default: down.
    sp_color ambient;    // Default none.
    sp_color diffuse;    // Default white.
    sp_color specular;   // Default: as diffuse.
    float range;         // Beyond it the light adds nothing. Default: no limit.
    sp_vec3 attenuation; // At distance d, light is divided by x + y d + z d d. Default (1, 0, 0).
    float exponent;      // The cone is cos(angle from the direction) to this power. Default 8.
    // For one directional light in a scene, and for the nearest 8 spot and point lights in sight.
    bool shadows;
    // From the camera. Less gives a directional light sharper shadows. Default: the far plane.
    // Those of a spot or point light fade out when the camera is this far from it. Default: never.
    float shadow_distance;
    // Its position and direction are within this object, and it is off while that is hidden. It is
    // destroyed with the object.
    sp_object parent;
    // For a spot light, in place of `exponent`: it is full within the first angle from its
    // direction, and fades to nothing at the second, as in KHR_lights_punctual.
    float inner_angle;
    float outer_angle;
    bool soft_range; // It fades to nothing at its range, as there: by 1 - (d / range)^4.
    // Of a directional light: how many shadow maps share its shadow_distance, the finest nearest to
    // the camera. Up to SP_MAX_CASCADES. Default 1.
    int cascades;
    // The side of each of its maps. Default: the scene's. For a spot or point light, up to 2048,
    // and by default 512.
    int shadow_size;
    float shadow_softness; // Multiplies the width of its shadows' edges. Up to 4. Default 1.
} sp_light_desc;

// Adds a light, up to SP_MAX_LIGHTS of any kinds. One with a `range` costs only where it reaches,
// and any other costs at every pixel.
SP_API sp_light sp_light_create(sp_scene *scene, const sp_light_desc *desc);

// Describes a light, with the defaults filled in; all zero if the handle is stale.
SP_API sp_light_desc sp_light_describe(const sp_scene *scene, sp_light light);

// Replaces a light. Zero colours stay zero, so start from sp_light_describe().
SP_API bool sp_light_set(sp_scene *scene, sp_light light, const sp_light_desc *desc);

// Removes a light.
SP_API void sp_light_destroy(sp_scene *scene, sp_light light);

// --- Objects ---

// What an object is left out of, as bits. Each also holds for its descendants.
typedef enum sp_object_flags {
    SP_OBJECT_HIDDEN = 1,    // Everything.
    SP_OBJECT_NO_SHADOW = 2, // Casting shadows.
    SP_OBJECT_NO_PICK = 4,
    SP_OBJECT_NO_COLLISION = 8, // Stopping cameras and movers, and all of collision.h.
} sp_object_flags;

// An object. It scales, then turns, then moves, within its parent.
typedef struct sp_object_desc {
    sp_mesh mesh;         // Zero makes a group, which draws nothing itself.
    sp_material material; // Default: plain white.
    sp_object parent;
    sp_vec3 position;
    sp_quat rotation; // Zero is no rotation.
    sp_vec3 scale;    // All zero is (1, 1, 1).
    sp_color tint;    // As for sp_object_set_tint(). Default white.
    unsigned flags;   // sp_object_flags
    const char *name; // For sp_scene_find() and messages.
    void *user;
    uint32_t layers; // As for sp_object_set_layers(). Default: its parent's, or else 1.
} sp_object_desc;

// An object as it stands.
typedef struct sp_object_info {
    sp_mesh mesh;
    sp_material material;
    sp_object parent;
    sp_object first_child; // Children are in the order in which they were attached.
    sp_object next_sibling;
    sp_mat4 transform; // Within its parent.
    sp_mat4 world;
    sp_color tint;
    unsigned flags;   // Its own.
    int triangles;    // Of its own mesh.
    const char *name; // Never NULL for a live object, and lives as long.
    void *user;
    uint32_t layers; // Its own, or those that it takes from its parent.
} sp_object_info;

// Adds an object. Hierarchies may be of any depth.
SP_API sp_object sp_object_create(sp_scene *scene, const sp_object_desc *desc);

// Copies an object and its descendants, such as a loaded model, under the same parent. The copies
// share meshes and materials with the originals. Lights that they carry are not copied.
SP_API sp_object sp_object_clone(sp_scene *scene, sp_object object);

// Removes an object and its descendants.
SP_API void sp_object_destroy(sp_scene *scene, sp_object object);

// Describes an object; all zero if the handle is stale.
SP_API sp_object_info sp_object_describe(sp_scene *scene, sp_object object);

// Places an object within its parent. Any affine matrix will do, mirrored or flat.
SP_API bool sp_object_set_transform(sp_scene *scene, sp_object object, sp_mat4 transform);

// Moves an object within its parent, and keeps its rotation and scale.
SP_API bool sp_object_set_position(sp_scene *scene, sp_object object, sp_vec3 position);

// Attaches an object to another, or to none. It keeps its transform, now within the new parent.
SP_API bool sp_object_set_parent(sp_scene *scene, sp_object object, sp_object parent);

// Replaces an object's sp_object_flags.
SP_API bool sp_object_set_flags(sp_scene *scene, sp_object object, unsigned flags);

// Puts an object in layers, as bits, by which views and queries choose what they see. With zero it
// is in those of its parent or, if it has none, in layer 1.
SP_API bool sp_object_set_layers(sp_scene *scene, sp_object object, uint32_t layers);

// Replaces an object's mesh. Zero makes it a group.
SP_API bool sp_object_set_mesh(sp_scene *scene, sp_object object, sp_mesh mesh);

// Replaces an object's material. Zero is plain white.
SP_API bool sp_object_set_material(sp_scene *scene, sp_object object, sp_material material);

// Multiplies one object's colour, in 8 bits a channel, with no need for a material of its own.
SP_API bool sp_object_set_tint(sp_scene *scene, sp_object object, sp_color tint);

// An object with this name, among `root` and its descendants or, if that is zero, in the scene.
SP_API sp_object sp_scene_find(sp_scene *scene, sp_object root, const char *name);

// The tight box, in the world, around the triangles that are not hidden among `root` and its
// descendants or, if that is zero, in the scene. Empty if there are none. It visits every vertex.
SP_API sp_bounds sp_scene_bounds(sp_scene *scene, sp_object root);

// --- Drawing ---

// How light that may pass 1 is brought within the target's range.
typedef enum sp_tone_map {
    SP_TONE_MAP_NEUTRAL, // Khronos PBR Neutral, which leaves colours below 0.8 nearly as they are.
    SP_TONE_MAP_ACES,    // With more contrast, like film.
    SP_TONE_MAP_NONE,
} sp_tone_map;

// What a view does about shadows.
typedef enum sp_view_shadows {
    SP_SHADOWS_UPDATE, // Brings them up to date for its camera.
    SP_SHADOWS_REUSE,  // Shows those of the last view that did.
    SP_SHADOWS_NONE,
} sp_view_shadows;

// A glow around what is bright.
typedef struct sp_bloom {
    float strength;  // Zero is none, and 1 is a good start.
    float threshold; // Exposed light below this does not glow. Default 1.
} sp_bloom;

// Shade in creases, and where things meet.
typedef struct sp_ambient_occlusion {
    float strength; // Zero is none, and 1 is a good start.
    float radius;   // How far a surface shades others, in the world's units. Default 0.5.
} sp_ambient_occlusion;

// Your own pixel shader over a view's picture; see southpaw/hlsl/post.hlsli.
typedef struct sp_post_pass {
    const sp_shader *shader;
    const void *constants; // Copied to b0.
    size_t constants_size;
    sp_texture textures[SP_MAX_MATERIAL_TEXTURES]; // From t0.
    bool before_tone_map; // It works on linear light, before bloom, and turns `hdr` on.
} sp_post_pass;

// How one camera's picture is drawn.
typedef struct sp_view_desc {
    sp_texture target;   // Outside a pass: a 2D render target. Default: the screen.
    sp_color background; // Outside a pass. Default: transparent black.
    sp_texture sky;      // A cube map to show behind everything.
    sp_lines *lines;     // Drawn last, against the scene's depth.
    bool wireframe;
    bool no_culling; // Also submits the objects and lights out of sight. The picture is the same.
    // These three are for physically based materials. Only `hdr` exposes and tone maps the others.
    float exposure; // Multiplies their light. Default 1.
    sp_tone_map tone_map;
    bool show_environment; // Shows theirs behind everything, unblurred. See environment.h.

    // Shows only the objects that are in one of these. The others still cast shadows. Default: all.
    uint32_t layers;
    sp_view_shadows shadows;
    bool no_fog;

    // The rest work only outside a pass.

    // Gathers linear light that may pass 1, from every kind of material, and then exposes and tone
    // maps the whole picture.
    bool hdr;
    int samples;      // 1 or 4. Default: the target's, or the screen's.
    sp_texture depth; // Receives the depth. A depth texture of one sample, of the target's size.
    sp_bloom bloom;   // It turns `hdr` on.
    sp_ambient_occlusion ambient_occlusion;
    bool fxaa;                             // Smooths edges in the finished picture.
    sp_post_pass post[SP_MAX_POST_PASSES]; // In order.
} sp_view_desc;

// The work of one sp_scene_draw().
typedef struct sp_scene_stats {
    int objects; // That have a mesh and are not hidden.
    int culled;  // Of those, out of sight, or beyond their last level of detail.
    int draws;   // For the rest.
    int64_t triangles;
    int shadow_draws; // For the shadow maps, when any was last drawn.
    int shadow_maps;  // How many had to be drawn again.
    int lights;       // That reach into sight.
} sp_scene_stats;

// Draws what a camera sees, in its viewport. Objects that share a mesh and material are one draw.
//
// Outside a pass, it updates the shadows and replaces the viewport's part of the target, leaving
// the rest, so call it once for each camera. The depth is kept only in the view's `depth`.
// Inside a pass, it draws over what is there, with the shadows of sp_scene_update_shadows(). It
// changes the pipeline and bindings, and leaves the viewport on the whole target.
SP_API bool sp_scene_draw(sp_scene *scene, const sp_camera *camera, const sp_view_desc *view);

// Brings the shadow maps up to date, outside a pass, for a camera on a target of `size` pixels.
// It is needed only before drawing the scene in a pass of your own.
SP_API bool sp_scene_update_shadows(sp_scene *scene, const sp_camera *camera, sp_vec2 size);

// The work of the last sp_scene_draw().
SP_API sp_scene_stats sp_scene_last_stats(const sp_scene *scene);

// --- Picking ---

// Where a ray meets a triangle.
typedef struct sp_hit {
    sp_object object; // Zero for a miss.
    int triangle;     // In the object's mesh.
    float distance;   // In lengths of the ray's direction.
    sp_vec3 point;    // In the world.
    sp_vec3 normal;   // The triangle's, in the world: of unit length, and toward the ray.
    sp_vec2 weights;  // Of the triangle's second and third vertices.
} sp_hit;

// Finds the nearest triangle along a ray, such as that of sp_camera_ray(). As in drawing, only a
// double-sided material has back faces; alpha is ignored. A mesh is indexed when first reached.
SP_API sp_hit sp_scene_pick(sp_scene *scene, sp_ray ray);

#ifdef __cplusplus
}
#endif

#endif
