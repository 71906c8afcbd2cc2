// The built-in vertex shader of skinned and morphed meshes, for any pixel shader.
#include "southpaw/hlsl/pose.hlsli"

SceneRichPixel PosedVS(SceneRichVertex vertex, ScenePose pose)
{
    return SceneTransformRich(SceneApplyPose(vertex, pose));
}
