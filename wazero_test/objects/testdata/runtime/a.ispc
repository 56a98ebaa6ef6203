extern "C" float c_add(float x, int y);

export void greet(uniform float x) { print("o% ", x); }
export void require_positive(uniform int x) { assert(x > 0); }
export uniform bool has_clock() { return clock() != 0 && num_cores() == 1; }
export uniform float add_in_c() { return reduce_max(c_add(programIndex, 2)); }
export uniform int increment(uniform int *uniform counter) { return atomic_add_global(counter, 1); }
