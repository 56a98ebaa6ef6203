// The types that automatic differentiation is expressed with.

// A type that has derivatives.
interface IDifferentiable {
    associatedtype Differential : IDifferentiable where Differential.Differential == Differential;
    static Differential dzero();
    static Differential dadd(Differential a, Differential b);
    // The compiler keeps a derivative in a shadow: a This in which only the floats count.
    static This __toShadow(Differential differential);
    static Differential __fromShadow(This shadow);
}

// A pointer-like type whose derivative is another pointer.
interface IDifferentiablePtrType {
    associatedtype Differential : IDifferentiablePtrType;
}

// An IMutatingFunc that has derivatives.
interface IDifferentiableMutatingFunc<TResult, each TParam> : IMutatingFunc<TResult, expand each TParam> {}

// An IFunc that has derivatives.
interface IDifferentiableFunc<TResult, each TParam> : IFunc<TResult, expand each TParam>, IDifferentiableMutatingFunc<TResult, expand each TParam> {}

extension<T : __BuiltinFloatingPointType> T : IDifferentiable {
    typealias Differential = T;
    static T dzero() { return T(0); }
    static T dadd(T a, T b) { return a + b; }
    static T __toShadow(T differential) { return differential; }
    static T __fromShadow(T shadow) { return shadow; }
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IDifferentiable {
    typealias Differential = vector<T, N>;
    static This dzero() { return __zero<This>(); }
    static This dadd(This a, This b) { return a + b; }
    static This __toShadow(This differential) { return differential; }
    static This __fromShadow(This shadow) { return shadow; }
}

extension<T : __BuiltinFloatingPointType, let N : int, let M : int> matrix<T, N, M> : IDifferentiable {
    typealias Differential = matrix<T, N, M>;
    static This dzero() { return __zero<This>(); }
    static This dadd(This a, This b) { return a + b; }
    static This __toShadow(This differential) { return differential; }
    static This __fromShadow(This shadow) { return shadow; }
}

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable {
    typealias Differential = Array<T.Differential, N>;
    static Differential dzero() { return makeArrayFromElement<T.Differential, N>(T.dzero()); }
    static Differential dadd(Differential a, Differential b) {
        Differential sum = a;
        for (int i = 0; i < N; i++)
            sum[i] = T.dadd(a[i], b[i]);
        return sum;
    }
    static This __toShadow(Differential differential) {
        This shadow;
        for (int i = 0; i < N; i++)
            shadow[i] = T.__toShadow(differential[i]);
        return shadow;
    }
    static Differential __fromShadow(This shadow) {
        Differential differential;
        for (int i = 0; i < N; i++)
            differential[i] = T.__fromShadow(shadow[i]);
        return differential;
    }
}

extension<each T : IDifferentiable> Tuple<expand each T> : IDifferentiable {
    typealias Differential = Tuple<expand (each T).Differential>;
    static Differential dzero() { return makeTuple(expand (each T).dzero()); }
    static Differential dadd(Differential a, Differential b) { return makeTuple(expand (each T).dadd(each a, each b)); }
    static This __toShadow(Differential differential) { return makeTuple(expand (each T).__toShadow(each differential)); }
    static Differential __fromShadow(This shadow) { return makeTuple(expand (each T).__fromShadow(each shadow)); }
}

// A derivative of none counts as zero.
extension<T : IDifferentiable> Optional<T> : IDifferentiable {
    typealias Differential = Optional<T.Differential>;
    static Differential dzero() { return none; }
    static Differential dadd(Differential a, Differential b) {
        if (a.hasValue && b.hasValue)
            return T.dadd(a.value, b.value);
        return a.hasValue ? a : b;
    }
    static This __toShadow(Differential differential) { return differential.hasValue ? T.__toShadow(differential.value) : __zero<T>(); }
    static Differential __fromShadow(This shadow) { return T.__fromShadow(shadow.value); }
}

extension<T : IDifferentiablePtrType, let N : int> Array<T, N> : IDifferentiablePtrType {
    typealias Differential = Array<T.Differential, N>;
}

// A value p, and its derivative d.
struct DifferentialPair<T : IDifferentiable> : IDifferentiable {
    typealias Differential = DifferentialPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;
    T p;
    T.Differential d;
    __init(T primal, T.Differential differential) {
        p = primal;
        d = differential;
    }
    property v : T { get { return p; } }
    T getPrimal() { return p; }
    T.Differential getDifferential() { return d; }
}

// A pointer-like value p, and the pointer to its derivative, d.
struct DifferentialPtrPair<T : IDifferentiablePtrType> {
    T p;
    T.Differential d;
    __init(T primal, T.Differential differential) {
        p = primal;
        d = differential;
    }
}

// Pairs a value with its derivative, which is zero if it is left out.
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential differential) { return DifferentialPair<T>(primal, differential); }
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return DifferentialPair<T>(primal, T.dzero()); }

// Replaces the value of a pair.
void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }

// Replaces the derivative of a pair.
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential differential) { pair.d = differential; }

// Replaces both components of a pair.
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential differential) { pair = DifferentialPair<T>(primal, differential); }

// Returns x, with no derivative.
[TreatAsDifferentiable] T detach<T>(T x) { return x; }

// What the checker calls around fwd_diff, bwd_diff and a derivative that the program supplies.
T __shadowOf<T : IDifferentiable>(T.Differential differential) { return T.__toShadow(differential); }

T.Differential __differentialOf<T : IDifferentiable>(T shadow) { return T.__fromShadow(shadow); }

DifferentialPair<T> __pairOf<T : IDifferentiable>(T primal, T shadow) { return DifferentialPair<T>(primal, T.__fromShadow(shadow)); }

DifferentialPair<Optional<T>> __pairOfOptional<T : IDifferentiable>(Optional<T> primal, Optional<T> shadow) {
    var pair = __pairOf(primal, shadow);
    pair.d.hasValue = primal.hasValue;
    return pair;
}

Tuple<expand each T> __primalsOf<each T : IDifferentiable>(expand DifferentialPair<each T> pairs) { return makeTuple(expand (each pairs).p); }

Tuple<expand each T> __shadowsOf<each T : IDifferentiable>(expand DifferentialPair<each T> pairs) { return makeTuple(expand (each T).__toShadow((each pairs).d)); }

void __updateAll<each T : IDifferentiable>(Tuple<expand each T> shadows, inout expand DifferentialPair<each T> pairs) { expand updateDiff(each pairs, (each T).__fromShadow(each shadows)); }

// Substitutes for copysign, whose derivative is zero where y changes sign.
V<T> __copysignWithEdge<T : __BuiltinFloatingPointType>(V<T> x, V<T> y) { return select(y == T(0), no_diff copysign(x, y), select(y < T(0), -abs(x), abs(x))); }

// Substitute for clamp and saturate, so that at either limit the derivative is all that of x.
V<T> __clampWithEdges<T : __BuiltinArithmeticType>(V<T> x, V<T> low, V<T> high) {
    V<T> raised = select(x >= low, x, low);
    return select(raised > high, high, raised);
}

V<T> __saturateWithEdges<T : __BuiltinFloatingPointType>(V<T> x) { return __clampWithEdges(x, V<T>(T(0)), V<T>(T(1))); }
