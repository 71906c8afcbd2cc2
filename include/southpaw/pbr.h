// Physically based materials: glTF's metallic-roughness model with its extensions, in linear light.
//
// They are lit by the scene's lights and by its environment (see environment.h), and are exposed
// and tone mapped as the view says. A material pays only for the layers and maps that it has.
#ifndef SOUTHPAW_PBR_H
#define SOUTHPAW_PBR_H

#include <southpaw/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SP_MAX_PBR_MAPS 17 // One for each sp_pbr_map_kind.

// What a map is for. Unless it says otherwise, its channels multiply the field of the same name.
// Colour maps of 8 bits are decoded from sRGB, best by creating them with `srgb`.
typedef enum sp_pbr_map_kind {
    SP_PBR_MAP_COLOR,                 // A colour, with alpha.
    SP_PBR_MAP_METALLIC_ROUGHNESS,    // Blue and green.
    SP_PBR_MAP_NORMAL,                // In tangent space, with green against v.
    SP_PBR_MAP_OCCLUSION,             // Red dims the environment's light.
    SP_PBR_MAP_EMISSIVE,              // A colour.
    SP_PBR_MAP_SPECULAR,              // Alpha.
    SP_PBR_MAP_SPECULAR_COLOR,        // A colour.
    SP_PBR_MAP_CLEARCOAT,             // Red.
    SP_PBR_MAP_CLEARCOAT_ROUGHNESS,   // Green.
    SP_PBR_MAP_CLEARCOAT_NORMAL,      // As the normal map.
    SP_PBR_MAP_SHEEN_COLOR,           // A colour.
    SP_PBR_MAP_SHEEN_ROUGHNESS,       // Alpha.
    SP_PBR_MAP_TRANSMISSION,          // Red.
    SP_PBR_MAP_THICKNESS,             // Green.
    SP_PBR_MAP_IRIDESCENCE,           // Red.
    SP_PBR_MAP_IRIDESCENCE_THICKNESS, // Green goes from the thinnest film to the thickest.
    SP_PBR_MAP_ANISOTROPY,            // Red and green are its direction, and blue its strength.
} sp_pbr_map_kind;

// A texture, and how it lies on a mesh: the coordinates are scaled, then turned, then offset.
typedef struct sp_pbr_map {
    sp_texture texture;
    sp_sampler sampler; // Default: trilinear, wrapping.
    int uv_set;         // Below SP_MAX_UV_SETS. A mesh that lacks it gives its first.
    sp_vec2 scale;      // Zero is (1, 1).
    float rotation;     // In radians, as in KHR_texture_transform.
    sp_vec2 offset;
} sp_pbr_map;

// A physically based material. Zero is white, fairly smooth plastic. Colours are linear.
typedef struct sp_pbr_desc {
    sp_color color; // Times the vertex's colour and the object's tint. Default white.
    float metallic;
    float roughness;          // Default 0.5.
    sp_color emissive;        // May pass 1. Default none, or white with an emissive map.
    float normal_scale;       // Default 1.
    float occlusion_strength; // Default 1.
    sp_alpha_mode alpha_mode;
    float alpha_cutoff; // Default 0.5.
    bool unlit;         // Shows only its colour.
    bool double_sided;

    float ior;               // The index of refraction. Default 1.5.
    float specular;          // Scales the reflection of what is not metal. Default 1.
    sp_color specular_color; // Default white.

    float clearcoat; // A layer of varnish, from 0 to 1.
    float clearcoat_roughness;
    float clearcoat_normal_scale; // Default 1.

    sp_color sheen_color; // The glow of cloth at its edges. Default none.
    float sheen_roughness;

    float transmission;         // How much of what is behind shows through, from 0 to 1.
    float thickness;            // In the mesh's units. Above 0, it refracts and absorbs.
    sp_color attenuation_color; // What white becomes within it. Default white.
    float attenuation_distance; // After this far, in the world's units. Default: never.

    float iridescence;          // A thin film, from 0 to 1.
    float iridescence_ior;      // Default 1.3.
    float iridescence_thinnest; // In nanometres. Default 100.
    float iridescence_thickest; // Default 400, which it is everywhere if there is no map.

    float anisotropy;          // Stretches highlights, as on brushed metal, from 0 to 1.
    float anisotropy_rotation; // In radians, from the tangent.

    sp_pbr_map maps[SP_MAX_PBR_MAPS]; // By sp_pbr_map_kind.
    sp_material_shaders shaders;      // See southpaw/hlsl/pbr.hlsli.
    int order;                        // These two are as in sp_material_desc.
    float soft_distance;
} sp_pbr_desc;

// The descriptor that zero stands for.
SP_API sp_pbr_desc sp_pbr_defaults(void);

// Makes a physically based material, which sp_material_destroy() destroys. Its textures and buffers
// must live as long as it is drawn. sp_material_describe() and sp_material_set() reach the fields
// that the two kinds share, and leave it physically based.
SP_API sp_material sp_pbr_create(sp_scene *scene, const sp_pbr_desc *desc);

// Whether a material is physically based.
SP_API bool sp_material_is_pbr(const sp_scene *scene, sp_material material);

// Describes one, with the defaults filled in; all zero if it is stale or of the other kind.
SP_API sp_pbr_desc sp_pbr_describe(const sp_scene *scene, sp_material material);

// Replaces any material with a physically based one. Zero fields stay zero, so start from
// sp_pbr_describe() or sp_pbr_defaults().
SP_API bool sp_pbr_set(sp_scene *scene, sp_material material, const sp_pbr_desc *desc);

// Before a pass of your own in which a scene with transmission is drawn: draws what shows through
// it, for a target of this size. Here the view's `target` only says whether that takes linear
// light, and may be multisampled. Call this last, after any change to the scene and after its
// shadows.
SP_API bool sp_scene_update_transmission(sp_scene *scene, const sp_camera *camera,
                                         const sp_view_desc *view, sp_vec2 size);

#ifdef __cplusplus
}
#endif

#endif
