// The built-in variables and functions of CUDA that compute kernels use, for running them on a CPU.
// It has no textures and no wave operations. The test replaces the PTX for halves with these calls.
#pragma once
#include "dispatch.h"

#undef device
#undef thread
#undef threadgroup
#undef constant
#define __device__
#define __global__
#define __constant__
#define __shared__
#define __noinline__
#define __launch_bounds__(count)
#define threadIdx harness::current->thread_position_in_threadgroup
#define blockIdx harness::current->threadgroup_position_in_grid
#define blockDim harness::current->threads_per_threadgroup
#define memcpy __builtin_memcpy

extern "C" int printf(const char*, ...);
inline ushort convert_to_half(float x) { return half(x).bits; }
inline float convert_from_half(ushort bits) { return __builtin_bit_cast(half, bits); }

#define UNARY(name) \
    inline float name(float x) { return __builtin_##name##f(x); } \
    extern "C" double name(double);
#define BINARY(name) \
    inline float name(float a, float b) { return __builtin_##name##f(a, b); } \
    extern "C" double name(double, double);
UNARY(sqrt) UNARY(floor) UNARY(ceil) UNARY(trunc) UNARY(rint) UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan)
UNARY(sinh) UNARY(cosh) UNARY(tanh) UNARY(asinh) UNARY(acosh) UNARY(atanh) UNARY(exp) UNARY(exp2) UNARY(log) UNARY(log2) UNARY(log10)
BINARY(atan2) BINARY(pow) BINARY(fmod)
inline float fma(float a, float b, float c) { return __builtin_fmaf(a, b, c); }
extern "C" double fma(double, double, double);
inline float rsqrt(float x) { return 1 / sqrt(x); }
inline double rsqrt(double x) { return 1 / sqrt(x); }
#define ORDERED(T) \
    inline T abs(T x) { return metal::abs(x); } \
    inline T min(T a, T b) { return metal::min(a, b); } \
    inline T max(T a, T b) { return metal::max(a, b); }
ORDERED(int) ORDERED(uint) ORDERED(long long) ORDERED(unsigned long long) ORDERED(float) ORDERED(double)

inline float __uint_as_float(uint x) { return __builtin_bit_cast(float, x); }
inline float __fmul_rn(float a, float b) { return a * b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline int __popc(uint x) { return metal::popcount(x); }
inline int __clz(uint x) { return metal::clz(x); }
inline uint __brev(uint x) { return __builtin_bitreverse32(x); }
inline void __syncthreads() { metal::threadgroup_barrier({}); }
inline void __threadfence() {}
inline void __threadfence_block() {}

#define ATOMIC(name, result) template <typename T> T atomic##name(T* p, T b) { T a = *p; *p = result; return a; }
ATOMIC(Add, a + b) ATOMIC(Sub, a - b) ATOMIC(Min, min(a, b)) ATOMIC(Max, max(a, b)) ATOMIC(And, a & b) ATOMIC(Or, a | b) ATOMIC(Xor, a ^ b) ATOMIC(Exch, b)
template <typename T> T atomicCAS(T* p, T expected, T value) { return *p == expected ? atomicExch(p, value) : *p; }

#undef UNARY
#undef BINARY
#undef ORDERED
#undef ATOMIC
