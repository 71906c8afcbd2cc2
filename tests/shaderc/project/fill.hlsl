#include "count.hlsli"

cbuffer Colors {
    float4 colors[COUNT + EXTRA];
};

float4 PS() : SV_Target
{
    return colors[0];
}
