// The few shaders that the device's conformance tests share.

struct Vertex {
    float4 position : POSITION;
    float4 color : COLOR;
    float4 coords : TEXCOORD0;
};

struct Varyings {
    float4 position : SV_Position;
    float4 color : COLOR0;
    float4 coords : TEXCOORD0;
    float4 second : COLOR1;
    float4 third : COLOR2;
};

cbuffer Transform : register(b0) { float4x4 transform; };
cbuffer Tint : register(b1) { float4 tint; };
cbuffer Extra2 : register(b2) { float4 extra2; };
cbuffer Extra3 : register(b3) { float4 extra3; };
cbuffer Extra7 : register(b7) { float4 extra7; };
cbuffer Largest : register(b13) { float4 largest[4096]; };

Texture2D picture : register(t0);
Texture2DArray stack : register(t1);
TextureCube cube : register(t2);
Texture2D last_picture : register(t15);
SamplerState filter : register(s0);
SamplerComparisonState comparison : register(s1);
SamplerState last_filter : register(s15);

Varyings pass_on(float4 position, float4 color, float4 coords)
{
    Varyings result;
    result.position = position;
    result.color = color;
    result.coords = coords;
    result.second = color;
    result.third = color;
    return result;
}

Varyings VS(Vertex vertex)
{
    return pass_on(vertex.position, vertex.color, vertex.coords);
}

// The coordinates that it passes on end with its vertex and instance numbers.
Varyings VSInstanced(Vertex vertex, float4 shift : SHIFT, float4 shade : SHADE,
                     uint vertex_id : SV_VertexID, uint instance_id : SV_InstanceID)
{
    return pass_on(mul(vertex.position + shift, transform), vertex.color * shade,
                   float4(vertex.coords.xy, vertex_id, instance_id));
}

Varyings VSFormats(float4 position : POSITION, float4 real : REAL, uint4 natural : NATURAL,
                   int4 whole : WHOLE)
{
    Varyings result = pass_on(position, real, 0);
    result.second = natural;
    result.third = whole;
    return result;
}

Varyings VSRegisters(Vertex vertex)
{
    float4 sum = tint + extra2 + extra3 + extra7 + largest[(int)vertex.coords.z] +
                 last_picture.SampleLevel(last_filter, vertex.coords.xy, 0);
    return pass_on(vertex.position, sum, vertex.coords);
}

float4 PSColor(float4 color : COLOR0) : SV_Target
{
    return color;
}

float4 PSTinted(float4 color : COLOR0) : SV_Target
{
    return color * tint;
}

float4 PSTextured(float2 coords : TEXCOORD0, float4 color : COLOR0) : SV_Target
{
    return picture.Sample(filter, coords) * color;
}

float4 PSCutout(float4 color : COLOR0, float coords : TEXCOORD0) : SV_Target
{
    clip(coords);
    return color;
}

float4 PSDepth(float4 color : COLOR0, float coords : TEXCOORD0, out float depth : SV_Depth)
    : SV_Target
{
    depth = coords;
    return color;
}

// Registers with no texture add nothing.
float4 PSLevel(float4 coords : TEXCOORD0) : SV_Target
{
    return picture.SampleLevel(filter, coords.xy, coords.w) +
           stack.SampleLevel(filter, coords.xyz, coords.w) +
           cube.SampleLevel(filter, coords.xyz, coords.w);
}

float4 PSLayered(float3 coords : TEXCOORD0) : SV_Target
{
    return stack.Sample(filter, coords) + cube.Sample(filter, coords);
}

float4 PSCompare(float4 coords : TEXCOORD0) : SV_Target
{
    return float4(picture.SampleCmpLevelZero(comparison, coords.xy, coords.w),
                  stack.SampleCmpLevelZero(comparison, coords.xyz, coords.w),
                  cube.SampleCmpLevelZero(comparison, coords.xyz, coords.w), 1);
}

struct Targets {
    float4 first : SV_Target0;
    float4 second : SV_Target1;
    float4 third : SV_Target2;
    float4 fourth : SV_Target3;
};

Targets PSTargets(nointerpolation float4 third : COLOR2, float4 coords : TEXCOORD0,
                  noperspective float4 second : COLOR1, float4 color : COLOR0)
{
    Targets result = {color, second, third, coords};
    return result;
}

float4 PSSystem(float4 position : SV_Position, bool front : SV_IsFrontFace,
                centroid float4 color : COLOR0, out float2 facing : SV_Target1) : SV_Target0
{
    facing = float2(front ? 1 : 0, color.r);
    return position;
}

float4 PSShifted(float4 coords : TEXCOORD0) : SV_Target
{
    return picture.SampleLevel(filter, coords.xy, coords.w, int2(2, -3));
}

float4 PSSprite(float2 coords : TEXCOORD0, nointerpolation float4 color : COLOR0) : SV_Target
{
    return picture.Sample(filter, coords) * color;
}
