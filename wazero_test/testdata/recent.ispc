// What ISPC has gained lately: function templates, and arithmetic in float16.

template <typename T> T larger(T a, T b) {
    if (a > b)
        return a;
    return b;
}

template <typename T, int N> T sumOf(T values[]) {
    T sum = 0;
    for (uniform int i = 0; i < N; i++)
        sum += values[i];
    return sum;
}

template <typename T> uniform int width() { return 8 * sizeof(uniform T); }
template <> uniform int width<bool>() { return 1; }

export void main() {
    assert(larger(programIndex, (varying int)2) == max(programIndex, 2) && larger<double>(1, 0.5) == 1);
    float values[3] = {1, 2, programIndex};
    assert((sumOf<float, 3>(values)) == 3 + programIndex);
    assert(width<int16>() == 16 && width<bool>() == 1);

    float16 half = 2048 + (programIndex >> 8);
    assert(half + 1.0f16 == 2048 && half + 3.0f16 == 2052 && half * 64.0f16 > 1e30f);
    uniform float16 stored[19];
    foreach (i = 0 ... 19) {
        stored[i] = (float16)i / 3.0f16;
        if (i > 9)
            stored[i] = -sqrt(stored[i]);
    }
    assert(stored[1] == 0.333251953125f && stored[12] == -2);
    print("% %\n", (float)stored[programIndex], (double)stored[18]);
}
