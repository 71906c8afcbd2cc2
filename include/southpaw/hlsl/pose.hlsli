// For the vertex shader of a material whose meshes are skinned or morphed. This does what the
// built-in one does, and serves meshes that have no pose too:
//
//     #include "southpaw/hlsl/pose.hlsli"
//
//     SceneRichPixel VS(SceneRichVertex vertex, ScenePose pose)
//     {
//         return SceneTransformRich(SceneApplyPose(vertex, pose));
//     }
//
// The pixel shader may take a ScenePixel or a SceneRichPixel. The scene keeps t20 to t23.
//
// Internal, and may change: all but ScenePose, SceneApplyPose.
#ifndef SOUTHPAW_POSE_HLSLI
#define SOUTHPAW_POSE_HLSLI

#include "scene.hlsli"

struct ScenePose {
    uint record : POSE; // Where the object's record is in ScenePoses. All ones if it has none.
    uint vertex : SV_VertexID;
};

// A record is four words: where its joints' matrices are, its mesh's sets of influences (0 with no
// skin), how many targets have weight, and nothing. Then, for each of those targets, where it is in
// SceneTargets, and its weight. A matrix is four rows of 16 bytes.
ByteAddressBuffer ScenePoses : register(t20);

// For each vertex and set, four joints of 16 bits and four weights.
ByteAddressBuffer SceneInfluences : register(t21);

// For each target and vertex, what is added to the position, the normal and the tangent.
ByteAddressBuffer SceneTargets : register(t22);

float4x3 SceneJointMatrix(uint at)
{
    return float4x3(asfloat(ScenePoses.Load3(at)), asfloat(ScenePoses.Load3(at + 16)),
                    asfloat(ScenePoses.Load3(at + 32)), asfloat(ScenePoses.Load3(at + 48)));
}

// The weighted sum of the matrices of a vertex's joints. Those with no weight come last.
float4x3 SceneSkinMatrix(uint matrices, uint sets, uint vertex)
{
    float4x3 sum = 0;
    [loop] for (uint i = 0; i < sets * 4; i++) {
        uint at = (vertex * sets + i / 4) * 24;
        float weight = asfloat(SceneInfluences.Load(at + 8 + (i & 3) * 4));
        if (weight == 0) {
            break;
        }
        uint joint = (SceneInfluences.Load(at + (i & 2) * 2) >> ((i & 1) * 16)) & 0xffff;
        sum += SceneJointMatrix(matrices + joint * 64) * weight;
    }
    return sum;
}

// Morphs a vertex, and makes its world matrix that of its joints. It is still in the mesh's space.
SceneRichVertex SceneApplyPose(SceneRichVertex vertex, ScenePose pose)
{
    [branch] if (pose.record != 0xffffffff) {
        uint3 record = ScenePoses.Load3(pose.record);
        bool hasTangent = SceneHasTangent(vertex);
        [loop] for (uint i = 0; i < record.z; i++) {
            uint2 target = ScenePoses.Load2(pose.record + 16 + i * 8);
            uint at = target.x + pose.vertex * 36;
            float weight = asfloat(target.y);
            vertex.position += asfloat(SceneTargets.Load3(at)) * weight;
            vertex.normal += asfloat(SceneTargets.Load3(at + 12)) * weight;
            vertex.tangent.xyz += asfloat(SceneTargets.Load3(at + 24)) * weight;
        }
        vertex.tangent.xyz = hasTangent ? vertex.tangent.xyz : vertex.normal;
        [branch] if (record.y != 0) {
            float3x4 columns = transpose(SceneSkinMatrix(record.x, record.y, pose.vertex));
            vertex.worldX = columns[0];
            vertex.worldY = columns[1];
            vertex.worldZ = columns[2];
        }
    }
    return vertex;
}

#endif
