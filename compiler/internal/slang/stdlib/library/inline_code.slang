// What inline target code is written with.

// The number of the stage that is being compiled, which a __stage_switch selects by.
[__op("stage")] int __getStage();

// The address of an element, as an operand for spirv_asm.
Ptr<T, L> __getStructuredBufferElementPtr<T, L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint index) { return &buffer[index]; }
[__operation("element")] Ptr<T, L> __getStructuredBufferElementPtr<T, L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint index) {
    return __addressIf<Ptr<T, L>>(index < buffer.__count, buffer.__data + index, nullptr);
}
