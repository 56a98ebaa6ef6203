// Moving values between lanes, and combining them across the gang.

// Returns a bit for each lane, set where the lane is active.
inline uniform uint64 lanemask() { return __movmsk(__mask()); }

// Returns a bit for each lane, set where the lane is active and x is true.
inline uniform int packmask(varying bool x) { return __movmsk(x & __mask()); }

// Reports whether x is true in some active lane.
inline uniform bool any(varying bool x) { return __any(x & __mask()); }

// Reports whether x is true in every active lane.
inline uniform bool all(varying bool x) { return __all(x | !__mask()); }

// Reports whether x is false in every active lane.
inline uniform bool none(varying bool x) { return !any(x); }

// Is any, for code that is stamped both uniform and varying.
inline uniform bool __anywhere(varying bool x) { return __any(x & __mask()); }
inline uniform bool __anywhere(uniform bool x) { return x; }

// Returns the value of x in one lane.
#pragma each T: atomics
inline uniform T extract(varying T x, uniform int lane) { return __extract(x, lane); }

// Returns x with one lane replaced by value.
#pragma each T: atomics
inline varying T insert(varying T x, uniform int lane, uniform T value) { return __insert(x, lane, value); }

// Returns for every lane the value that x has in one lane.
#pragma each T: numbers
inline varying T broadcast(varying T x, uniform int lane) { return __shuffle(x, (varying int)lane); }

// Returns for each lane the value of x that is offset lanes further on, wrapping around the gang.
#pragma each T: numbers
inline varying T rotate(varying T x, uniform int offset) { return __shuffle(x, programIndex + offset); }

// Returns for each lane the value of x that is offset lanes further on, or zero if there is no such lane.
#pragma each T: numbers
inline varying T shift(varying T x, uniform int offset) {
    varying int lane = programIndex + offset;
    return __select((varying uint32)lane < TARGET_WIDTH, __shuffle(x, lane), (varying T)0);
}

// Returns for each lane the value in the lane that it names. With two values, the second one's lanes follow the first one's.
#pragma each T: numbers
inline varying T shuffle(varying T x, varying int lane) { return __shuffle(x, lane); }

#pragma each T: numbers
inline varying T shuffle(varying T low, varying T high, varying int lane) { return __shuffle(low, high, lane); }

#pragma each T: numbers
inline unmasked varying T __plus(varying T a, varying T b) { return a + b; }

// Combines all lanes, by folding the gang in half until one is left.
#pragma each NAME, COMBINE: (__fold_add, __plus) (__fold_min, __min) (__fold_max, __max)
#pragma each T: numbers
inline unmasked uniform T NAME(varying T x) {
    if (TARGET_WIDTH > 16) x = COMBINE(x, __shuffle(x, programIndex ^ 16));
    if (TARGET_WIDTH > 8) x = COMBINE(x, __shuffle(x, programIndex ^ 8));
    if (TARGET_WIDTH > 4) x = COMBINE(x, __shuffle(x, programIndex ^ 4));
    if (TARGET_WIDTH > 2) x = COMBINE(x, __shuffle(x, programIndex ^ 2));
    if (TARGET_WIDTH > 1) x = COMBINE(x, __shuffle(x, programIndex ^ 1));
    return __extract(x, 0);
}

// Returns the sum of x over the active lanes, in the type of x.
#pragma each T: numbers
inline uniform T reduce_add(varying T x) { return __fold_add(__select(__mask(), x, (varying T)0)); }

// Returns the smallest x among the active lanes.
#pragma each T: numbers
inline uniform T reduce_min(varying T x) { return __fold_min(__select(__mask(), x, (varying T)T_HIGHEST)); }

// Returns the largest x among the active lanes.
#pragma each T: numbers
inline uniform T reduce_max(varying T x) { return __fold_max(__select(__mask(), x, (varying T)T_LOWEST)); }

inline uniform int __first_active() { return __ctz(__movmsk(__mask())); }

// Reports whether x is the same in all active lanes. If it is, and value is given, it is stored there.
#pragma each T: numbers
inline uniform bool reduce_equal(varying T x) { return all(x == __extract(x, __first_active())); }

#pragma each T: numbers
inline uniform bool reduce_equal(varying T x, uniform T * uniform value) {
    uniform bool equal = reduce_equal(x);
    if (equal)
        *value = __extract(x, __first_active());
    return equal;
}

// Combines the lanes before each lane. Every step doubles how far back a lane has looked.
#pragma each NAME, OPERATOR: (__scan_add, +) (__scan_or, |)
#pragma each T: integers
inline unmasked varying T NAME(varying T x) {
    x = shift(x, -1);
    if (TARGET_WIDTH > 1) x = x OPERATOR shift(x, -1);
    if (TARGET_WIDTH > 2) x = x OPERATOR shift(x, -2);
    if (TARGET_WIDTH > 4) x = x OPERATOR shift(x, -4);
    if (TARGET_WIDTH > 8) x = x OPERATOR shift(x, -8);
    if (TARGET_WIDTH > 16) x = x OPERATOR shift(x, -16);
    return x;
}

// Returns for each lane the sum of x over the active lanes before it.
#pragma each T: integers
inline varying T exclusive_scan_add(varying T x) { return __scan_add(__select(__mask(), x, (varying T)0)); }

// Floats are added in lane order, so that each sum rounds as it would in a serial loop.
#pragma each T: floats
varying T exclusive_scan_add(varying T x) {
    varying T before = 0;
    uniform T sum = 0;
    foreach_active (lane) {
        before = sum;
        sum += __extract(x, (uniform int)lane);
    }
    return before;
}

// Returns for each lane the bitwise or of x over the active lanes before it.
#pragma each T: integers
inline varying T exclusive_scan_or(varying T x) { return __scan_or(__select(__mask(), x, (varying T)0)); }

// Returns for each lane the bitwise and of x over the active lanes before it. The first gets all ones.
#pragma each T: integers
inline varying T exclusive_scan_and(varying T x) { return ~exclusive_scan_or(~x); }
