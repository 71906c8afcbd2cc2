// Reading a physically based material's numbers and maps. Include pbr.hlsli, which shades them.
//
// Internal, and may change: all but PbrSurface, PbrReadColor, PbrReadBase, PbrReadSurface, PbrClip.
#ifndef SOUTHPAW_PBR_SURFACE_HLSLI
#define SOUTHPAW_PBR_SURFACE_HLSLI

#include "pbr_lobes.hlsli"
#include "scene.hlsli"

// The values of sp_pbr_map_kind.
#define PBR_MAP_COLOR 0
#define PBR_MAP_METALLIC_ROUGHNESS 1
#define PBR_MAP_NORMAL 2
#define PBR_MAP_OCCLUSION 3
#define PBR_MAP_EMISSIVE 4
#define PBR_MAP_SPECULAR 5
#define PBR_MAP_SPECULAR_COLOR 6
#define PBR_MAP_CLEARCOAT 7
#define PBR_MAP_CLEARCOAT_ROUGHNESS 8
#define PBR_MAP_CLEARCOAT_NORMAL 9
#define PBR_MAP_SHEEN_COLOR 10
#define PBR_MAP_SHEEN_ROUGHNESS 11
#define PBR_MAP_TRANSMISSION 12
#define PBR_MAP_THICKNESS 13
#define PBR_MAP_IRIDESCENCE 14
#define PBR_MAP_IRIDESCENCE_THICKNESS 15
#define PBR_MAP_ANISOTROPY 16
#define PBR_BASE_MAPS 5
#define PBR_LAYER_MAPS 12

// What a map's texels need before use.
#define PBR_TEXELS_NONE 0 // There is no map.
#define PBR_TEXELS_READY 1
#define PBR_TEXELS_SRGB 2
#define PBR_TEXELS_XY 3 // A normal without its z.
#define PBR_TEXELS_SIGNED_XY 4

struct PbrMap {
    float3 u; // The rows of its transform.
    int uvSet;
    float3 v;
    int texels;
    int kind;
};

// The colour, the emissive colour and the alpha mode are in SceneMaterial.
cbuffer PbrMaterial : register(b7)
{
    float3 PbrSpecularColor;
    float PbrSpecular;
    float3 PbrSheenColor;
    float PbrSheenRoughness;
    float3 PbrAttenuationColor;
    float PbrAttenuationRate; // One over the distance.
    float2 PbrAnisotropyTurn; // A cosine and a sine.
    float PbrAnisotropy;
    float PbrIor;
    float PbrMetallic;
    float PbrRoughness;
    float PbrNormalScale;
    float PbrOcclusionStrength;
    float PbrClearcoat;
    float PbrClearcoatRoughness;
    float PbrClearcoatNormalScale;
    float PbrTransmission;
    float PbrThickness;
    float PbrIridescence;
    float PbrIridescenceIor;
    float PbrThinnestFilm;
    float PbrThickestFilm;
    int PbrLayerMapCount;
    // Last, since a member after them would share the padding of their last element.
    PbrMap PbrBaseMaps[PBR_BASE_MAPS];   // By kind.
    PbrMap PbrLayerMaps[PBR_LAYER_MAPS]; // In the order of their registers.
};

// The colour, emissive and normal maps are scene.hlsli's, and SceneSampler is the colour map's.
Texture2D PbrMetallicRoughnessMap : register(t24);
Texture2D PbrOcclusionMap : register(t25);
SamplerState PbrMetallicRoughnessSampler : register(s1);
SamplerState PbrNormalSampler : register(s2);
SamplerState PbrOcclusionSampler : register(s3);
SamplerState PbrEmissiveSampler : register(s4);

// There are too few samplers for one each, so the maps from the eighth on share the last.
Texture2D PbrLayerTextures[PBR_LAYER_MAPS] : register(t26);
SamplerState PbrLayerSamplers[8] : register(s5);

// A point of a surface, before it is lit. The fields are those of sp_pbr_desc, times their maps.
struct PbrSurface {
    float3 world;
    float3 normal;       // Of unit length, on the side that shows.
    float3 smoothNormal; // The same without the normal map, for shadows.
    float4 base;
    float metallic;
    float roughness;
    float occlusion; // 1 is none.
    float3 emissive;

    float ior;
    float specular;
    float3 specularColor;
    float clearcoat;
    float clearcoatRoughness;
    float3 clearcoatNormal;
    float3 sheenColor;
    float sheenRoughness;
    float transmission;
    float3 thickness;  // In the world's units, for each axis.
    float3 absorption; // Over a distance d, exp(-absorption d) of the light is left.
    float iridescence;
    float iridescenceIor;
    float iridescenceThickness;
    float anisotropy;
    float3 anisotropyDirection; // In the world, along the surface.
};

float2 PbrMapCoordinates(SceneRichPixel pixel, PbrMap map)
{
    float2 uv = pixel.uv;
    [branch] if (map.uvSet > 0) {
        uv = map.uvSet == 1 ? pixel.uv1 : map.uvSet == 2 ? pixel.uv2 : pixel.uv3;
    }
    return float2(dot(uv, map.u.xy) + map.u.z, dot(uv, map.v.xy) + map.v.z);
}

float4 PbrDecodeColor(float4 texel, PbrMap map)
{
    [branch] if (map.texels == PBR_TEXELS_SRGB) {
        texel.rgb = SrgbToLinear(texel.rgb);
    }
    return texel;
}

// The rows are the way that u grows, the way that v falls, and the normal, for the front face.
float3x3 PbrTangentFrame(SceneRichPixel pixel, float2 uv)
{
    float3 normal = PbrUnit(pixel.normal);
    float2 uvX = ddx(uv);
    float2 uvY = ddy(uv);
    float3 worldX = ddx(pixel.world);
    float3 worldY = ddy(pixel.world);
    float3 tangent = pixel.tangent.xyz;
    float side = pixel.tangent.w;
    [branch] if (side == 0) {
        float area = uvX.x * uvY.y - uvX.y * uvY.x;
        tangent = (worldX * uvY.y - worldY * uvX.y) * sign(area);
        side = -area * dot(cross(worldX, worldY), normal);
    }
    tangent = PbrUnit(tangent - normal * dot(tangent, normal));
    return float3x3(tangent, cross(normal, tangent) * (side < 0 ? -1 : 1), normal);
}

// The normal that a texel of a normal map stands for, on the front face.
float3 PbrBendNormal(float3x3 frame, float3 texel, PbrMap map, float scale)
{
    float3 bent = texel * 2 - 1;
    [branch] if (map.texels >= PBR_TEXELS_XY) {
        bent.xy = map.texels == PBR_TEXELS_XY ? bent.xy : texel.xy;
        bent.z = sqrt(saturate(1 - dot(bent.xy, bent.xy)));
    }
    return PbrUnit(mul(float3(bent.xy * scale, bent.z), frame));
}

// The base colour and alpha.
float4 PbrReadColor(SceneRichPixel pixel)
{
    float4 color = pixel.color;
    PbrMap map = PbrBaseMaps[PBR_MAP_COLOR];
    [branch] if (map.texels) {
        float2 uv = PbrMapCoordinates(pixel, map);
        color *= PbrDecodeColor(SceneTexture.Sample(SceneSampler, uv), map);
    }
    return color;
}

// Reads the metallic-roughness model alone. It is quicker than PbrReadSurface(), and so is shading
// the result: the compiler leaves out each layer that your shader does not then set.
PbrSurface PbrReadBase(SceneRichPixel pixel, bool front)
{
    PbrSurface surface = (PbrSurface)0;
    SceneSetPlace(pixel.world);
    surface.world = pixel.world;
    surface.base = PbrReadColor(pixel);
    surface.metallic = PbrMetallic;
    surface.roughness = PbrRoughness;
    PbrMap map = PbrBaseMaps[PBR_MAP_METALLIC_ROUGHNESS];
    [branch] if (map.texels) {
        float2 uv = PbrMapCoordinates(pixel, map);
        float4 texel = PbrMetallicRoughnessMap.Sample(PbrMetallicRoughnessSampler, uv);
        surface.metallic *= texel.b;
        surface.roughness *= texel.g;
    }
    surface.occlusion = 1;
    map = PbrBaseMaps[PBR_MAP_OCCLUSION];
    [branch] if (map.texels) {
        float open = PbrOcclusionMap.Sample(PbrOcclusionSampler, PbrMapCoordinates(pixel, map)).r;
        surface.occlusion = lerp(1, open, PbrOcclusionStrength);
    }
    surface.emissive = SceneEmissive;
    map = PbrBaseMaps[PBR_MAP_EMISSIVE];
    [branch] if (map.texels) {
        float2 uv = PbrMapCoordinates(pixel, map);
        float4 glow = SceneEmissiveTexture.Sample(PbrEmissiveSampler, uv);
        surface.emissive *= PbrDecodeColor(glow, map).rgb;
    }
    float side = front ? 1 : -1;
    surface.smoothNormal = PbrUnit(pixel.normal) * side;
    surface.normal = surface.smoothNormal;
    map = PbrBaseMaps[PBR_MAP_NORMAL];
    [branch] if (map.texels) {
        float2 uv = PbrMapCoordinates(pixel, map);
        float3 texel = SceneNormalMap.Sample(PbrNormalSampler, uv).xyz;
        float3x3 frame = PbrTangentFrame(pixel, uv);
        surface.normal = PbrBendNormal(frame, texel, map, PbrNormalScale) * side;
    }
    surface.ior = PbrIor;
    surface.specular = PbrSpecular;
    surface.specularColor = PbrSpecularColor;
    surface.clearcoatNormal = surface.smoothNormal;
    surface.iridescenceIor = PbrIridescenceIor;
    surface.iridescenceThickness = PbrThickestFilm;
    return surface;
}

// Shader model 5 cannot choose a texture by a variable.
float4 PbrSampleLayer(int slot, float2 uv)
{
    float4 texel = 1;
    [unroll] for (int i = 0; i < PBR_LAYER_MAPS; i++) {
        [branch] if (i == slot) {
            texel = PbrLayerTextures[i].Sample(PbrLayerSamplers[min(i, 7)], uv);
        }
    }
    return texel;
}

// Applies any layer's map that needs no tangents.
void PbrApplyLayerMap(inout PbrSurface surface, int kind, float4 texel)
{
    surface.specular *= kind == PBR_MAP_SPECULAR ? texel.a : 1;
    surface.specularColor *= kind == PBR_MAP_SPECULAR_COLOR ? texel.rgb : 1;
    surface.clearcoat *= kind == PBR_MAP_CLEARCOAT ? texel.r : 1;
    surface.clearcoatRoughness *= kind == PBR_MAP_CLEARCOAT_ROUGHNESS ? texel.g : 1;
    surface.sheenColor *= kind == PBR_MAP_SHEEN_COLOR ? texel.rgb : 1;
    surface.sheenRoughness *= kind == PBR_MAP_SHEEN_ROUGHNESS ? texel.a : 1;
    surface.transmission *= kind == PBR_MAP_TRANSMISSION ? texel.r : 1;
    surface.thickness *= kind == PBR_MAP_THICKNESS ? texel.g : 1;
    surface.iridescence *= kind == PBR_MAP_IRIDESCENCE ? texel.r : 1;
    surface.anisotropy *= kind == PBR_MAP_ANISOTROPY ? texel.b : 1;
    [branch] if (kind == PBR_MAP_IRIDESCENCE_THICKNESS) {
        surface.iridescenceThickness = lerp(PbrThinnestFilm, PbrThickestFilm, texel.g);
    }
}

// Reads all of the material. `front` is SV_IsFrontFace, or true if it is not double-sided.
PbrSurface PbrReadSurface(SceneRichPixel pixel, bool front)
{
    PbrSurface surface = PbrReadBase(pixel, front);
    surface.clearcoat = PbrClearcoat;
    surface.clearcoatRoughness = PbrClearcoatRoughness;
    surface.sheenColor = PbrSheenColor;
    surface.sheenRoughness = PbrSheenRoughness;
    surface.transmission = PbrTransmission;
    surface.thickness = PbrThickness * pixel.scale;
    surface.absorption = -log(clamp(PbrAttenuationColor, 1e-10, 1)) * PbrAttenuationRate;
    surface.iridescence = PbrIridescence;
    surface.anisotropy = PbrAnisotropy;
    float2 grain = float2(1, 0);
    [loop] for (int slot = 0; slot < PbrLayerMapCount; slot++) {
        PbrMap map = PbrLayerMaps[slot];
        float2 uv = PbrMapCoordinates(pixel, map);
        float4 texel = PbrDecodeColor(PbrSampleLayer(slot, uv), map);
        PbrApplyLayerMap(surface, map.kind, texel);
        grain = map.kind == PBR_MAP_ANISOTROPY ? texel.rg * 2 - 1 : grain;
        [branch] if (map.kind == PBR_MAP_CLEARCOAT_NORMAL) {
            float3x3 frame = PbrTangentFrame(pixel, uv);
            surface.clearcoatNormal =
                PbrBendNormal(frame, texel.xyz, map, PbrClearcoatNormalScale) * (front ? 1 : -1);
        }
    }
    [branch] if (PbrAnisotropy > 0) {
        float2 turn = PbrAnisotropyTurn;
        float3x3 frame =
            PbrTangentFrame(pixel, PbrMapCoordinates(pixel, PbrBaseMaps[PBR_MAP_NORMAL]));
        surface.anisotropyDirection = frame[0] * (grain.x * turn.x - grain.y * turn.y) +
                                      frame[1] * (grain.x * turn.y + grain.y * turn.x);
    }
    return surface;
}

// Discards the pixel if its alpha is below the cutoff of an SP_ALPHA_MASK material.
void PbrClip(PbrSurface surface)
{
    clip(surface.base.a - SceneAlphaCutoff);
}

#endif
