// Rays, acceleration structures and the ray-tracing pipeline.

// A ray, with the interval of distances in which it can hit.
struct RayDesc {
    float3 Origin;
    float TMin;
    float3 Direction;
    float TMax;
}

// The hit attributes of a triangle: the weights of its second and third vertices.
struct BuiltInTriangleIntersectionAttributes {
    float2 barycentrics;
}

// A set of the RAY_FLAG constants.
typealias RAY_FLAG = uint;

// A flag that changes how a ray is traced.
#pragma each NAME, VALUE: (RAY_FLAG_NONE, 0) (RAY_FLAG_FORCE_OPAQUE, 1) (RAY_FLAG_FORCE_NON_OPAQUE, 2) (RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH, 4) (RAY_FLAG_SKIP_CLOSEST_HIT_SHADER, 8) (RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 16) (RAY_FLAG_CULL_FRONT_FACING_TRIANGLES, 32) (RAY_FLAG_CULL_OPAQUE, 64) (RAY_FLAG_CULL_NON_OPAQUE, 128) (RAY_FLAG_SKIP_TRIANGLES, 256) (RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES, 512) (RAY_FLAG_FORCE_OMM_2_STATE, 1024)
static const uint NAME = VALUE;

// The result of HitKind for a triangle.
#pragma each NAME, VALUE: (HIT_KIND_TRIANGLE_FRONT_FACE, 254) (HIT_KIND_TRIANGLE_BACK_FACE, 255)
static const uint NAME = VALUE;

// A scene that rays are traced against.
[__resource("RaytracingAccelerationStructure")] struct RaytracingAccelerationStructure : IOpaqueDescriptor {
    uint64_t __address;
    [__operation("acceleration_structure_at")] __init(uint64_t address) { __address = address; }
}

// The CPU's body of each ray-tracing operation.
T __rejectRayTracing<T>() {
    __unsupported("ray tracing is not supported on the CPU; compile this entry point for SPIR-V, GLSL or HLSL");
    return __zero<T>();
}

// Traces a ray, and runs the hit or miss shaders that it selects, which can change payload.
void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, inout P payload) {
    __traceRay(scene, flags, instanceMask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, payload);
}

[__operation("trace_ray")]
void __traceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
    float3 origin, float tMin, float3 direction, float tMax, inout P payload) { __rejectRayTracing<bool>(); }

// Traces a ray through a moving scene, at a time from 0 to 1.
void TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P payload) {
    __traceMotionRay(scene, flags, instanceMask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, payload);
}

[__operation("trace_motion_ray")]
void __traceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
    float3 origin, float tMin, float3 direction, float tMax, float time, inout P payload) { __rejectRayTracing<bool>(); }

// Runs the callable shader at an index of the shader binding table.
[__operation("call_shader")] void CallShader<P>(uint index, inout P data) { __rejectRayTracing<bool>(); }

// Reports a hit at distance t, in an intersection shader. Returns whether it was accepted.
bool ReportHit<A>(float t, uint hitKind, A attributes) { return __reportHit(t, hitKind, attributes); }

[__operation("report_hit")] bool __reportHit<A>(float t, uint hitKind, inout A attributes) { return __rejectRayTracing<bool>(); }

// Ends an any-hit shader, and rejects its hit.
[__operation("ignore_hit")] void IgnoreHit() { __rejectRayTracing<bool>(); }

// Ends an any-hit shader, and makes its hit the closest.
[__operation("accept_hit")] void AcceptHitAndEndSearch() { __rejectRayTracing<bool>(); }

// Returns the index of this thread in the dispatch of rays, or the size of that dispatch.
#pragma each NAME, OPERATION: (DispatchRaysIndex, launch_index) (DispatchRaysDimensions, launch_size)
[__operation("OPERATION")] uint3 NAME() { return __rejectRayTracing<uint3>(); }

// Returns a property of the ray that invoked this shader.
#pragma each NAME, RESULT, OPERATION: (WorldRayOrigin, float3, world_ray_origin) (WorldRayDirection, float3, world_ray_direction) (ObjectRayOrigin, float3, object_ray_origin) (ObjectRayDirection, float3, object_ray_direction) (RayTMin, float, ray_t_min) (RayTCurrent, float, ray_t) (RayFlags, uint, ray_flags) (RayCurrentTime, float, ray_time)
[__operation("OPERATION")] RESULT NAME() { return __rejectRayTracing<RESULT>(); }

// Returns a property of the hit that invoked this shader.
#pragma each NAME, RESULT, OPERATION: (InstanceIndex, uint, instance_index) (InstanceID, uint, instance_id) (GeometryIndex, uint, geometry_index) (PrimitiveIndex, uint, primitive_index) (HitKind, uint, hit_kind) (GetClusterID, int, cluster_id) (IsSphereHit, bool, is_sphere) (IsLssHit, bool, is_swept_sphere) (ObjectToWorld4x3, float4x3, object_to_world) (WorldToObject4x3, float4x3, world_to_object)
[__operation("OPERATION")] RESULT NAME() { return __rejectRayTracing<RESULT>(); }

// Returns a transform of the instance that was hit, for multiplying column vectors.
#pragma each NAME, TRANSPOSED: (ObjectToWorld3x4, ObjectToWorld4x3) (ObjectToWorld, ObjectToWorld4x3) (WorldToObject3x4, WorldToObject4x3) (WorldToObject, WorldToObject4x3)
float3x4 NAME() { return transpose(TRANSPOSED()); }

#pragma each NAME, RESULT, OPERATION: (__hitSpherePosition, float3, sphere_position) (__hitSphereRadius, float, sphere_radius)
[__operation("OPERATION")] RESULT NAME() { return __rejectRayTracing<RESULT>(); }

#pragma each NAME, ELEMENT, LENGTH, OPERATION: (__hitTrianglePositions, float3, 3, triangle_positions) (__hitSweptPositions, float3, 2, swept_positions) (__hitSweptRadii, float, 2, swept_radii)
[__operation("OPERATION")] Array<ELEMENT, LENGTH> NAME() { return __rejectRayTracing<Array<ELEMENT, LENGTH> >(); }

// Returns the position of a vertex of the triangle that was hit, in object space.
float3 HitTriangleVertexPosition(uint index) { return __hitTrianglePositions()[index]; }

// Returns the center and the radius of the sphere that was hit.
float4 GetSpherePositionAndRadius() { return float4(__hitSpherePosition(), __hitSphereRadius()); }

// Returns the center and the radius of each end of the linear swept sphere that was hit.
float2x4 GetLssPositionsAndRadii() { return __joinSweptSphere(__hitSweptPositions(), __hitSweptRadii()); }

float2x4 __joinSweptSphere(float3 positions[2], float radii[2]) {
    return float2x4(float4(positions[0], radii[0]), float4(positions[1], radii[1]));
}
