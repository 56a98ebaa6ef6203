// Derivatives that the program supplies or stops, and derivatives of derivatives.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"
#include "slopes.slangh"

// Rounding is flat, but these let the derivative straight through.
[ForwardDerivative(snapForward)]
float snap(float x) { return round(x); }

DifferentialPair<float> snapForward(DifferentialPair<float> x) { return diffPair(snap(x.p), x.d); }

[BackwardDerivativeOf(snap)]
void snapBackward(inout DifferentialPair<float> x, float dResult) { x = diffPair(x.p, dResult); }

[Differentiable]
float snapped(float x, int n) { return n * snap(x) * x; }

float stepped(float x) { return x < 0 ? 0 : 1; }

[PrimalSubstituteOf(stepped)] [Differentiable]
float ramp(float x) { return 0.25 * x; }

[TreatAsDifferentiable]
float flat(float x) { return 3 * x; }

float plain(float x) { return 5 * x; }

[Differentiable]
float scaled(float x, no_diff float scale) { return x * scale; }

[Differentiable]
float stopped(float x, int n) { return stepped(x) + x * (flat(x) + no_diff plain(x) + detach(x)) + scaled(x, x * n); }

// Weights live in memory, and their derivatives are added up beside them.
static float gradient[4];

struct Weights : IDifferentiablePtrType
{
    typealias Differential = Weights;
    int first;

    [ForwardDerivative(skipForward)]
    Weights skip(int count) { return Weights(first + count); }

    static DifferentialPtrPair<Weights> skipForward(DifferentialPtrPair<Weights> pair, int count)
    {
        return DifferentialPtrPair<Weights>(pair.p.skip(count), pair.d.skip(count));
    }
}

[BackwardDerivative(accumulate)]
float weight(Weights weights, int i) { return weights.first + i; }

void accumulate(DifferentialPtrPair<Weights> weights, int i, float dResult) { gradient[weights.d.first + i] += dResult; }

[Differentiable]
float loss(Weights weights)
{
    float sum = 0;
    for (int i = 0; i < 2; i++)
        sum += weight(weights, i) * weight(weights.skip(i), 0);
    return sum;
}

[Differentiable]
float quartic(float x) { return x * x * x * x; }

[Differentiable]
float slopeOfQuartic(float x, int n) { return n * fwd_diff(quartic)(diffPair(x, 1.0)).d; }

void test(int thread)
{
    EXPECT_SLOPE(snapped, 2.25, thread, 4.25 * thread);
    EXPECT_SLOPE(stopped, 2.0, thread, 18.25 + 2 * thread);

    bwd_diff(loss)(DifferentialPtrPair<Weights>(Weights(thread), Weights(2)), 1);
    EXPECT(gradient[0] == 0 && gradient[2] == 2 * thread && gradient[3] == 2 * thread + 2);

    EXPECT_SLOPE(slopeOfQuartic, 2.0, thread, 48.0 * thread);
    EXPECT(fwd_diff(fwd_diff(quartic))(diffPair(diffPair(3.0, 1.0), diffPair(1.0, 0.0))).d.d == 108);
    EXPECT(fwd_diff(max)(diffPair(float(thread), 1.0), diffPair(4.0, 3.0)).d == (thread > 4 ? 1 : thread == 4 ? 2 : 3));
    EXPECT(fwd_diff(saturate)(diffPair(float(thread), 1.0)).d == (thread < 2 ? 1 : 0));
}
