// What the library takes from the compiler. A call to a bodiless function here becomes one IR
// instruction, or a call to WASI.

// An unsigned integer that can store the size of any object.
typedef uint32 size_t;

// A signed integer that can store the difference of two pointers.
typedef int32 ptrdiff_t;

// A signed integer that can store a pointer.
typedef int32 intptr_t;

// An unsigned integer that can store a pointer.
typedef uint32 uintptr_t;

// __round takes ties to even.
#pragma each NAME: __sqrt __floor __ceil __trunc __round
#pragma each T: floats
V T NAME(V T x);

#pragma each T: floats signed
V T __abs(V T x);

// a < b ? a : b and a > b ? a : b, so a NaN on either side gives b.
#pragma each NAME: __min __max
#pragma each T: numbers
V T NAME(V T a, V T b);

#pragma each T: floats
V T_UNSIGNED __intbits(V T x);

#pragma each T: floats
V T __floatbits(V T_UNSIGNED bits);

#pragma each T: atomics
V T __select(V bool condition, V T a, V T b);

#pragma each NAME: __popcnt __clz __ctz
#pragma each T: int32 uint32 int64 uint64
V T NAME(V T x);

#pragma each NAME: __add_sat __sub_sat
#pragma each T: int8 uint8 int16 uint16
V T NAME(V T a, V T b);

#pragma each T: uint8 uint16
V T __avg_up(V T a, V T b);

// The execution mask. The intrinsics after it see every lane, active or not, and take lane numbers
// modulo the number of lanes there are to choose from.
varying bool __mask();

#pragma each NAME: __any __all
uniform bool NAME(varying bool x);

uniform uint32 __movmsk(varying bool x);

#pragma each T: atomics
uniform T __extract(varying T x, uniform int lane);

#pragma each T: atomics
varying T __insert(varying T x, uniform int lane, uniform T value);

#pragma each T: atomics
varying T __shuffle(varying T x, varying int lane);

#pragma each T: atomics
varying T __shuffle(varying T low, varying T high, varying int lane);

void __memmove(void * uniform to, const void * uniform from, uniform uint32 bytes);
void __memset(void * uniform to, uniform int8 value, uniform uint32 bytes);

// The memory's size, in pages of 64 KiB.
uniform uint32 __memory_size();

// Returns -1 when the memory cannot grow.
uniform int32 __memory_grow(uniform uint32 pages);

// The first byte that neither data nor stack uses. It is aligned to 16, and 128 bytes exist there.
uniform uint32 __heap_base();

void __trap();
void __trap_invalid_free();

extern "C" uniform int32 __wasi_fd_write(uniform int32 file, uniform uint32 * uniform spans, uniform int32 count, uniform uint32 * uniform written);
extern "C" uniform int32 __wasi_clock_time_get(uniform int32 clock, uniform int64 precision, uniform int64 * uniform time);
extern "C" void __wasi_proc_exit(uniform int32 status);
