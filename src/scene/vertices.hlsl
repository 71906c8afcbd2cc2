// The built-in vertex shader that passes on tangents and every set of texture coordinates.
#include "southpaw/hlsl/scene.hlsli"

SceneRichPixel RichVS(SceneRichVertex vertex)
{
    return SceneTransformRich(vertex);
}
