// Ray queries, which trace a ray inside a shader of any stage.

// An enumeration of the COMMITTED or the CANDIDATE constants, or a set of RAYQUERY_FLAG constants.
#pragma each NAME: COMMITTED_STATUS CANDIDATE_TYPE RAYQUERY_FLAG
typealias NAME = uint;

// What the closest hit of a ray query is.
#pragma each NAME, VALUE: (COMMITTED_NOTHING, 0) (COMMITTED_TRIANGLE_HIT, 1) (COMMITTED_PROCEDURAL_PRIMITIVE_HIT, 2)
static const uint NAME = VALUE;

// What a ray query has stopped at.
#pragma each NAME, VALUE: (CANDIDATE_NON_OPAQUE_TRIANGLE, 0) (CANDIDATE_PROCEDURAL_PRIMITIVE, 1)
static const uint NAME = VALUE;

// An option of a ray query.
#pragma each NAME, VALUE: (RAYQUERY_FLAG_NONE, 0) (RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS, 1)
static const uint NAME = VALUE;

// The traversal of one ray. On a GPU, a copy refers to the same traversal.
[__resource("RayQuery")] struct RayQuery<let FLAGS : uint = 0> {
    RayDesc __ray;

    [__operation("uninitialized")] __init() { __ray = {}; }

    [mutating] void TraceRayInline(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, RayDesc ray) {
        __start(scene, flags | FLAGS, instanceMask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
    }

    [__operation("query_start")] [mutating]
    void __start(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, float3 origin, float tMin, float3 direction, float tMax) { __rejectRayTracing<bool>(); }
    [__operation("query_proceed")] [mutating] bool Proceed() { return __rejectRayTracing<bool>(); }
    [__operation("query_abort")] [mutating] void Abort() { __rejectRayTracing<bool>(); }
    [__operation("query_commit_triangle")] [mutating] void CommitNonOpaqueTriangleHit() { __rejectRayTracing<bool>(); }
    [__operation("query_commit_procedural")] [mutating] void CommitProceduralPrimitiveHit(float t) { __rejectRayTracing<bool>(); }

    [__operation("ray_flags")] uint RayFlags() { return __rejectRayTracing<uint>(); }
    [__operation("world_ray_origin")] float3 WorldRayOrigin() { return __rejectRayTracing<float3>(); }
    [__operation("world_ray_direction")] float3 WorldRayDirection() { return __rejectRayTracing<float3>(); }
    [__operation("ray_t_min")] float RayTMin() { return __rejectRayTracing<float>(); }
    [__operation("is_box_opaque")] bool __isBoxOpaque() { return __rejectRayTracing<bool>(); }
    bool CandidateProceduralPrimitiveNonOpaque() { return !__isBoxOpaque(); }

    // Each of these reads the committed hit, or else the candidate.
    [__operation("intersection_type")] uint __type(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("ray_t")] float __t(bool isCommitted) { return __rejectRayTracing<float>(); }
    [__operation("instance_index")] uint __instanceIndex(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("instance_id")] uint __instanceID(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("hit_group_offset")] uint __hitGroupOffset(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("geometry_index")] uint __geometryIndex(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("primitive_index")] uint __primitiveIndex(bool isCommitted) { return __rejectRayTracing<uint>(); }
    [__operation("hit_barycentrics")] float2 __barycentrics(bool isCommitted) { return __rejectRayTracing<float2>(); }
    [__operation("is_front_face")] bool __isFrontFace(bool isCommitted) { return __rejectRayTracing<bool>(); }
    [__operation("object_ray_origin")] float3 __origin(bool isCommitted) { return __rejectRayTracing<float3>(); }
    [__operation("object_ray_direction")] float3 __direction(bool isCommitted) { return __rejectRayTracing<float3>(); }
    [__operation("object_to_world")] float4x3 __objectToWorld(bool isCommitted) { return __rejectRayTracing<float4x3>(); }
    [__operation("world_to_object")] float4x3 __worldToObject(bool isCommitted) { return __rejectRayTracing<float4x3>(); }
    [__operation("triangle_positions")] float3[3] __positions(bool isCommitted) { return __rejectRayTracing<float3[3]>(); }
    [__operation("cluster_id")] int __clusterID(bool isCommitted) { return __rejectRayTracing<int>(); }
    [__operation("is_sphere")] bool __isSphere(bool isCommitted) { return __rejectRayTracing<bool>(); }
    [__operation("sphere_position")] float3 __spherePosition(bool isCommitted) { return __rejectRayTracing<float3>(); }
    [__operation("sphere_radius")] float __sphereRadius(bool isCommitted) { return __rejectRayTracing<float>(); }
    [__operation("is_swept_sphere")] bool __isSweptSphere(bool isCommitted) { return __rejectRayTracing<bool>(); }
    [__operation("swept_positions")] float3[2] __sweptPositions(bool isCommitted) { return __rejectRayTracing<float3[2]>(); }
    [__operation("swept_radii")] float[2] __sweptRadii(bool isCommitted) { return __rejectRayTracing<float[2]>(); }
    [__operation("swept_parameter")] float __sweptParameter(bool isCommitted) { return __rejectRayTracing<float>(); }

    uint CandidateType() { return __type(false); }
    float CandidateTriangleRayT() { return __t(false); }
    uint CandidateInstanceIndex() { return __instanceIndex(false); }
    uint CandidateInstanceID() { return __instanceID(false); }
    uint CandidateInstanceContributionToHitGroupIndex() { return __hitGroupOffset(false); }
    uint CandidateGeometryIndex() { return __geometryIndex(false); }
    uint CandidatePrimitiveIndex() { return __primitiveIndex(false); }
    float2 CandidateTriangleBarycentrics() { return __barycentrics(false); }
    bool CandidateTriangleFrontFace() { return __isFrontFace(false); }
    float3 CandidateObjectRayOrigin() { return __origin(false); }
    float3 CandidateObjectRayDirection() { return __direction(false); }
    float4x3 CandidateObjectToWorld4x3() { return __objectToWorld(false); }
    float4x3 CandidateWorldToObject4x3() { return __worldToObject(false); }
    float3x4 CandidateObjectToWorld3x4() { return transpose(__objectToWorld(false)); }
    float3x4 CandidateWorldToObject3x4() { return transpose(__worldToObject(false)); }
    float3[3] CandidateGetIntersectionTriangleVertexPositions() { return __positions(false); }
    int CandidateClusterID() { return __clusterID(false); }
    float4 CandidateSphereObjectPositionAndRadiusNV() { return float4(__spherePosition(false), __sphereRadius(false)); }
    float2x4 CandidateLssObjectPositionsAndRadiiNV() { return __joinSweptSphere(__sweptPositions(false), __sweptRadii(false)); }
    float CandidateLssHitParameterNV() { return __sweptParameter(false); }
    bool CandidateIsNonOpaqueSphereNV() { return __isSphere(false); }
    bool CandidateIsNonOpaqueLssNV() { return __isSweptSphere(false); }

    uint CommittedStatus() { return __type(true); }
    float CommittedRayT() { return __t(true); }
    uint CommittedInstanceIndex() { return __instanceIndex(true); }
    uint CommittedInstanceID() { return __instanceID(true); }
    uint CommittedInstanceContributionToHitGroupIndex() { return __hitGroupOffset(true); }
    uint CommittedGeometryIndex() { return __geometryIndex(true); }
    uint CommittedPrimitiveIndex() { return __primitiveIndex(true); }
    float2 CommittedTriangleBarycentrics() { return __barycentrics(true); }
    bool CommittedTriangleFrontFace() { return __isFrontFace(true); }
    float3 CommittedObjectRayOrigin() { return __origin(true); }
    float3 CommittedObjectRayDirection() { return __direction(true); }
    float4x3 CommittedObjectToWorld4x3() { return __objectToWorld(true); }
    float4x3 CommittedWorldToObject4x3() { return __worldToObject(true); }
    float3x4 CommittedObjectToWorld3x4() { return transpose(__objectToWorld(true)); }
    float3x4 CommittedWorldToObject3x4() { return transpose(__worldToObject(true)); }
    float3[3] CommittedGetIntersectionTriangleVertexPositions() { return __positions(true); }
    int CommittedClusterID() { return __clusterID(true); }
    float4 CommittedSphereObjectPositionAndRadiusNV() { return float4(__spherePosition(true), __sphereRadius(true)); }
    float2x4 CommittedLssObjectPositionsAndRadiiNV() { return __joinSweptSphere(__sweptPositions(true), __sweptRadii(true)); }
    float CommittedLssHitParameterNV() { return __sweptParameter(true); }
    bool CommittedIsSphereNV() { return __isSphere(true); }
    bool CommittedIsLssNV() { return __isSweptSphere(true); }
}

// The methods that are named after Vulkan's functions.
extension<let FLAGS : uint> RayQuery<FLAGS> {
    int CandidateRayInstanceId() { return int(__instanceIndex(false)); }
    int CandidateRayInstanceCustomIndex() { return int(__instanceID(false)); }
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(false); }
    int CandidateRayGeometryIndex() { return int(__geometryIndex(false)); }
    int CandidateRayPrimitiveIndex() { return int(__primitiveIndex(false)); }
    float2 CandidateRayBarycentrics() { return __barycentrics(false); }
    bool CandidateRayFrontFace() { return __isFrontFace(false); }
    float3 CandidateRayObjectRayOrigin() { return __origin(false); }
    float3 CandidateRayObjectRayDirection() { return __direction(false); }
    float4x3 CandidateRayObjectToWorld() { return __objectToWorld(false); }
    float4x3 CandidateRayWorldToObject() { return __worldToObject(false); }
    int CommittedRayInstanceId() { return int(__instanceIndex(true)); }
    int CommittedRayInstanceCustomIndex() { return int(__instanceID(true)); }
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return __hitGroupOffset(true); }
    int CommittedRayGeometryIndex() { return int(__geometryIndex(true)); }
    int CommittedRayPrimitiveIndex() { return int(__primitiveIndex(true)); }
    float2 CommittedRayBarycentrics() { return __barycentrics(true); }
    bool CommittedRayFrontFace() { return __isFrontFace(true); }
    float3 CommittedRayObjectRayOrigin() { return __origin(true); }
    float3 CommittedRayObjectRayDirection() { return __direction(true); }
    float4x3 CommittedRayObjectToWorld() { return __objectToWorld(true); }
    float4x3 CommittedRayWorldToObject() { return __worldToObject(true); }
}
