// fwd_diff and bwd_diff, what they may be applied to, and the rules for differentiable code.
[Differentiable] float square(float x) { return x * x; }
[ForwardDifferentiable] float forwardOnly(float x) { return x; }
float plain(float x) { return x; }

void use() {
    var pair = diffPair(1.0);
    let fixed = diffPair(1.0);
    DifferentialPair<float> y = square.fwd_diff(pair);
    fwd_diff(plain /* ERROR "needs plain to be [Differentiable]" */)(pair);
    bwd_diff(forwardOnly /* ERROR "[BackwardDerivative]" */)(pair, 1);
    fwd_diff(pair /* ERROR "takes a function" */);
    fwd_diff(square)(1.0 /* ERROR "expects DifferentialPair<float>" */);
    bwd_diff(square)(fixed /* ERROR "is a constant" */, 1);
}

[ForwardDerivative /* ERROR "DifferentialPair<float> fwd_diff(wrong)(DifferentialPair<float>)" */(plain)] float wrong(float x) { return x; }
[BackwardDerivativeOf /* ERROR "void bwd_diff(square)(inout DifferentialPair<float>, float)" */(square)] void tooFew(float d) {}
[PrimalSubstituteOf /* ERROR "must be too" */(square)] float rough(float x) { return x; }
[MaybeDifferentiable /* ERROR "only a requirement" */] void maybe() {}

interface ICurve {
    [Differentiable] float at(float x);
    [TreatAsDifferentiable /* ERROR "mark its implementation" */] float flat(float x);
}
struct Line : ICurve {
    float at /* ERROR "does not conform" */(float x) { return x; }
    float flat(float x) { return 0; }
}

struct Mixed : IDifferentiable { float kept; no_diff float lost; int count; }
float read(Mixed.Differential d) { return d.kept + d.lost /* ERROR "no member" */; }
struct Other : IDifferentiable { typealias Differential = Mixed.Differential; float kept; float extra /* ERROR "[DerivativeMember]" */; }

[Differentiable] float2 loops(float2 x, int n) {
    for (int i = 0; i < n; i++) x *= 2;
    [MaxIters(4)] while (x.x < 9) x *= 2;
    while /* ERROR "needs [MaxIters(n)]" */ (x.y < 9) x *= 2;
    return x > 0 ? /* ERROR "use select" */ x : -x;
}

void defaults(int a = 1, int b /* ERROR "needs a default value" */) {}
