// The built-in material in the common case: lit and perhaps textured, with nothing else. Its colour
// is flat.
#include "southpaw/hlsl/scene.hlsli"

// The list is enough here: sp_upload_lights() turns to the full shaders when it is not.
#undef SceneComputeLighting

struct PlainPixel {
    float4 position : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
    nointerpolation float4 color : COLOR;
};

PlainPixel PlainVS(SceneVertex vertex)
{
    vertex.color = 1;
    ScenePixel pixel = SceneTransform(vertex);
    PlainPixel plain = {pixel.position, pixel.world, pixel.normal, pixel.uv, pixel.color};
    return plain;
}

float4 PlainPS(PlainPixel pixel) : SV_Target
{
    float4 texel = 1;
    [branch] if (SceneHasTexture) {
        texel = SceneTexture.Sample(SceneSampler, pixel.uv);
    }
    SceneLighting light = SceneComputeLighting(SceneMaterialReflectance, pixel.world,
                                               normalize(pixel.normal), SceneToEye(pixel.world), 1);
    float4 base = pixel.color * texel;
    return float4(base.rgb * light.diffuse + light.specular, SceneOpaque ? 1 : base.a);
}
