// Buffers. The host fills in their fields by name:
//
//   __data     the address of the first element
//   __count    the number of elements or, in a byte-address buffer, of bytes
//   __counter  the address of the uint that counts the elements of an append or consume buffer

// A rule for the offsets and sizes of data in a buffer.
interface IBufferDataLayout {}

// A layout in which each member is aligned to its scalar type.
[__layout_rule("natural")] struct DefaultDataLayout : IBufferDataLayout {}

// The default layout, except that a member may lie in the padding at the end of the one before.
[__layout_rule("scalar")] struct ScalarDataLayout : IBufferDataLayout {}

// The default layout, except that a bool takes one byte.
[__layout_rule("c")] struct CDataLayout : IBufferDataLayout {}

// GLSL's layout for uniform blocks.
[__layout_rule("std140")] struct Std140DataLayout : IBufferDataLayout {}

// GLSL's layout for storage blocks.
[__layout_rule("std430")] struct Std430DataLayout : IBufferDataLayout {}

#pragma each NAME, RULE: (__rowDefaultDataLayout, natural) (__rowScalarDataLayout, scalar) (__rowCDataLayout, c) (__rowStd140DataLayout, std140) (__rowStd430DataLayout, std430)
[__layout_rule("RULE")] [__matrix_layout("row")] struct NAME : IBufferDataLayout {}

#pragma each NAME, RULE: (__columnDefaultDataLayout, natural) (__columnScalarDataLayout, scalar) (__columnCDataLayout, c) (__columnStd140DataLayout, std140) (__columnStd430DataLayout, std430)
[__layout_rule("RULE")] [__matrix_layout("column")] struct NAME : IBufferDataLayout {}

// Any buffer, texture or sampler.
interface IOpaqueDescriptor {}

extension<T : IOpaqueDescriptor> T {
    typealias Handle = DescriptorHandle<T>;
}

// Eight bytes of POD that identify a resource.
[__resource("DescriptorHandle")] struct DescriptorHandle<T : IOpaqueDescriptor> {
    Ptr<T> __data;
    __init(uint2 bits) { this = reinterpret<This, uint2>(bits); }
    __init(uint64_t bits) { this = reinterpret<This, uint64_t>(bits); }
}

// A block of parameters, used as if it were the T itself.
[__resource("ConstantBuffer")] struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
}

// A block of parameters and resources, used as if it were the T itself.
[__resource("ParameterBlock")] struct ParameterBlock<T> {
    Ptr<T> __data;
}

// The passes recognize a select between an address and null: a load through null gives zero, and a
// store through it is dropped.
[__math("select")] P __addressIf<P>(bool isInside, P address, P otherwise);

// Unlike sizeof, this counts the padding at the end.
uint __stride<T, L : IBufferDataLayout>() { return uint(uint64_t(Ptr<T, L>(0ull) + 1)); }

// An array that can be read. On a GPU, a Buffer is a texture of one row.
#pragma each NAME, LOAD: (StructuredBuffer, load) (Buffer, texel_load)
[__resource("NAME")] struct NAME<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
    uint __count;
    __subscript(uint index) -> T {
        [__operation("LOAD")] get { return *__addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
    }
}

// An array that can be read and written.
#pragma each NAME: RWStructuredBuffer RasterizerOrderedStructuredBuffer
[__resource("NAME")] struct NAME<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
    uint __count;
    __subscript(uint index) -> T {
        [__operation("element")] [nonmutating] ref { return *__addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
    }
}

// A storage buffer with one T, used as if it were the T itself.
[__resource("RWStructuredBuffer")] struct GLSLShaderStorageBuffer<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
    uint __count;
    [__operation("element")] Ptr<T, L> __at(uint index) { return __addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
    property __contents : Ptr<T, L> { get { return __at(0); } }
}

// An array that can be read and written. On a GPU it is a texture of one row.
#pragma each NAME: RWBuffer RasterizerOrderedBuffer
[__resource("NAME")] struct NAME<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
    uint __count;
    __subscript(uint index) -> T {
        [__operation("texel_load")] get { return *__addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
        [__operation("texel_store")] [nonmutating] set { *__addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr) = newValue; }
        [__operation("texel_address")] [nonmutating] ref { return *__addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
    }
}

// A list that threads add elements to, or take them from, last first.
#pragma each NAME: AppendStructuredBuffer ConsumeStructuredBuffer
[__resource("NAME")] struct NAME<T, L : IBufferDataLayout = DefaultDataLayout> : IOpaqueDescriptor {
    Ptr<T, L> __data;
    uint __count;
    Ptr<uint> __counter;
    [__operation("element")] Ptr<T, L> __at(uint index) { return __addressIf<Ptr<T, L>>(index < __count, __data + index, nullptr); }
    [__operation("counter")] Ptr<uint> __end() { return __counter; }
}

extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L> {
    void Append(T value) { *__at(__atomicAdd(*__end(), 1u)) = value; }
}

extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L> {
    T Consume() { return *__at(__atomicSub(*__end(), 1u) - 1u); }
}

#pragma each TYPE: StructuredBuffer Buffer RWStructuredBuffer RWBuffer RasterizerOrderedBuffer RasterizerOrderedStructuredBuffer
extension<T, L : IBufferDataLayout> TYPE<T, L> {
    T Load(uint index) { return this[index]; }
    T Load(uint index, out uint status) { return __withStatus(this[index], status); }
}

#pragma each TYPE: StructuredBuffer RWStructuredBuffer RasterizerOrderedStructuredBuffer AppendStructuredBuffer ConsumeStructuredBuffer
extension<T, L : IBufferDataLayout> TYPE<T, L> {
    [__operation("count")] uint __elements() { return __count; }
    [__operation("stride")] uint __elementSize() { return __stride<T, L>(); }
    void GetDimensions(out uint count, out uint stride) {
        count = __elements();
        stride = __elementSize();
    }
}

#pragma each TYPE: Buffer RWBuffer RasterizerOrderedBuffer
extension<T, L : IBufferDataLayout> TYPE<T, L> {
    [__operation("texture_size")] uint __size(uint level) { return __count; }
    void GetDimensions(out uint count) { count = __size(0u); }
}

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : IArray<T> {
    int getCount() { return int(__elements()); }
}

#pragma each TYPE: RWStructuredBuffer RasterizerOrderedStructuredBuffer
extension<T, L : IBufferDataLayout> TYPE<T, L> : IRWArray<T> {
    int getCount() { return int(__elements()); }
}

#pragma each TYPE: RWStructuredBuffer RasterizerOrderedStructuredBuffer
extension<T, L : IBufferDataLayout> TYPE<T, L> {
    [__counter_method] uint IncrementCounter() {
        __target_switch {
        case hlsl: __intrinsic_asm "$0.IncrementCounter()";
        default: return __rejectCounter();
        }
    }
    [__counter_method] uint DecrementCounter() {
        __target_switch {
        case hlsl: __intrinsic_asm "$0.DecrementCounter()";
        default: return __rejectCounter();
        }
    }
}

// The checker calls these in place of the methods, with the parameter that it declares for the counter.
uint __applyIncrementCounter(RWStructuredBuffer<uint> counter) { return __atomicAdd(counter[0], 1u); }
uint __applyDecrementCounter(RWStructuredBuffer<uint> counter) { return __atomicSub(counter[0], 1u) - 1u; }

uint __rejectCounter() {
    __unsupported("except in HLSL, IncrementCounter and DecrementCounter must be called directly on a global buffer, not on a function's parameter, a field or an array's element");
    return 0u;
}

// Bytes, in which a value of any type can be found by its offset.
#pragma each NAME: ByteAddressBuffer RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
[__resource("NAME")] struct NAME : IOpaqueDescriptor {
    Ptr<uint8_t> __data;
    uint __count;
    [__operation("bytes")] Ptr<T> __at<T>(uint offset) {
        uint size = __stride<T, DefaultDataLayout>();
        uint limit = __count < size ? 0u : __count - size + 1u;
        return __addressIf<Ptr<T>>(offset < limit, Ptr<T>(__data + offset), nullptr);
    }
    [__operation("count")] uint __size() { return __count; }
    void GetDimensions(out uint size) { size = __size(); }
    uint Load(uint offset) { return *__at<uint>(offset); }
    uint2 Load2(uint offset) { return *__at<uint2>(offset); }
    uint3 Load3(uint offset) { return *__at<uint3>(offset); }
    uint4 Load4(uint offset) { return *__at<uint4>(offset); }
    T Load<T>(uint offset) { return *__at<T>(offset); }
}

#pragma each TYPE: ByteAddressBuffer RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
extension TYPE {
    uint2 Load2Aligned(uint offset, uint alignment = 0) { return Load2(offset); }
    uint3 Load3Aligned(uint offset, uint alignment = 0) { return Load3(offset); }
    uint4 Load4Aligned(uint offset, uint alignment = 0) { return Load4(offset); }
    T LoadAligned<T>(uint offset, uint alignment = 0) { return *__at<T>(offset); }
}

#pragma each TYPE: RWByteAddressBuffer RasterizerOrderedByteAddressBuffer
extension TYPE {
    void Store<T>(uint offset, T value, uint alignment = 0) { *__at<T>(offset) = value; }
    void Store2(uint offset, uint2 value, uint alignment = 0) { *__at<uint2>(offset) = value; }
    void Store3(uint offset, uint3 value, uint alignment = 0) { *__at<uint3>(offset) = value; }
    void Store4(uint offset, uint4 value, uint alignment = 0) { *__at<uint4>(offset) = value; }
    void StoreAligned<T>(uint offset, T value) { *__at<T>(offset) = value; }
    void Store2Aligned(uint offset, uint2 value) { Store2(offset, value); }
    void Store3Aligned(uint offset, uint3 value) { Store3(offset, value); }
    void Store4Aligned(uint offset, uint4 value) { Store4(offset, value); }
}
