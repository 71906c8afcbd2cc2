// Clears the depth within the scissor, which a pass cannot.
#include "../cover.hlsli"

float4 VS(uint id : SV_VertexID) : SV_Position
{
    return CoverCorner(id);
}
