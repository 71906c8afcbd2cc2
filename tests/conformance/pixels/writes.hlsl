#include "vertex.hlsli"

struct Node
{
    uint value;
    uint next;
};

RWTexture2D<uint> counts : register(u1);
RWStructuredBuffer<Node> nodes : register(u2);
RWByteAddressBuffer total : register(u3);

float4 Count(Vertex input) : SV_Target
{
    InterlockedAdd(counts[uint2(input.position.xy)], 1);
    return input.color;
}

[earlydepthstencil]
float4 CountVisible(Vertex input) : SV_Target
{
    InterlockedAdd(counts[uint2(input.position.xy)], 1);
    return input.color;
}

float4 CountAroundDiscard(Vertex input) : SV_Target
{
    InterlockedAdd(counts[uint2(input.position.xy)], 1);
    clip(8 - input.position.x);
    InterlockedAdd(counts[uint2(input.position.xy)], 10);
    return input.color;
}

// The derivative makes the rest of each quad run.
float4 CountAll(Vertex input) : SV_Target
{
    total.InterlockedAdd(0, 1);
    return input.color + ddx(input.color);
}

float4 CountAllSamples(Vertex input, uint index : SV_SampleIndex) : SV_Target
{
    total.InterlockedAdd(4 * index, 1);
    return input.color;
}

float4 ShowCount(Vertex input) : SV_Target
{
    return counts[uint2(input.position.x + 64, input.position.y) % uint2(128, 128)];
}

// Puts red at the head of the pixel's list. Nodes count from 1.
float4 Link(Vertex input) : SV_Target
{
    uint index = nodes.IncrementCounter();
    Node node;
    node.value = uint(input.color.r + 0.5);
    InterlockedExchange(counts[uint2(input.position.xy)], index + 1, node.next);
    nodes[index] = node;
    total.InterlockedAdd(0, nodes.IncrementCounter() * node.value);
    return 0.125;
}

// Every pixel writes to one of 64 texels and one of 64 words, and waits for no answer.
float4 Scribble(Vertex input) : SV_Target
{
    uint2 at = uint2(input.position.xy);
    counts[at % 8] = at.y * 256 + at.x;
    total.Store(4 * ((at.x + at.y) % 64), at.y * 256 + at.x);
    return input.color;
}
