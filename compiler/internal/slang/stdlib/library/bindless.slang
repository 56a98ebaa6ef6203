// Descriptor handles, descriptor heaps, and resources whose type is chosen at each use.

// The classes of descriptor. T.kind is that of a resource type T.
enum DescriptorKind {
    Unknown, Texture, CombinedTextureSampler, ConstantBuffer, StorageBuffer, Buffer = StorageBuffer, Sampler,
    AccelerationStructure, UniformTexelBuffer, StorageTexelBuffer
}

// What a shader may do with a resource. T.descriptorAccess is that of a resource type T.
enum DescriptorAccess { Unknown = -1, Read = 0, ReadWrite = 1, Write = 2, RasterizerOrdered = 3, Feedback = 4 }

#pragma each NAME, TYPE, OPERATION: (__getDescriptorKind, DescriptorKind, descriptor_kind) (__getDescriptorAccess, DescriptorAccess, descriptor_access)
[__operation("OPERATION")] TYPE NAME<T : IOpaqueDescriptor>(Ptr<T> type = nullptr) {
    __unsupported("the kind and the access of a descriptor are known only on a GPU");
    return TYPE.Unknown;
}

extension vector<uint, 2> {
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = reinterpret<uint2, DescriptorHandle<T>>(handle); }
}

extension uint64_t {
    __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { this = reinterpret<uint64_t, DescriptorHandle<T>>(handle); }
}

// Returns the resource that a handle identifies. A program may export its own definition, which each use of a handle then calls.
T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return handle; }

// Whether each type of descriptor has a binding of its own in the bindless set, or most share one.
enum BindlessDescriptorOptions { None, VkMutable }

// The definition of getDescriptorFromHandle that applies if the program exports none.
T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle, BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable) {
    if (options == BindlessDescriptorOptions.None)
        return *__findInSeparateHeap<T>(handle);
    return *handle.__data;
}

[__operation("separate_heap_element")] Ptr<T> __findInSeparateHeap<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return handle.__data; }

// Returns the handle. Every handle may differ between threads.
DescriptorHandle<T> nonuniform<T : IOpaqueDescriptor>(DescriptorHandle<T> handle) { return handle; }

// An index in a descriptor heap. It converts to any type of resource or handle that the heap can contain.
#pragma each NAME: UntypedResourceHandle UntypedSamplerHandle
struct NAME {
    uint __index;
    __init(uint index) { __index = index; }
    DescriptorHandle<T> __toHandle<T : IOpaqueDescriptor>() {
        __target_switch {
        case spirv: case glsl: case hlsl: case wgsl: break;
        default: __unsupported("this target has no descriptor heaps; use a DescriptorHandle that the host supplies");
        }
        return DescriptorHandle<T>(uint2(__index, 0u));
    }
}

#pragma each NAME, HANDLE: (__ResourceDescriptorHeapType, UntypedResourceHandle) (__SamplerDescriptorHeapType, UntypedSamplerHandle)
struct NAME {
    __subscript(uint index) -> HANDLE { get { return HANDLE(index); } }
}

// All buffers and textures, by index.
static const __ResourceDescriptorHeapType ResourceDescriptorHeap = {};

// All samplers, by index.
static const __SamplerDescriptorHeapType SamplerDescriptorHeap = {};

// The two classes of __DynamicResource.
enum __DynamicResourceKind { General, Sampler }

// A descriptor whose type is chosen at each use.
[__resource("DynamicResource")] struct __DynamicResource<let kind : __DynamicResourceKind = __DynamicResourceKind.General> {
    uint __unused;
    [__operation("cast_resource")] T asOpaqueDescriptor<T : IOpaqueDescriptor>() {
        __unsupported("a __DynamicResource is not supported on the CPU");
        return {};
    }
    T as<T : IOpaqueDescriptor>() { return asOpaqueDescriptor<T>(); }
}

// The bytes of a byte-address buffer, as elements of type T.
#pragma each TYPE, BYTES: (StructuredBuffer, ByteAddressBuffer) (RWStructuredBuffer, RWByteAddressBuffer) (RasterizerOrderedStructuredBuffer, RasterizerOrderedByteAddressBuffer)
[__operation("cast_resource")] TYPE<T> __getEquivalentStructuredBuffer<T>(BYTES bytes) {
    TYPE<T> elements;
    elements.__data = Ptr<T, DefaultDataLayout>(bytes.__data);
    elements.__count = bytes.__count / __stride<T, DefaultDataLayout>();
    return elements;
}
