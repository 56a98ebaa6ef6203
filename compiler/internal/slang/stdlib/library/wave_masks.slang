// Operations across a partition of a wave: those of the active lanes that a mask has a bit for.

// A bit for each of the first 32 lanes of a wave.
typealias WaveMask = uint;

// Returns a bit for each active lane.
#pragma each NAME: WaveGetActiveMask WaveGetConvergedMask
WaveMask NAME() { return WaveActiveBallot(true).x; }

// Returns a bit for each lane of the mask where the condition is true.
WaveMask WaveMaskBallot(WaveMask mask, bool condition) { return WaveActiveBallot(condition).x & mask; }

// Reports whether this is the first lane of the mask.
bool WaveMaskIsFirstLane(WaveMask mask) { return WaveMaskBallot(mask & __earlierLanes().x, true) == 0u; }

// Reports whether the condition is true in any lane of the mask.
bool WaveMaskAnyTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, condition) != 0u; }

// Reports whether the condition is true in every lane of the mask.
bool WaveMaskAllTrue(WaveMask mask, bool condition) { return WaveMaskBallot(mask, !condition) == 0u; }

// Counts the lanes of the mask where the condition is true.
uint WaveMaskCountBits(WaveMask mask, bool condition) { return __popcount(WaveMaskBallot(mask, condition)); }

// Counts the lanes of the mask before this one where the condition is true.
uint WaveMaskPrefixCountBits(WaveMask mask, bool condition) { return WaveMaskCountBits(mask & __earlierLanes().x, condition); }

// Counts the lanes of the mask before this one where the condition is true.
uint WaveMultiPrefixCountBits(bool condition, uint4 mask) { return __countLanes(WaveActiveBallot(condition) & mask & __earlierLanes()); }

// Waits for the lanes of the mask, which on a CPU are always together.
#pragma each NAME: WaveMaskSync WaveMaskSharedSync GroupMemoryBarrierWithWaveMaskSync AllMemoryBarrierWithWaveMaskSync
[__operation("sync_wave")] void NAME(WaveMask mask) {}

// Returns the value that another lane has.
#pragma each NAME: WaveMaskReadLaneAt WaveMaskBroadcastLaneAt WaveMaskShuffle
V<T> NAME<T : __BuiltinType>(WaveMask mask, V<T> value, uint lane) { return WaveReadLaneAt(value, lane); }

// Returns the value that the first lane of the mask has.
V<T> WaveMaskReadLaneFirst<T : __BuiltinType>(WaveMask mask, V<T> value) { return WaveReadLaneAt(value, __ctz(WaveMaskBallot(mask, true)) & 31u); }

// Returns a bit for each lane of the mask that has the same value as this one.
WaveMask WaveMaskMatch<T : __BuiltinType>(WaveMask mask, V<T> value) { return WaveMatch(value).x & mask; }

// Reports whether all the lanes of the mask have the same value.
bool WaveMaskAllEqual<T : __BuiltinType>(WaveMask mask, V<T> value) { return WaveMaskMatch(mask, value) == WaveMaskBallot(mask, true); }

// Combines the values of the lanes of the mask.
#pragma each NAME, BOUND, START, COMBINED: (WaveMultiSum, __BuiltinArithmeticType, T(0), a + b) (WaveMultiProduct, __BuiltinArithmeticType, T(1), a * b) (WaveMultiMin, __BuiltinArithmeticType, T.maxValue, min(a, b)) (WaveMultiMax, __BuiltinArithmeticType, T.minValue, max(a, b)) (WaveMultiBitAnd, __BuiltinLogicalType, T(-1), __and(a, b)) (WaveMultiBitOr, __BuiltinLogicalType, T(0), __or(a, b)) (WaveMultiBitXor, __BuiltinLogicalType, T(0), __xor(a, b))
V<T> NAME<T : BOUND>(V<T> value, uint4 mask) {
    V<T> a = V<T>(START);
    bool isFirst = true;
    uint4 active = WaveActiveBallot(true);
    for (uint lane = 0u; lane < WaveGetLaneCount(); lane++) {
        V<T> b = WaveReadLaneAt(value, lane);
        if (__hasLane(active & mask, lane)) {
            a = isFirst ? b : COMBINED;
            isFirst = false;
        }
    }
    return a;
}

// Combines the values of the lanes of the mask before this one.
#pragma each NAME, BOUND, REDUCTION: (WaveMultiPrefixSum, __BuiltinArithmeticType, WaveMultiSum) (WaveMultiPrefixProduct, __BuiltinArithmeticType, WaveMultiProduct) (WaveMultiPrefixMin, __BuiltinArithmeticType, WaveMultiMin) (WaveMultiPrefixMax, __BuiltinArithmeticType, WaveMultiMax) (WaveMultiPrefixBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WaveMultiPrefixBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WaveMultiPrefixBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(V<T> value, uint4 mask) { return REDUCTION(value, mask & __earlierLanes()); }

// Combines the values of the lanes of the mask.
#pragma each NAME, BOUND, REDUCTION: (WaveMaskSum, __BuiltinArithmeticType, WaveMultiSum) (WaveMaskProduct, __BuiltinArithmeticType, WaveMultiProduct) (WaveMaskMin, __BuiltinArithmeticType, WaveMultiMin) (WaveMaskMax, __BuiltinArithmeticType, WaveMultiMax) (WaveMaskBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WaveMaskBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WaveMaskBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(WaveMask mask, V<T> value) { return REDUCTION(value, uint4(mask, 0u, 0u, 0u)); }

// Combines the values of the lanes of the mask before this one.
#pragma each NAME, BOUND, REDUCTION: (WaveMaskPrefixSum, __BuiltinArithmeticType, WaveMultiSum) (WaveMaskPrefixProduct, __BuiltinArithmeticType, WaveMultiProduct) (WaveMaskPrefixMin, __BuiltinArithmeticType, WaveMultiMin) (WaveMaskPrefixMax, __BuiltinArithmeticType, WaveMultiMax) (WaveMaskPrefixBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WaveMaskPrefixBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WaveMaskPrefixBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(WaveMask mask, V<T> value) { return REDUCTION(value, uint4(mask, 0u, 0u, 0u) & __earlierLanes()); }

// Combines the values of the lanes of the mask before this one.
#pragma each NAME, BOUND, REDUCTION: (WaveMultiPrefixExclusiveSum, __BuiltinArithmeticType, WaveMultiSum) (WaveMultiPrefixExclusiveProduct, __BuiltinArithmeticType, WaveMultiProduct) (WaveMultiPrefixExclusiveMin, __BuiltinArithmeticType, WaveMultiMin) (WaveMultiPrefixExclusiveMax, __BuiltinArithmeticType, WaveMultiMax) (WaveMultiPrefixExclusiveBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WaveMultiPrefixExclusiveBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WaveMultiPrefixExclusiveBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(V<T> value, uint4 mask) { return REDUCTION(value, mask & __earlierLanes()); }

// Combines the values of the lanes of the mask up to and including this one.
#pragma each NAME, BOUND, REDUCTION: (WaveMultiPrefixInclusiveSum, __BuiltinArithmeticType, WaveMultiSum) (WaveMultiPrefixInclusiveProduct, __BuiltinArithmeticType, WaveMultiProduct) (WaveMultiPrefixInclusiveMin, __BuiltinArithmeticType, WaveMultiMin) (WaveMultiPrefixInclusiveMax, __BuiltinArithmeticType, WaveMultiMax) (WaveMultiPrefixInclusiveBitAnd, __BuiltinLogicalType, WaveMultiBitAnd) (WaveMultiPrefixInclusiveBitOr, __BuiltinLogicalType, WaveMultiBitOr) (WaveMultiPrefixInclusiveBitXor, __BuiltinLogicalType, WaveMultiBitXor)
V<T> NAME<T : BOUND>(V<T> value, uint4 mask) { return REDUCTION(value, mask & WaveGetLaneLeMask()); }
