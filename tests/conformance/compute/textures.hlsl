RWTexture1D<uint> row : register(u0);
RWTexture1DArray<uint> rows : register(u1);
RWTexture2DArray<uint> layers : register(u2);
RWTexture3D<uint> volume : register(u3);

// The threads reach one texel before each texture, and more after it.
[numthreads(4, 4, 4)]
void MarkEachKind(uint3 id : SV_DispatchThreadID)
{
    uint3 place = id - 1;
    uint mark = place.x + 10 * place.y + 100 * place.z;
    if (all(place.yz == 0)) {
        row[place.x] += mark;
    }
    if (place.z == 0) {
        rows[place.xy] += mark;
    }
    layers[place] += mark;
    volume[place] += mark;
}

RWTexture2D<float4> colors : register(u0);

[numthreads(8, 8, 1)]
void Paint(uint3 id : SV_DispatchThreadID)
{
    uint width, height;
    colors.GetDimensions(width, height);
    colors[id.xy] = float4(id.xy / 8.0 - 0.25, width / 32.0, height / 32.0);
}

RWTexture2D<float> heights : register(u0);
RWStructuredBuffer<float> found : register(u1);

[numthreads(8, 1, 1)]
void ReadAcross(uint3 id : SV_DispatchThreadID)
{
    found[id.x] = heights[int2(id.x - 2, 0)];
    found[id.x + 8] = heights[int2(0, id.x - 2)];
}

[numthreads(4, 4, 1)]
void Number(uint3 id : SV_DispatchThreadID)
{
    heights[id.xy] = 1 + id.x + 4 * id.y;
}

Texture2D<float> larger : register(t0);
SamplerState wrapping : register(s0);

[numthreads(4, 1, 1)]
void SampleEdges(uint3 id : SV_DispatchThreadID)
{
    float along = (id.x + 0.5) / 4;
    found[id.x] = larger.SampleLevel(wrapping, float2(0, along), 0);
    found[id.x + 4] = larger.SampleLevel(wrapping, float2(along, 1), 0);
}

[numthreads(8, 8, 1)]
void AddFour(uint3 id : SV_DispatchThreadID)
{
    uint2 corner = id.xy * 2;
    heights[id.xy] = larger[corner] + larger[corner + uint2(1, 0)] + larger[corner + uint2(0, 1)] +
                     larger[corner + 1];
}
