// Functions that shading languages have only for floats.
RWStructuredBuffer<double2> values;

[shader("compute")] [numthreads(1, 1, 1)]
void computeMain() {
    double2 x = values[0];
    values[1] = sin(x) + cos(x) + tan(x) + asin(x) + acos(x) + atan(x) + atan2(x, x.yx);
    values[2] = sinh(x) + cosh(x) + tanh(x) + asinh(x) + acosh(x) + atanh(x);
    values[3] = exp(x) + exp2(x) + log(x) + log2(x) + log10(x) + pow(x, x.yx) + sqrt(x);
}
