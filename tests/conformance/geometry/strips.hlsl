#include "suite.hlsli"

struct Value {
    float4 value : VALUE;
};

// A point for each vertex: its ID and instance, its primitive, and its place in that.
#define ECHO(name, primitive, size)                                                                \
    [maxvertexcount(size)]                                                                         \
    void name(primitive Vertex vertices[size], uint id : SV_PrimitiveID,                           \
              inout PointStream<Value> points)                                                     \
    {                                                                                              \
        [loop] for (int i = 0; i < size; i++) {                                                    \
            Value echo = {float4(vertices[i].value.xy, id, i)};                                    \
            points.Append(echo);                                                                   \
        }                                                                                          \
    }

ECHO(EchoPoint, point, 1)
ECHO(EchoLine, line, 2)
ECHO(EchoTriangle, triangle, 3)
ECHO(EchoAdjacentLine, lineadj, 4)
ECHO(EchoAdjacentTriangle, triangleadj, 6)

// Emits z vertices, and cuts after each whose bit is set in w.
#define STRIPS(name, Stream)                                                                       \
    [maxvertexcount(12)]                                                                           \
    void name(point Vertex seed[1], uint id : SV_PrimitiveID, inout Stream<Value> strips)          \
    {                                                                                              \
        for (uint i = 0; i < (uint)seed[0].value.z; i++) {                                         \
            Value vertex = {float4(i, id, 0, 0)};                                                  \
            strips.Append(vertex);                                                                 \
            if (((uint)seed[0].value.w >> i) & 1) {                                                \
                strips.RestartStrip();                                                             \
            }                                                                                      \
        }                                                                                          \
    }

STRIPS(LineStrips, LineStream)
STRIPS(TriangleStrips, TriangleStream)

// From none to 16 points.
[maxvertexcount(16)]
[instance(5)]
void Multiply(point Vertex seed[1], uint id : SV_PrimitiveID, uint copy : SV_GSInstanceID,
              inout PointStream<Vertex> points)
{
    for (uint i = 0; i < (id + copy) % 17; i++) {
        points.Append(vertex_at(float2(i, copy) + 0.5, float4(seed[0].value.x, copy, i, setting.x)));
    }
}

struct Other {
    float4 other : OTHER;
};

[maxvertexcount(3)]
void Sort(point Vertex seed[1], inout PointStream<Vertex> evens, inout PointStream<Other> odds)
{
    Other other = {seed[0].value + 100};
    if ((uint)seed[0].value.x % 2) {
        odds.Append(other);
        other.other.y++;
        odds.Append(other);
    } else {
        evens.Append(seed[0]);
    }
}

Texture2D<float4> widths : register(t0);

// A rectangle that is `setting.x` high, and as wide as a texel says. 
[maxvertexcount(4)]
void Expand(point Vertex seed[1], inout TriangleStream<Vertex> strip)
{
    float4 value = seed[0].value;
    float2 size = float2(widths.Load(int3(value.z, 0, 0)).x, setting.x);
    for (uint i = 0; i < 4; i++) {
        float2 corner = value.xy + size * float2(i % 2, i / 2);
        strip.Append(vertex_at(corner, float4(corner * 2, value.z, 1)));
    }
}

struct Numbered {
    float4 position : SV_Position;
    uint id : SV_PrimitiveID;
};

[maxvertexcount(3)]
void Renumber(triangle Vertex corners[3], uint id : SV_PrimitiveID,
              inout TriangleStream<Numbered> strip)
{
    for (uint i = 0; i < 3; i++) {
        Numbered corner = {corners[i].position, 300 + 10 * id};
        strip.Append(corner);
    }
}

struct Layered {
    float4 position : SV_Position;
    uint layer : SV_RenderTargetArrayIndex;
};

// A square of 4 pixels, in the layer z.
[maxvertexcount(4)]
void ToLayer(point Vertex seed[1], inout TriangleStream<Layered> strip)
{
    for (uint i = 0; i < 4; i++) {
        Layered corner = {place(seed[0].value.xy + 4 * float2(i % 2, i / 2)), (uint)seed[0].value.z};
        strip.Append(corner);
    }
}
