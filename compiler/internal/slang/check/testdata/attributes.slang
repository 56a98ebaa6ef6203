// Attributes, and what they ask of the uses of a declaration.
[WaveSize(32)] void wide() {}
[WaveSize /* ERROR "power of two" */(24)] void odd() {}
[anyValueSize /* ERROR "from 0 to 32767" */(40000)] interface IHuge {}
[maxvertexcount(Corners /* ERROR "not declared" */)] void emit() {}
[ForwardDerivative(slope /* ERROR "not declared" */)] float height(float x) { return x; }

[__AttributeUsage(_AttributeTargets.Var)] struct UnitAttribute { String name; }
[Unit("m")] uniform float reach;
[Unit(3 /* ERROR "expected String" */)] uniform float width;
[Unit("m", 2 /* ERROR "no field" */)] uniform float depth;
[Unit /* ERROR "cannot be applied to this kind" */("s")] void wait() {}

[RemovedSince(2018, "use fresh")] int stale() { return 0; }
int stale(int overload) { return 1; }
[RemovedSince(2026, "going")] [deprecated("use int")] typealias Aging = int;
[RemovedSince /* ERROR "from -1 to 9999" */(12345, "never")] struct Eternal {}
void age() {
    stale( /* ERROR "use fresh" */);
    Aging /* WARNING "deprecated: use int" */ a = stale(1);
}

[NoDiscard] void shout /* ERROR "returns nothing" */() {}
[NoDiscard] bool lock() { return true; }
void enter(bool eager) {
    lock( /* ERROR "must be used" */);
    eager && (lock( /* ERROR "must be used" */));
    for (int i = 0; i < 2; lock( /* ERROR "must be used" */), i++) {}
    lock() && eager;
    bool(lock());
    (void)lock();
}
