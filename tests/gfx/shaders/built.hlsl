// Built into the test, which also compiles it at run time. The comments give Direct3D's offsets.
struct Light {
    float3 color;   // 0
    int kind;       // 12
    float2 cone[2]; // 16 and 32, to 40
};

cbuffer Frame : register(b2)
{
    float gain;                  // 0
    float3 tint;                 // 4
    uint2 counts;                // 16
    column_major float2x3 skew;  // 32, 48 and 64, to 72
    row_major float2x3 stretch;  // 80 and 96, to 108
    bool enabled;                // 108
    Light lights[3];             // 112, 160 and 208, to 248
    float grid[2][3];            // 256 and 304, to 340
};

cbuffer Spare : register(b3)
{
    float4 spare;
};

Texture2D layers[3] : register(t4);
TextureCube sky : register(t1);
SamplerState filtering : register(s2);
SamplerComparisonState comparing : register(s0);

float4 Cover(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float4 Flat() : SV_Target
{
    return float4(0.25, 0.5, 0.75, 1);
}

float4 Lit() : SV_Target
{
    return float4(lights[2].color * gain, grid[1][2]) + layers[1].Sample(filtering, 0.5) +
           sky.Sample(filtering, 1);
}
