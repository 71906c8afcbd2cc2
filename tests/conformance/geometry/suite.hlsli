struct Vertex {
    float4 position : SV_Position;
    float4 value : VALUE;
};

cbuffer Settings : register(b0) {
    float4 setting;
};

// From pixels of the square screen to clip space.
float4 place(float2 pixel)
{
    return float4(pixel.x / 32 - 1, 1 - pixel.y / 32, 0.5, 1);
}

Vertex vertex_at(float2 pixel, float4 value)
{
    Vertex vertex;
    vertex.position = place(pixel);
    vertex.value = value;
    return vertex;
}
