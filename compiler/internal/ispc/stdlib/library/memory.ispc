// Copying memory, and loads and stores that rearrange what they move.

// Returns the pointer that one lane holds.
inline void * uniform __pointer_in(const void * varying pointer, uniform int64 lane) {
    return (void * uniform)__extract((varying uintptr_t)pointer, (uniform int)lane);
}

// A count that no memory could hold traps, where cutting it to 32 bits would hide the error.
#pragma each T: int32 int64
inline uniform uint32 __byte_count(uniform T count) {
    if (T_WIDTH > 32 && (uniform uint64)count > 0xffffffffull)
        __trap();
    return (uniform uint32)count;
}

// Copies count bytes; with varying arguments, once for each active lane. The regions may overlap.
#pragma each NAME, T: (memcpy, int32) (memmove, int32) (memcpy64, int64) (memmove64, int64)
inline void NAME(void * uniform to, const void * uniform from, uniform T count) {
    __memmove(to, from, __byte_count(count));
}

#pragma each NAME, T: (memcpy, int32) (memmove, int32) (memcpy64, int64) (memmove64, int64)
void NAME(void * varying to, const void * varying from, varying T count) {
    foreach_active (lane)
        __memmove(__pointer_in(to, lane), __pointer_in(from, lane), __byte_count(__extract(count, (uniform int)lane)));
}

// Sets count bytes to value; with varying arguments, once for each active lane.
#pragma each NAME, T: (memset, int32) (memset64, int64)
inline void NAME(void * uniform to, uniform int8 value, uniform T count) { __memset(to, value, __byte_count(count)); }

#pragma each NAME, T: (memset, int32) (memset64, int64)
void NAME(void * varying to, varying int8 value, varying T count) {
    foreach_active (lane)
        NAME(__pointer_in(to, lane), __extract(value, (uniform int)lane), __extract(count, (uniform int)lane));
}

// Loads consecutive elements into the active lanes of *value, and returns how many it loaded.
#pragma each T: numbers
inline uniform int packed_load_active(const uniform T from[], varying T * uniform value) {
    *value = from[exclusive_scan_add((varying int)1)];
    return popcnt(__mask());
}

// Stores the active lanes of value as consecutive elements, and returns how many it stored.
#pragma each NAME: packed_store_active packed_store_active2
#pragma each T: numbers
inline uniform int NAME(uniform T to[], varying T value) {
    uniform int count = 0;
    for (uniform uint32 left = __movmsk(__mask()); left != 0; left &= left - 1)
        to[count++] = __extract(value, (uniform int)__ctz(left));
    return count;
}

// Stores value at the start of an array. WebAssembly has no way around the cache, so this is a plain store.
#pragma each T: numbers
inline void streaming_store(uniform T to[], varying T value) { to[programIndex] = value; }

#pragma each T: numbers
inline void streaming_store(uniform T to[], uniform T value) { to[0] = value; }

// Loads an element for each lane from the start of an array.
#pragma each T: numbers
inline varying T streaming_load(const uniform T from[]) { return from[programIndex]; }

// Loads the first element of an array.
#pragma each T: numbers
inline uniform T streaming_load_uniform(const uniform T from[]) { return from[0]; }

// Hints that memory will be needed soon. WebAssembly has no prefetch, so this does nothing.
#pragma each NAME: prefetch_l1 prefetch_l2 prefetch_l3 prefetch_nt prefetchw_l1 prefetchw_l2 prefetchw_l3
inline void NAME(const void * V pointer) {}

#pragma each NAME: prefetch_l1 prefetch_l2 prefetch_l3 prefetch_nt
inline void NAME(const void * V pointer, uniform int8 size) {}

// Returns for each lane the element it names among the first three or four gangs' worth of an array,
// with whole-vector loads and shuffles in place of a gather.
#pragma each T: int32 int64 float double
inline unmasked varying T __pick(const uniform T from[], uniform int gangs, varying int element) {
    varying T low = __shuffle(from[programIndex], from[TARGET_WIDTH + programIndex], element);
    varying T high = __shuffle(from[2 * TARGET_WIDTH + programIndex], from[(gangs - 1) * TARGET_WIDTH + programIndex], element);
    return __select(element < 2 * TARGET_WIDTH, low, high);
}

// Loads a pair for each lane, active or not, and splits the pairs into two varying values.
#pragma each T: int32 int64 float double
inline unmasked void aos_to_soa2(const uniform T from[], varying T * uniform x, varying T * uniform y) {
    varying T low = from[programIndex];
    varying T high = from[TARGET_WIDTH + programIndex];
    *x = __shuffle(low, high, 2 * programIndex);
    *y = __shuffle(low, high, 2 * programIndex + 1);
}

// Loads a triple for each lane, active or not, and splits the triples into three varying values.
#pragma each T: int32 int64 float double
inline unmasked void aos_to_soa3(const uniform T from[], varying T * uniform x, varying T * uniform y, varying T * uniform z) {
    varying T first = __pick(from, 3, 3 * programIndex);
    varying T second = __pick(from, 3, 3 * programIndex + 1);
    *z = __pick(from, 3, 3 * programIndex + 2);
    *x = first;
    *y = second;
}

// Loads four elements for each lane, active or not, and splits them into four varying values.
#pragma each T: int32 int64 float double
inline unmasked void aos_to_soa4(const uniform T from[], varying T * uniform x, varying T * uniform y, varying T * uniform z, varying T * uniform w) {
    varying T xz0, yw0, xz1, yw1;
    aos_to_soa2(from, &xz0, &yw0);
    aos_to_soa2(from + 2 * TARGET_WIDTH, &xz1, &yw1);
    *x = __shuffle(xz0, xz1, 2 * programIndex);
    *y = __shuffle(yw0, yw1, 2 * programIndex);
    *z = __shuffle(xz0, xz1, 2 * programIndex + 1);
    *w = __shuffle(yw0, yw1, 2 * programIndex + 1);
}

// Returns one gang's worth of the sequence x0 y0 x1 y1 and so on.
#pragma each T: int32 int64 float double
inline unmasked varying T __interleave(varying T x, varying T y, uniform int gang) {
    varying int element = gang * TARGET_WIDTH + programIndex;
    return __shuffle(x, y, (element >> 1) + (element & 1) * TARGET_WIDTH);
}

// Returns one gang's worth of the sequence x0 y0 z0 x1 y1 z1 and so on.
#pragma each T: int32 int64 float double
inline unmasked varying T __interleave(varying T x, varying T y, varying T z, uniform int gang) {
    varying int element = gang * TARGET_WIDTH + programIndex;
    varying T xy = __shuffle(x, y, element / 3 + element % 3 * TARGET_WIDTH);
    return __shuffle(xy, z, __select(element % 3 == 2, TARGET_WIDTH + element / 3, programIndex));
}

// Stores a pair for each lane, active or not.
#pragma each T: int32 int64 float double
inline unmasked void soa_to_aos2(varying T x, varying T y, uniform T to[]) {
    to[programIndex] = __interleave(x, y, 0);
    to[TARGET_WIDTH + programIndex] = __interleave(x, y, 1);
}

// Stores a triple for each lane, active or not.
#pragma each T: int32 int64 float double
inline unmasked void soa_to_aos3(varying T x, varying T y, varying T z, uniform T to[]) {
    to[programIndex] = __interleave(x, y, z, 0);
    to[TARGET_WIDTH + programIndex] = __interleave(x, y, z, 1);
    to[2 * TARGET_WIDTH + programIndex] = __interleave(x, y, z, 2);
}

// Stores four elements for each lane, active or not.
#pragma each T: int32 int64 float double
inline unmasked void soa_to_aos4(varying T x, varying T y, varying T z, varying T w, uniform T to[]) {
    soa_to_aos2(__interleave(x, z, 0), __interleave(y, w, 0), to);
    soa_to_aos2(__interleave(x, z, 1), __interleave(y, w, 1), to + 2 * TARGET_WIDTH);
}
