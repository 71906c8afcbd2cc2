// What plain.hlsl's vertex shader hands on.
struct Vertex
{
    float4 position : SV_Position;
    float4 color : COLOR;
};
