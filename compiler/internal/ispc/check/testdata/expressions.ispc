// Expressions that are refused. Each mistake gives one error, however it is used afterwards.

struct Ray { float origin, length; };
struct Tagged { uniform int tag; const int fixed; };
enum Side { LEFT, RIGHT };

void names(float radius, Ray ray, Ray *p) {
    radius = 1 + raduis /* ERROR `did you mean "radius"?` */ * 2;
    radius = sqtr /* ERROR `did you mean "sqrt"?` */ (radius);
    radius = taskIndex /* ERROR "only in a task" */;
    radius = ray.lenght /* ERROR `did you mean "length"?` */;
    radius = p.origin /* ERROR `use "->"` */ + ray->origin /* ERROR `use "."` */;
}

void conversions(int i, void *any, const float *readOnly, varying float * uniform wide) {
    uniform int u = i /* ERROR "a varying value cannot become uniform" */;
    u = ( /* ERROR "cannot cast" */ uniform int)i;
    Side side = 1 /* ERROR "requires a cast" */;
    float *p = any /* ERROR "requires a cast" */;
    p = wide /* ERROR "different variability" */;
    p = readOnly /* WARNING "discards const" */;
    i *= /* WARNING "drops any fraction" */ 0.5;
    i = i / /* WARNING "by zero" */ 0;
}

void operators(float x, bool b, Ray ray, float<2> two, float<3> three, void *any, int *p) {
    x % /* ERROR "cannot be applied" */ 2;
    b + /* ERROR "cannot be applied" */ b;
    ~ /* ERROR "cannot be applied" */ x;
    ray + /* ERROR "no operator+(varying Ray, varying Ray)" */ ray;
    two * /* ERROR "to a common type" */ three;
    two.z /* ERROR `no element "z"` */;
    any + /* ERROR "needs the size" */ 1;
    * /* ERROR "cannot be dereferenced" */ any;
    x[ /* ERROR "can be indexed" */ 0];
    p = b ? /* ERROR "to a common type" */ p : x;
    if (ray /* ERROR "a condition" */) delete /* ERROR "takes a pointer" */ x;
    print /* ERROR "for 2 values" */ ("% %", x);
    print("%", ray /* ERROR "takes numbers" */);
}

void stores(const int limit /* NOTE "declared here" */, uniform Tagged list[], int i, float<2> v, soa<4> Ray block[]) {
    limit = /* ERROR `an lvalue of type "const varying int"` */ 1;
    (i + 1)++ /* ERROR "cannot assign to an rvalue" */;
    & /* ERROR "address of an rvalue" */ 3;
    v.yx = /* ERROR "one element" */ v;
    int a[2];
    a = /* ERROR "an array cannot be assigned" */ a;
    a[5 /* WARNING "outside" */] = 0;
    Tagged t = list[ /* ERROR `stores only one "uniform int tag"` */ i];
    t = /* ERROR `"fixed" is const` */ t;
    int &unbound /* ERROR "needs an initializer" */;
    int &scattered = a[ /* ERROR "different address in each lane" */ i];
    float &other = i /* ERROR "cannot refer to" */;
    soa<4> Ray whole;
    Ray one = whole /* ERROR "whole block" */;
}

float fractions(int i) { return max(i, 2.0) + max(i, 0.5 /* WARNING "changes its value" */); }

int misspelled(int x) { return reduceAdd /* ERROR "did you mean \"reduce_add\"" */ (x); }
