#include "southpaw/hlsl/srgb.hlsli"

cbuffer Ring
{
    float4x4 World;
    float4x4 ViewProjection;
    float3 Eye;
    float3 Tint;
};

// One surface that covers a pixel. Links count from 1, and 0 ends a list.
struct Layer {
    uint2 color; // Premultiplied, as four halves.
    float depth;
    uint next;
};

RWTexture2D<uint> NewHeads;
RWStructuredBuffer<Layer> NewLayers;
Texture2D<uint> Heads;
StructuredBuffer<Layer> Layers;

static const uint MostLayers = 16;

// --- Each surface joins its pixel's list, in whatever order it comes ---

struct Surface {
    float4 position : SV_Position;
    float3 world : WORLD;
    float3 normal : NORMAL;
};

Surface Place(float3 position : POSITION, float3 normal : NORMAL)
{
    Surface surface;
    surface.world = mul(float4(position, 1), World).xyz;
    surface.position = mul(float4(surface.world, 1), ViewProjection);
    surface.normal = mul(normal, (float3x3)World);
    return surface;
}

void Gather(Surface surface, bool front : SV_IsFrontFace)
{
    float3 normal = normalize(front ? surface.normal : -surface.normal);
    float3 look = normalize(surface.world - Eye);
    float3 mirrored = reflect(look, normal);
    float rim = pow(saturate(1 + dot(look, normal)), 2);
    float lamps = smoothstep(0.9, 0.97, dot(mirrored, normalize(float3(-2, 3, -1.5)))) +
                  smoothstep(0.93, 0.99, dot(mirrored, normalize(float3(3, 0.5, -1)))) * 0.4;
    float alpha = lerp(0.3, 0.85, rim);
    float4 color = float4(Tint * (0.65 + 0.35 * normal.y) * alpha + lamps * (front ? 0.8 : 0.15), alpha);

    uint index = NewLayers.IncrementCounter();
    Layer layer = {f32tof16(color.rb) | f32tof16(color.ga) << 16, surface.position.z, 0};
    InterlockedExchange(NewHeads[surface.position.xy], index + 1, layer.next);
    NewLayers[index] = layer;
}

// --- Each pixel sorts its list, and blends it from far to near ---

float4 Cover(uint vertex : SV_VertexID, out float2 clip : CLIP) : SV_Position
{
    clip = float2(vertex / 2, vertex % 2) * 4 - 1;
    return float4(clip, 0, 1);
}

float4 Blend(float4 position : SV_Position, float2 clip : CLIP) : SV_Target
{
    Layer sorted[MostLayers];
    uint count = 0;
    for (uint link = Heads[position.xy]; link != 0 && count < MostLayers; count++) {
        Layer layer = Layers[link - 1];
        uint place = count;
        for (; place > 0 && sorted[max(place, 1) - 1].depth < layer.depth; place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = layer;
        link = layer.next;
    }
    float3 color = lerp(float3(0.07, 0.08, 0.11), 0.008, saturate(0.7 * length(clip)));
    for (uint i = 0; i < count; i++) {
        float4 over = f16tof32(sorted[i].color.xxyy >> uint4(0, 16, 0, 16));
        color = over.rgb + color * (1 - over.a);
    }
    return float4(LinearToSrgb(saturate(color)), 1);
}
