// Functions, calls and templates that are refused.

void pick /* NOTE `a match is "void pick(varying int, varying float)"` */ /* NOTE "a candidate is" */ (int, float);
void pick(float, int);
void only(uniform int n);
void change(float &x);
task void job();
__attribute__((deprecated("use pick"))) void old();

void calls(int i, uniform float a[], uniform int (*each)()) {
    pick /* ERROR "is ambiguous" */ (i, i);
    pick /* ERROR `no overload of "pick" takes (uniform float * uniform)` */ (a);
    only(i /* ERROR `argument 1 of "only" must be "uniform int"` */);
    only /* ERROR "takes 1 argument, but the call passes 2" */ (1, 2);
    change(a[ /* ERROR "different address" */ i]);
    change(i /* ERROR "cannot refer to" */);
    i /* ERROR "can be called" */ (1);
    each /* ERROR "through a varying pointer" */ ();
    job /* ERROR "launch" */ ();
    launch only /* ERROR "task" */ (1);
    launch[i /* ERROR "number of tasks" */] job();
    old /* WARNING "deprecated: use pick" */ ();
    void *p = pick /* ERROR "is ambiguous" */;
}

int only /* ERROR "must differ in their parameters" */ (uniform int n);
void calls /* ERROR "already defined" */ (int, uniform float[], uniform int (*)()) {}
void job /* ERROR "other qualifiers" */ ();
task int busy /* ERROR "must return void" */ ();
inline noinline void torn /* ERROR "both inline and noinline" */ ();
export void entry(float x /* ERROR "must be uniform" */, uniform float<2> v /* ERROR "short vector" */);
export void entry /* ERROR "cannot be overloaded" */ ();
void gap(int a = 1, int b /* ERROR "needs a default" */);
void broken(Unknown /* ERROR "no type named" */ u);
void quiet() { broken(1); }

template <typename T> T half(T x) { return x >> /* ERROR "cannot be applied" */ 1; }
template <typename T> T same(T a, T b) { return a; }
template <typename U> U same /* ERROR "already defined" */ (U a, U b) { return b; }
template <typename T> T unused(T x) { return x.anything + y /* ERROR "not declared" */; }
template <float F /* ERROR "template parameter" */> void real();
template <> int8 same /* ERROR "never defined" */ <int8>(int8, int8);

void instances(int i, float x, int8 small) {
    half(i);
    half /* NOTE "in half<varying float>" */ (x);
    same /* ERROR "no overload" */ (i, x);
    same(small, small);
}

template <> int half /* ERROR "after its first use" */ <int>(int x) { return x; }
template <> void half /* ERROR "no template" */ <int>(int x, int y) {}
