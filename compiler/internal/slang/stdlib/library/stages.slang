// The types and functions of geometry, tessellation and mesh shaders.

// The vertices that a geometry shader emits. __vertex declares their type, and is never read.
#pragma each NAME, TOPOLOGY: (PointStream, point) (LineStream, line) (TriangleStream, triangle)
[__role("stream")] [__output_topology("TOPOLOGY")] struct NAME<T> {
    uint __index;
    T __vertex;
    [__operation("emit_vertex")] void Append(T vertex) { __unsupported("Append needs a geometry shader"); }
    [__operation("end_primitive")] void RestartStrip() { __unsupported("RestartStrip needs a geometry shader"); }
}

// The control points that a hull or a domain shader receives.
#pragma each NAME, ROLE: (InputPatch, input_patch) (OutputPatch, output_patch)
[__role("ROLE")] struct NAME<T, let N : int> {
    T __points[N];
    __subscript(uint index) -> T { [__operation("control_point")] get { return __points[index]; } }
}

// An output of a mesh shader, with up to N elements. It is always passed by reference.
#pragma each NAME, ROLE: (OutputVertices, vertices) (OutputIndices, indices) (OutputPrimitives, primitives)
[__role("ROLE")] struct NAME<T, let N : uint> {
    T __elements[N];
    __subscript(uint index) -> T { [mutating] ref { return __elements[index]; } }
}

// Sets how many vertices and primitives the thread group of a mesh shader outputs.
[__operation("set_mesh_counts")] void SetMeshOutputCounts(uint vertexCount, uint primitiveCount) {
    __unsupported("SetMeshOutputCounts needs a mesh shader");
}

// Ends an amplification shader, and launches a grid of mesh shader groups that receive payload.
[__operation("dispatch_mesh")] void DispatchMesh<P>(uint x, uint y, uint z, __constref P payload) {
    __unsupported("DispatchMesh needs an amplification shader");
}
