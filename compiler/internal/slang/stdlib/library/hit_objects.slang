// Hit objects, which separate a ray's traversal from its shading, and the reordering of threads.

// The result of tracing a ray, for which no closest-hit or miss shader has run yet.
[__resource("HitObject")] struct HitObject {
    RayDesc __ray;

    [__operation("uninitialized")] __init() { __ray = {}; }

    static HitObject TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, inout P payload) {
        HitObject hit;
        __trace(hit, scene, flags, instanceMask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, payload);
        return hit;
    }

    static HitObject MakeHit<A>(RaytracingAccelerationStructure scene, uint instanceIndex, uint geometryIndex, uint primitiveIndex, uint hitKind,
        uint hitGroupOffset, uint hitGroupStride, RayDesc ray, A attributes) {
        HitObject hit;
        __recordHit(hit, scene, int(instanceIndex), int(primitiveIndex), int(geometryIndex), hitKind, hitGroupOffset, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, attributes);
        return hit;
    }

    static HitObject MakeHit<A>(uint hitGroupIndex, RaytracingAccelerationStructure scene, uint instanceIndex, uint geometryIndex, uint primitiveIndex, uint hitKind,
        RayDesc ray, A attributes) {
        HitObject hit;
        __recordIndexedHit(hit, scene, int(instanceIndex), int(primitiveIndex), int(geometryIndex), hitKind, hitGroupIndex,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, attributes);
        return hit;
    }

    static HitObject MakeMiss(uint flags, uint missIndex, RayDesc ray) {
        HitObject hit;
        __recordMiss(hit, flags, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        return hit;
    }

    static HitObject MakeMiss(uint missIndex, RayDesc ray) { return MakeMiss(0u, missIndex, ray); }

    static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex, RayDesc ray, float time, inout P payload) {
        HitObject hit;
        __traceMotion(hit, scene, flags, instanceMask, hitGroupOffset, hitGroupStride, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, payload);
        return hit;
    }

    static HitObject MakeMotionHit<A>(RaytracingAccelerationStructure scene, uint instanceIndex, uint geometryIndex, uint primitiveIndex, uint hitKind,
        uint hitGroupOffset, uint hitGroupStride, RayDesc ray, float time, A attributes) {
        HitObject hit;
        __recordMotionHit(hit, scene, int(instanceIndex), int(primitiveIndex), int(geometryIndex), hitKind, hitGroupOffset, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return hit;
    }

    static HitObject MakeMotionHit<A>(uint hitGroupIndex, RaytracingAccelerationStructure scene, uint instanceIndex, uint geometryIndex, uint primitiveIndex, uint hitKind,
        RayDesc ray, float time, A attributes) {
        HitObject hit;
        __recordIndexedMotionHit(hit, scene, int(instanceIndex), int(primitiveIndex), int(geometryIndex), hitKind, hitGroupIndex,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return hit;
    }

    static HitObject MakeMotionMiss(uint missIndex, RayDesc ray, float time) {
        HitObject hit;
        __recordMotionMiss(hit, 0u, missIndex, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time);
        return hit;
    }

    static HitObject MakeNop() {
        HitObject hit;
        __recordEmpty(hit);
        return hit;
    }

    [__operation("record_trace")]
    static void __trace<P>(out HitObject hit, RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
        float3 origin, float tMin, float3 direction, float tMax, inout P payload) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_hit")]
    static void __recordHit<A>(out HitObject hit, RaytracingAccelerationStructure scene, int instanceIndex, int primitiveIndex, int geometryIndex, uint hitKind,
        uint hitGroupOffset, uint hitGroupStride, float3 origin, float tMin, float3 direction, float tMax, inout A attributes) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_indexed_hit")]
    static void __recordIndexedHit<A>(out HitObject hit, RaytracingAccelerationStructure scene, int instanceIndex, int primitiveIndex, int geometryIndex, uint hitKind,
        uint hitGroupIndex, float3 origin, float tMin, float3 direction, float tMax, inout A attributes) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_miss")]
    static void __recordMiss(out HitObject hit, uint flags, uint missIndex, float3 origin, float tMin, float3 direction, float tMax) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_motion_trace")]
    static void __traceMotion<P>(out HitObject hit, RaytracingAccelerationStructure scene, uint flags, uint instanceMask, uint hitGroupOffset, uint hitGroupStride, uint missIndex,
        float3 origin, float tMin, float3 direction, float tMax, float time, inout P payload) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_motion_hit")]
    static void __recordMotionHit<A>(out HitObject hit, RaytracingAccelerationStructure scene, int instanceIndex, int primitiveIndex, int geometryIndex, uint hitKind,
        uint hitGroupOffset, uint hitGroupStride, float3 origin, float tMin, float3 direction, float tMax, float time, inout A attributes) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_indexed_motion_hit")]
    static void __recordIndexedMotionHit<A>(out HitObject hit, RaytracingAccelerationStructure scene, int instanceIndex, int primitiveIndex, int geometryIndex, uint hitKind,
        uint hitGroupIndex, float3 origin, float tMin, float3 direction, float tMax, float time, inout A attributes) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_motion_miss")]
    static void __recordMotionMiss(out HitObject hit, uint flags, uint missIndex, float3 origin, float tMin, float3 direction, float tMax, float time) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("record_empty")]
    static void __recordEmpty(out HitObject hit) {
        hit = __rejectRayTracing<HitObject>();
    }

    [__operation("invoke_hit")] static void Invoke<P>(HitObject hit, inout P payload) { __rejectRayTracing<bool>(); }
    static void Invoke<P>(RaytracingAccelerationStructure scene, HitObject hit, inout P payload) { Invoke(hit, payload); }
    [__operation("set_record_index")] [mutating] void SetShaderTableIndex(uint index) { __rejectRayTracing<bool>(); }
    [__operation("read_attributes")] void __readAttributes<A>(out A attributes) { attributes = __rejectRayTracing<A>(); }

    A GetAttributes<A>() {
        A attributes;
        __readAttributes(attributes);
        return attributes;
    }

    [__operation("is_hit")] bool IsHit() { return __rejectRayTracing<bool>(); }
    [__operation("is_miss")] bool IsMiss() { return __rejectRayTracing<bool>(); }
    [__operation("is_empty")] bool IsNop() { return __rejectRayTracing<bool>(); }
    [__operation("record_index")] uint GetShaderTableIndex() { return __rejectRayTracing<uint>(); }
    [__operation("record_address")] uint2 GetShaderRecordBufferHandle() { return __rejectRayTracing<uint2>(); }
    [__operation("world_ray_origin")] float3 GetWorldRayOrigin() { return __rejectRayTracing<float3>(); }
    [__operation("world_ray_direction")] float3 GetWorldRayDirection() { return __rejectRayTracing<float3>(); }
    [__operation("object_ray_origin")] float3 GetObjectRayOrigin() { return __rejectRayTracing<float3>(); }
    [__operation("object_ray_direction")] float3 GetObjectRayDirection() { return __rejectRayTracing<float3>(); }
    [__operation("ray_t_min")] float GetRayTMin() { return __rejectRayTracing<float>(); }
    [__operation("ray_t")] float GetRayTCurrent() { return __rejectRayTracing<float>(); }
    [__operation("ray_flags")] uint GetRayFlags() { return __rejectRayTracing<uint>(); }
    [__operation("ray_time")] float GetCurrentTime() { return __rejectRayTracing<float>(); }
    [__operation("instance_index")] uint GetInstanceIndex() { return __rejectRayTracing<uint>(); }
    [__operation("instance_id")] uint GetInstanceID() { return __rejectRayTracing<uint>(); }
    [__operation("geometry_index")] uint GetGeometryIndex() { return __rejectRayTracing<uint>(); }
    [__operation("primitive_index")] uint GetPrimitiveIndex() { return __rejectRayTracing<uint>(); }
    [__operation("hit_kind")] uint GetHitKind() { return __rejectRayTracing<uint>(); }
    [__operation("object_to_world")] float4x3 GetObjectToWorld() { return __rejectRayTracing<float4x3>(); }
    [__operation("world_to_object")] float4x3 GetWorldToObject() { return __rejectRayTracing<float4x3>(); }
    [__operation("cluster_id")] int GetClusterID() { return __rejectRayTracing<int>(); }
    [__operation("is_sphere")] bool IsSphereHit() { return __rejectRayTracing<bool>(); }
    [__operation("sphere_position")] float3 __spherePosition() { return __rejectRayTracing<float3>(); }
    [__operation("sphere_radius")] float __sphereRadius() { return __rejectRayTracing<float>(); }
    [__operation("is_swept_sphere")] bool IsLssHit() { return __rejectRayTracing<bool>(); }
    [__operation("swept_positions")] float3[2] __sweptPositions() { return __rejectRayTracing<float3[2]>(); }
    [__operation("swept_radii")] float[2] __sweptRadii() { return __rejectRayTracing<float[2]>(); }

    RayDesc GetRayDesc() { return { GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent() }; }
    float4x3 GetObjectToWorld4x3() { return GetObjectToWorld(); }
    float4x3 GetWorldToObject4x3() { return GetWorldToObject(); }
    float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld()); }
    float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject()); }
    float4 GetSpherePositionAndRadius() { return float4(__spherePosition(), __sphereRadius()); }
    float2x4 GetLssPositionsAndRadii() { return __joinSweptSphere(__sweptPositions(), __sweptRadii()); }
}

// Lets the GPU regroup its threads by their hit objects, and by the low bits of a hint.
#pragma each NAME: ReorderThread MaybeReorderThread
[__operation("reorder_by_hint")] void NAME(uint hint, uint hintBitCount) {}

#pragma each NAME: ReorderThread MaybeReorderThread
[__operation("reorder_by_hit")] void NAME(HitObject hit) {}

#pragma each NAME: ReorderThread MaybeReorderThread
[__operation("reorder_by_hit")] void NAME(HitObject hit, uint hint, uint hintBitCount) {}
