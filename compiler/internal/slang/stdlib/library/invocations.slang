// What an invocation can ask of the device: the size of its dispatch, a clock, and ordered access to memory.

static uint3 __workgroupCount : SV_WorkgroupCount;

// Returns the number of thread groups along each axis of the dispatch.
uint3 WorkgroupCount() { return __workgroupCount; }

// Reads the clock of the wave or of the device, as its low and high words.
#pragma each NAME, SCOPE, EXTENSION, TEXT: (clock2x32ARB, Subgroup, "GL_ARB_shader_clock", "clock2x32ARB()") (getRealtimeClock, Device, "GL_EXT_shader_realtime_clock", "clockRealtime2x32EXT()")
uint2 NAME() {
    __target_switch {
    case spirv: return spirv_asm { OpCapability ShaderClockKHR; OpExtension "SPV_KHR_shader_clock"; result:$$uint2 = OpReadClockKHR SCOPE };
    case glsl: __requireTargetExtension(EXTENSION); __intrinsic_asm TEXT;
    default: __unsupported("only SPIR-V and GLSL can read a clock"); return uint2(0);
    }
}

// Reads the low word of the device's clock.
uint getRealtimeClockLow() { return getRealtimeClock().x; }

// Reads the clock of the wave.
uint64_t clockARB() { return reinterpret<uint64_t>(clock2x32ARB()); }

// Begins the code that runs for one of a pixel's primitives at a time, in their order. That is all of the shader.
[__intrinsic("request_order")] void beginInvocationInterlock();

// Ends the code that beginInvocationInterlock begins.
void endInvocationInterlock() {}

// The threads among which an access is coherent.
enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily }

// Reads a number or a vector that other threads may have written. It is coherent in every scope.
T loadCoherent<let alignment : int, let scope : MemoryScope, T : __BuiltinArithmeticType, let access : Access, let space : AddressSpace>(Ptr<T, access, space> pointer) {
    return __atomicLoad<T>(*Ptr<T, Access.ReadWrite, space>(pointer));
}
vector<T, N> loadCoherent<let alignment : int, let scope : MemoryScope, T : __BuiltinArithmeticType, let N : int, let access : Access, let space : AddressSpace>(Ptr<vector<T, N>, access, space> pointer) {
    vector<T, N> value = T(0);
    [ForceUnroll] for (int i = 0; i < N; i++)
        value[i] = __atomicLoad<T>((*Ptr<vector<T, N>, Access.ReadWrite, space>(pointer))[i]);
    return value;
}

// Writes a number or a vector that other threads may read. It is coherent in every scope.
void storeCoherent<let alignment : int, let scope : MemoryScope, T : __BuiltinArithmeticType, let space : AddressSpace>(Ptr<T, Access.ReadWrite, space> pointer, T value) {
    __atomicStore<T>(*pointer, value);
}
void storeCoherent<let alignment : int, let scope : MemoryScope, T : __BuiltinArithmeticType, let N : int, let space : AddressSpace>(Ptr<vector<T, N>, Access.ReadWrite, space> pointer, vector<T, N> value) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        __atomicStore<T>((*pointer)[i], value[i]);
}

// The Vulkan extensions of HLSL.
namespace vk {
    public struct BufferPointer<T, let alignment : int = 0> {
        Ptr<T> __address;
        __init(Ptr<T> pointer) { __address = pointer; }
        __init(uint64_t address) { __address = Ptr<T>(address); }
        Ref<T> Get() { return *__address; }
        Ptr<T> getPtr() { return __address; }
    }
    public BufferPointer<U, alignment> static_pointer_cast<U, let alignment : int = 0, T, let N : int>(BufferPointer<T, N> pointer) { return BufferPointer<U, alignment>(uint64_t(pointer.__address)); }
    public BufferPointer<U, alignment> reinterpret_pointer_cast<U, let alignment : int = 0, T, let N : int>(BufferPointer<T, N> pointer) { return static_pointer_cast<U, alignment, T, N>(pointer); }
}

extension uint64_t {
    __init<T, let alignment : int>(vk.BufferPointer<T, alignment> pointer) { this = uint64_t(pointer.__address); }
}
