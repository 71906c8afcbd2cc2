#include "suite.hlsli"

struct Bounded {
    float4 position : SV_Position;
    float4 value : VALUE;
    float clip_distance : SV_ClipDistance;
    float cull_distance : SV_CullDistance;
};

Bounded bound(float4 value)
{
    Bounded vertex = {place(value.xy), value, value.z, value.w};
    return vertex;
}

// The last two of a vertex's numbers are a clip and a cull distance.
Bounded Given(float4 value : VALUE)
{
    return bound(value);
}

[maxvertexcount(3)]
void GivenLater(triangle Vertex corners[3], inout TriangleStream<Bounded> strip)
{
    for (int i = 0; i < 3; i++) {
        strip.Append(bound(corners[i].value));
    }
}

struct Octagon {
    float4 position : SV_Position;
    float4 value : VALUE;
    float4 sides : SV_ClipDistance0;
    float4 corners : SV_ClipDistance1;
};

// The third number is w. All else is multiplied by it, so on the screen the distances keep their
// signs, and the value over its own z is the place in pixels.
Octagon Eight(float4 value : VALUE)
{
    float2 offset = value.xy - 32;
    Octagon vertex;
    vertex.position = place(value.xy) * value.z;
    vertex.value = float4(value.xy, 1, 0) * value.z;
    vertex.sides = (float4(20, 22, 24, 26) - float4(offset, -offset)) * value.z;
    float2 diagonal = offset.x + float2(offset.y, -offset.y);
    vertex.corners = (float4(30.5, 32.5, 34.5, 36.5) - float4(diagonal, -diagonal)) * value.z;
    return vertex;
}

float4 ShowPlace(Octagon pixel) : SV_Target
{
    return float4(2 * pixel.value.xy / pixel.value.z, 2 * pixel.sides.x / pixel.value.z, 1) / 255;
}
