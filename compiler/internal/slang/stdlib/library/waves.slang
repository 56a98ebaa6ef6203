// Operations across a wave: threads that run side by side, 32 of them on a CPU. Only the active lanes, those that
// reach the call together, participate.

[__intrinsic("ballot")] uint __ballot(bool condition);

// Returns the number of this thread's lane in its wave.
[__intrinsic("lane_index")] uint WaveGetLaneIndex();

// Returns the number of this thread's wave in its group.
[__intrinsic("wave_index")] uint WaveGetWaveIndex();

// Returns the number of waves in a thread group.
[__intrinsic("wave_count")] uint WaveGetNumWaves();

// Returns the number of lanes in a wave.
[__operation("lane_count")] uint WaveGetLaneCount() { return 32u; }

// Returns a bit for each lane before one. A GPU's wave may have up to 128.
uint4 __lanesBefore(uint lane) {
    if (!__onGPU())
        return uint4(lane < 32u ? (1u << lane) - 1u : ~0u, 0u, 0u, 0u);
    uint4 count = uint4(clamp(int(lane) - int4(0, 32, 64, 96), int4(0), int4(32)));
    return select(count == 32u, uint4(~0u), (uint4(1u) << count) - 1u);
}

uint4 __earlierLanes() { return __lanesBefore(WaveGetLaneIndex()); }

bool __hasLane(uint4 lanes, uint lane) { return (((lane < 32u ? lanes.x : lane < 64u ? lanes.y : lane < 96u ? lanes.z : lanes.w) >> (lane & 31u)) & 1u) != 0u; }

uint __countLanes(uint4 lanes) { return __popcount(lanes.x) + __popcount(lanes.y) + __popcount(lanes.z) + __popcount(lanes.w); }

// Returns a bit for each lane whose number compares in that way with this lane's.
#pragma each NAME, MASK: (WaveGetLaneEqMask, upTo ^ before) (WaveGetLaneLtMask, before) (WaveGetLaneLeMask, upTo) (WaveGetLaneGtMask, allLanes ^ upTo) (WaveGetLaneGeMask, allLanes ^ before)
uint4 NAME() {
    uint4 before = __earlierLanes(), upTo = __lanesBefore(WaveGetLaneIndex() + 1u), allLanes = __lanesBefore(WaveGetLaneCount());
    return MASK;
}

// Reports whether this is the active lane with the lowest number.
[__operation("wave_is_first")] bool WaveIsFirstLane() { return (__ballot(true) & __earlierLanes().x) == 0u; }

// Returns a bit for each active lane where the condition is true.
[__operation("wave_ballot")] uint4 WaveActiveBallot(bool condition) { return uint4(__ballot(condition), 0u, 0u, 0u); }

// Returns a bit for each active lane.
#pragma each NAME: WaveGetActiveMulti WaveGetConvergedMulti
uint4 NAME() { return WaveActiveBallot(true); }

// Reports whether the condition is true in any active lane.
[__operation("wave_any")] bool WaveActiveAnyTrue(bool condition) { return __ballot(condition) != 0u; }

// Reports whether the condition is true in every active lane.
[__operation("wave_all")] bool WaveActiveAllTrue(bool condition) { return __ballot(!condition) == 0u; }

// Counts the active lanes where the condition is true.
uint WaveActiveCountBits(bool condition) { return __countLanes(WaveActiveBallot(condition)); }

// Counts the active lanes before this one where the condition is true.
uint WavePrefixCountBits(bool condition) { return __countLanes(WaveActiveBallot(condition) & __earlierLanes()); }

[__intrinsic("read_lane")] T __readLane<T : __BuiltinType>(T value, uint lane);

vector<T, N> __readLane<T : __BuiltinType, let N : int>(vector<T, N> value, uint lane) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        value[i] = __readLane(value[i], lane);
    return value;
}

matrix<T, N, M> __readLane<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> value, uint lane) {
    [ForceUnroll] for (int i = 0; i < N; i++)
        value[i] = __readLane(value[i], lane);
    return value;
}

// Returns the value that another lane has.
#pragma each NAME: WaveReadLaneAt WaveBroadcastLaneAt WaveShuffle
[__operation("read_lane")] V<T> NAME<T : __BuiltinType>(V<T> value, uint lane) { return __readLane(value, lane & 31u); }

// Returns the value that the first active lane has.
[__operation("read_first")] V<T> WaveReadLaneFirst<T : __BuiltinType>(V<T> value) { return __readLane(value, __ctz(__ballot(true))); }

// Returns the value that another lane of this group of four has.
[__operation("quad_read")] V<T> QuadReadLaneAt<T : __BuiltinType>(V<T> value, uint lane) { return __readLane(value, (WaveGetLaneIndex() & ~3u) | (lane & 3u)); }

// Returns the value that a neighbor in this group of two by two lanes has.
#pragma each NAME, OPERATION, FLIP: (QuadReadAcrossX, quad_swap_x, 1u) (QuadReadAcrossY, quad_swap_y, 2u) (QuadReadAcrossDiagonal, quad_swap_diagonal, 3u)
[__operation("OPERATION")] V<T> NAME<T : __BuiltinType>(V<T> value) { return __readLane(value, WaveGetLaneIndex() ^ FLIP); }

// Reports whether all the active lanes have the same value.
bool WaveActiveAllEqual<T : __BuiltinType>(V<T> value) { return WaveActiveAllTrue(all(__eq(value, WaveReadLaneFirst(value)))); }

// Returns a bit for each active lane that has the same value as this one.
uint4 WaveMatch<T : __BuiltinType>(V<T> value) {
    uint4 same = uint4(0u), active = WaveActiveBallot(true);
    for (uint lane = 0u; lane < WaveGetLaneCount(); lane++) {
        if (__hasLane(active, lane) && all(__eq(value, WaveReadLaneAt(value, lane))))
            same |= __lanesBefore(lane + 1u) ^ __lanesBefore(lane);
    }
    return same;
}

// Combines the values of all the active lanes.
#pragma each NAME, OPERATION, BOUND, COMBINED: (WaveActiveSum, wave_sum, __BuiltinArithmeticType, a + b) (WaveActiveProduct, wave_product, __BuiltinArithmeticType, a * b) (WaveActiveMin, wave_min, __BuiltinArithmeticType, min(a, b)) (WaveActiveMax, wave_max, __BuiltinArithmeticType, max(a, b)) (WaveActiveBitAnd, wave_and, __BuiltinLogicalType, __and(a, b)) (WaveActiveBitOr, wave_or, __BuiltinLogicalType, __or(a, b)) (WaveActiveBitXor, wave_xor, __BuiltinLogicalType, __xor(a, b))
[__operation("OPERATION")] V<T> NAME<T : BOUND>(V<T> value) {
    uint lanes = __ballot(true);
    V<T> a = __readLane(value, __ctz(lanes));
    for (uint rest = lanes & (lanes - 1u); rest != 0u; rest = rest & (rest - 1u)) {
        V<T> b = __readLane(value, __ctz(rest));
        a = COMBINED;
    }
    return a;
}

// Combines the values of the active lanes before this one.
#pragma each NAME, OPERATION, START, COMBINED: (WavePrefixSum, wave_prefix_sum, T(0), a + b) (WavePrefixProduct, wave_prefix_product, T(1), a * b)
[__operation("OPERATION")] V<T> NAME<T : __BuiltinArithmeticType>(V<T> value) {
    V<T> a = V<T>(START);
    for (uint rest = __ballot(true); rest != 0u; rest = rest & (rest - 1u)) {
        V<T> b = __readLane(value, __ctz(rest));
        if (__ctz(rest) < WaveGetLaneIndex())
            a = COMBINED;
    }
    return a;
}

// Combines the values of the active lanes before this one.
#pragma each NAME, BOUND, REDUCTION: (WavePrefixMin, __BuiltinArithmeticType, WaveMultiMin) (WavePrefixMax, __BuiltinArithmeticType, WaveMultiMax) (WavePrefixBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WavePrefixBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WavePrefixBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(V<T> value) { return REDUCTION(value, __earlierLanes()); }

// Returns the value of the lane that is so many further on, wrapping to the first after the last.
V<T> WaveRotate<T : __BuiltinType>(V<T> value, uint distance) { return WaveReadLaneAt(value, (WaveGetLaneIndex() + distance) % WaveGetLaneCount()); }

// Rotates as WaveRotate does, within each cluster of consecutive lanes. The cluster size is a power of two.
V<T> WaveClusteredRotate<T : __BuiltinType>(V<T> value, uint distance, uint clusterSize) {
    uint lane = WaveGetLaneIndex();
    return WaveReadLaneAt(value, lane - lane % clusterSize + (lane + distance) % clusterSize);
}

// Reports whether the condition is true in any lane of this group of four.
bool QuadAny(bool condition) {
    uint first = WaveGetLaneIndex() & ~3u;
    return __countLanes(WaveActiveBallot(condition) & (__lanesBefore(first + 4u) ^ __lanesBefore(first))) != 0u;
}

// Reports whether the condition is true in every active lane of this group of four.
bool QuadAll(bool condition) { return !QuadAny(!condition); }
