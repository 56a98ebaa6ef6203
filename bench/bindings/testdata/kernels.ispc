export uniform int add(uniform int a, uniform int b) { return a + b; }

export void saxpy(uniform int n, uniform float a, const uniform float x[], uniform float y[]) {
    foreach (i = 0 ... n)
        y[i] += a * x[i];
}

export uniform float iterate(uniform int count) {
    float x = programIndex;
    for (uniform int i = 0; i < count; i++)
        x = sqrt(x + 2);
    return reduce_add(x);
}
