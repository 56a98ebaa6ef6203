// What Slang 2026 no longer allows.
#language slang 2026

struct Animal { int legs; }
struct Cat : Animal /* ERROR "cannot inherit" */ {}
[RemovedSince(2026, "use Animal")] struct Beast {}

interface ILight { float power(); }
struct Lamp : ILight { float power() { return 1; } }
struct Dark { ILight lights[2]; }
struct Lit { ILight light = Lamp(); Optional<ILight> spare; }

void furnish() {
    Beast /* ERROR "removed" */ beast;
    ILight light = { /* ERROR "ILight has no default" */};
    Dark dark = { /* ERROR "ILight has no default" */};
    Lit lit = {};
}
