// For the shaders of an sp_material. These two do what the built-in ones do:
//
//     #include "southpaw/hlsl/scene.hlsli"
//
//     ScenePixel VS(SceneVertex vertex)
//     {
//         return SceneTransform(vertex);
//     }
//
//     float4 PS(ScenePixel pixel, bool front : SV_IsFrontFace) : SV_Target
//     {
//         SceneSurface surface = SceneReadSurface(pixel, front);
//         SceneClip(surface); // Only for SP_ALPHA_MASK: a shader that can discard is slower.
//         return SceneShade(surface);
//     }
//
// Yours are b0 and t0 to t3, and b1 is that of sp_scene_set_constants(). s0 is the material's
// sampler. The scene keeps b10 to b13, t12 to t15, t48 to t71, s14 and s15. A vertex shader also
// draws the shadow maps, where the view is the light's.
#ifndef SOUTHPAW_SCENE_HLSLI
#define SOUTHPAW_SCENE_HLSLI

#include "view.hlsli"

#include "lighting.hlsli"
#include "lights.hlsli"
#include "srgb.hlsli"
#include "target.hlsli"

// --- Constants, by how often they change. What changes with each object is in SceneVertex. ---

// When a material is changed.
cbuffer SceneMaterial : register(b12)
{
    float4 SceneColor; // Its alpha includes the diffuse colour's.
    float3 SceneEmissive;
    float SceneAlphaCutoff;
    float4 SceneNormalDecode; // slopes = texel.xy * xy + zw
    float2 SceneNormalScale;
    bool SceneHasTexture;
    bool SceneHasEmissiveTexture;
    bool SceneHasNormalMap;
    bool SceneDecodeTexture; // It holds sRGB, but its format does not say so.
    bool SceneDecodeEmissive;
    bool SceneLinear;
    bool SceneUnlit;
    bool SceneOpaque;
    SceneReflectance SceneMaterialReflectance;
    bool SceneAdditive;
    float SceneSoftDistance; // 0 unless it blends.
};

Texture2D SceneTexture : register(t12);
Texture2D SceneEmissiveTexture : register(t13);
Texture2D SceneNormalMap : register(t14);
SamplerState SceneSampler : register(s14);

// --- Vertices ---

struct SceneVertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    float4 color : COLOR;   // White if the mesh has none.
    float4 worldX : WORLD0; // The columns of the object's world matrix.
    float4 worldY : WORLD1;
    float4 worldZ : WORLD2;
    float4 tint : TINT;
};

struct ScenePixel {
    float4 position : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL; // In the world, of any length.
    float2 uv : TEXCOORD;
    float4 color : COLOR; // The material's, times the vertex's, times the object's tint.
};

// From the world to clip space, for a vertex that was moved after SceneTransform().
float4 SceneProject(float3 world)
{
    return mul(float4(world, 1), SceneViewProjection);
}

// Places a vertex in the world and on the screen.
ScenePixel SceneTransform(SceneVertex vertex)
{
    ScenePixel pixel;
    float3 x = vertex.worldX.xyz;
    float3 y = vertex.worldY.xyz;
    float3 z = vertex.worldZ.xyz;
    pixel.world = float3(dot(x, vertex.position) + vertex.worldX.w,
                         dot(y, vertex.position) + vertex.worldY.w,
                         dot(z, vertex.position) + vertex.worldZ.w);
    pixel.position = SceneProject(pixel.world);

    // The cofactors are the inverse transpose times the determinant, and exist for a flat object.
    float3 cofactorX = cross(y, z);
    float3 normal = dot(x, cofactorX) < 0 ? -vertex.normal : vertex.normal;
    pixel.normal =
        float3(dot(cofactorX, normal), dot(cross(z, x), normal), dot(cross(x, y), normal));
    pixel.uv = vertex.uv;
    pixel.color = SceneColor * vertex.tint * vertex.color;
    return pixel;
}

// --- Vertices with a tangent and every set of texture coordinates ---

// A mesh that lacks a set gives its first, and one that lacks tangents gives its normals.
struct SceneRichVertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    float4 color : COLOR;
    float4 worldX : WORLD0;
    float4 worldY : WORLD1;
    float4 worldZ : WORLD2;
    float4 tint : TINT;
    float4 tangent : TANGENT;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    float2 uv3 : TEXCOORD3;
};

// It starts as ScenePixel does, so a pixel shader may take either.
struct SceneRichPixel {
    float4 position : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    float4 color : COLOR;
    float4 tangent : TANGENT; // In the world, with the sign of sp_geometry's in w. Zero if none.
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    float2 uv3 : TEXCOORD3;
    nointerpolation float3 scale : SCALE; // The lengths of the mesh's axes in the world.
};

bool SceneHasTangent(SceneRichVertex vertex)
{
    return any(vertex.tangent.xyz != vertex.normal);
}

// As SceneTransform(). The normal and the tangent are of unit length.
SceneRichPixel SceneTransformRich(SceneRichVertex vertex)
{
    SceneVertex basic = {vertex.position, vertex.normal, vertex.uv,     vertex.color,
                         vertex.worldX,   vertex.worldY, vertex.worldZ, vertex.tint};
    ScenePixel placed = SceneTransform(basic);
    float3 x = vertex.worldX.xyz;
    float3 y = vertex.worldY.xyz;
    float3 z = vertex.worldZ.xyz;
    float3 along = mul(float3x3(x, y, z), vertex.tangent.xyz);
    float4 tangent = float4(along * rsqrt(max(dot(along, along), 1e-36)),
                            dot(x, cross(y, z)) < 0 ? -vertex.tangent.w : vertex.tangent.w);

    SceneRichPixel pixel;
    pixel.position = placed.position;
    pixel.world = placed.world;
    pixel.normal = placed.normal * rsqrt(max(dot(placed.normal, placed.normal), 1e-36));
    pixel.uv = placed.uv;
    pixel.color = placed.color;
    pixel.tangent = SceneHasTangent(vertex) ? tangent : 0;
    pixel.uv1 = vertex.uv1;
    pixel.uv2 = vertex.uv2;
    pixel.uv3 = vertex.uv3;
    pixel.scale = sqrt(x * x + y * y + z * z);
    return pixel;
}

// --- Pixels ---

// The point that SceneSetPlace() was given, and 1; or zero.
static float4 ScenePlace = 0;

// Says where the pixel is in the world, for SceneOutput(). SceneReadSurface() calls it.
void SceneSetPlace(float3 world)
{
    ScenePlace = float4(world, 1);
}

// A point of a surface, before it is lit.
struct SceneSurface {
    float3 world;
    float3 normal;       // Of unit length, on the side that shows.
    float3 smoothNormal; // The same without the normal map, for shadows.
    float4 base;
    float3 emissive;
};

// Bends a unit normal by the normal map. The tangents come from how the position and uv change
// across the screen, so meshes need none, and mirrored mappings come out right.
float3 SceneBendNormal(float3 normal, float3 world, float2 uv)
{
    float2 slopes = SceneNormalMap.Sample(SceneSampler, uv).xy * SceneNormalDecode.xy +
                    SceneNormalDecode.zw;
    float rise = sqrt(saturate(1 - dot(slopes, slopes)));
    slopes *= SceneNormalScale;

    float2 uvX = ddx(uv);
    float2 uvY = ddy(uv);
    float3 worldX = ddx(world);
    float3 worldY = ddy(world);
    float3 alongU = worldX * uvY.y - worldY * uvX.y;
    float3 alongV = worldY * uvX.x - worldX * uvY.x;
    alongU -= normal * dot(alongU, normal);
    alongV -= normal * dot(alongV, normal);
    float2 lengthsSquared = float2(dot(alongU, alongU), dot(alongV, alongV));
    slopes *= sign(uvX.x * uvY.y - uvX.y * uvY.x) * rsqrt(max(lengthsSquared, 1e-36));
    return normalize(alongU * slopes.x + alongV * slopes.y + normal * max(rise, 1e-3));
}

// Applies the material's textures. `front` is SV_IsFrontFace, or true if it is not double-sided.
SceneSurface SceneReadSurface(ScenePixel pixel, bool front)
{
    SceneSurface surface;
    SceneSetPlace(pixel.world);
    surface.world = pixel.world;
    surface.base = pixel.color;
    [branch] if (SceneHasTexture) {
        float4 texel = SceneTexture.Sample(SceneSampler, pixel.uv);
        [branch] if (SceneDecodeTexture) {
            texel.rgb = SrgbToLinear(texel.rgb);
        }
        surface.base *= texel;
    }
    surface.emissive = SceneEmissive;
    [branch] if (SceneHasEmissiveTexture) {
        float3 glow = SceneEmissiveTexture.Sample(SceneSampler, pixel.uv).rgb;
        [branch] if (SceneDecodeEmissive) {
            glow = SrgbToLinear(glow);
        }
        surface.emissive *= glow;
    }
    float3 normal = normalize(pixel.normal);
    surface.smoothNormal = front ? normal : -normal;
    [branch] if (SceneHasNormalMap) {
        normal = SceneBendNormal(normal, pixel.world, pixel.uv);
    }
    surface.normal = front ? normal : -normal;
    return surface;
}

// Discards the pixel if its alpha is below the cutoff of an SP_ALPHA_MASK material.
void SceneClip(SceneSurface surface)
{
    clip(surface.base.a - SceneAlphaCutoff);
}

// Whether the material's colours stand for sRGB. Otherwise the target takes them as linear light.
bool SceneIsEncoded()
{
    return !SceneLinear && (ScenePlainTarget || SceneHighRange);
}

// What is left of a point's linear light after the view's fog, with the fog's own.
float3 SceneApplyFog(float3 light, float3 world)
{
    float3 direction = -SceneToEye(world);
    float reach = length(direction);
    direction /= max(reach, 1e-20);
    // An orthographic camera's rays start on its plane.
    [branch] if (SceneEye.w == 0) {
        reach = mul(float4(world, 1), SceneViewMatrix).z;
    }
    float clarity = SceneFogClarity(SceneViewFog, world, direction, reach);
    light *= clarity;
    // What lies behind an additive surface has brought the fog's light already.
    [branch] if (!SceneAdditive) {
        light += SceneFogColor(SceneViewFog, direction) * (1 - clarity);
    }
    return light;
}

// Readies a finished colour for the target: converts between sRGB and linear light, and applies the
// alpha mode. If the pixel's place is known, it also applies fog and the material's soft distance.
float4 SceneOutput(float4 color)
{
    bool placed = ScenePlace.w > 0;
    bool fogged = placed && SceneViewFog.present;
    bool decoded = SceneIsEncoded() && (fogged || SceneHighRange);
    [branch] if (decoded) {
        // A target of half floats would hold anything brighter as infinity.
        color.rgb = SrgbToLinear(min(color.rgb, 100));
    }
    [branch] if (fogged) {
        color.rgb = SceneApplyFog(ScenePlainTarget ? saturate(color.rgb) : color.rgb, ScenePlace.xyz);
    }
    [branch] if ((SceneLinear || decoded) && ScenePlainTarget) {
        color.rgb = LinearToSrgb(color.rgb);
    }
    [branch] if (placed && SceneSoftDistance > 0) {
        color.a *= SceneDepthFade(ScenePlace.xyz, SceneSoftDistance);
    }
    return float4(color.rgb, SceneOpaque ? 1 : color.a);
}

// As SceneOutput(), for a point in the world.
float4 SceneFinish(float4 color, float3 world)
{
    SceneSetPlace(world);
    return SceneOutput(color);
}

// Lights a surface, with shadows, and readies it for the target.
float4 SceneShade(SceneSurface surface)
{
    float3 color = surface.base.rgb;
    [branch] if (!SceneUnlit) {
        float shadow = SceneShadow(surface.world, surface.smoothNormal);
        float3 toEye = SceneToEye(surface.world);
        SceneLighting light = SceneGatherLighting(SceneMaterialReflectance, surface.world,
                                                  surface.normal, toEye, shadow,
                                                  surface.smoothNormal);
        color = color * light.diffuse + light.specular;
    }
    return SceneFinish(float4(color + surface.emissive, surface.base.a), surface.world);
}

#endif
