// Streams out the tessellator's points. Macros give DOMAIN, EDGES, PARTITIONING, OUTPUT, CORNERS
// and MOST. A patch is two control points: the factors of its edges, and then those of its inside.
#include "suite.hlsli"

struct Factors {
    float edges[EDGES] : SV_TessFactor;
#if EDGES > 2
    float insides[EDGES - 2] : SV_InsideTessFactor;
#endif
};

Factors GiveFactors(InputPatch<Vertex, 2> patch)
{
    Factors factors;
    [unroll] for (int edge = 0; edge < EDGES; edge++) {
        factors.edges[edge] = patch[0].value[edge];
    }
#if EDGES > 2
    [unroll] for (int inside = 0; inside < EDGES - 2; inside++) {
        factors.insides[inside] = patch[1].value[inside];
    }
#endif
    return factors;
}

[domain(DOMAIN)]
[partitioning(PARTITIONING)]
[outputtopology(OUTPUT)]
[outputcontrolpoints(2)]
[patchconstantfunc("GiveFactors")]
[maxtessfactor(MOST)]
Vertex Hull(InputPatch<Vertex, 2> patch, uint id : SV_OutputControlPointID)
{
    return patch[id];
}

[domain(DOMAIN)]
#if EDGES == 3
Vertex Domain(Factors factors, float3 location : SV_DomainLocation, uint id : SV_PrimitiveID,
              const OutputPatch<Vertex, 2> patch)
{
    return vertex_at(0, float4(location, id));
}
#else
Vertex Domain(Factors factors, float2 location : SV_DomainLocation, uint id : SV_PrimitiveID,
              const OutputPatch<Vertex, 2> patch)
{
    return vertex_at(0, float4(location, 0, id));
}
#endif

#if CORNERS == 1
#define RELAYED point Vertex corners[1], inout PointStream<Vertex> stream
#elif CORNERS == 2
#define RELAYED line Vertex corners[2], inout LineStream<Vertex> stream
#else
#define RELAYED triangle Vertex corners[3], inout TriangleStream<Vertex> stream
#endif

[maxvertexcount(CORNERS)]
void Relay(RELAYED)
{
    [unroll] for (int i = 0; i < CORNERS; i++) {
        stream.Append(corners[i]);
    }
}
