// A user's shaders for posed meshes, and for those with tangents and more texture coordinates.
#include "southpaw/hlsl/pose.hlsli"

SceneRichPixel VS(SceneRichVertex vertex, ScenePose pose)
{
    return SceneTransformRich(SceneApplyPose(vertex, pose));
}

float4 ShowNormal(ScenePixel pixel) : SV_Target
{
    return float4(normalize(pixel.normal) * 0.5 + 0.5, 1);
}

float4 ShowTangent(SceneRichPixel pixel) : SV_Target
{
    return pixel.tangent * 0.5 + 0.5;
}

float4 ShowSets(SceneRichPixel pixel) : SV_Target
{
    return float4(pixel.uv1.x, pixel.uv2.x, pixel.uv3.x, 1);
}
