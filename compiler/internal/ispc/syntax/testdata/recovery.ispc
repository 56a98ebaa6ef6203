// Each mistake is reported once, and parsing goes on after it.

struct Half {
    float x
    float /* ERROR `expected ";", found "float"` */ y;
    int flags : /* ERROR "no bit fields" */ 3;
    float z;
};

total /* ERROR "expected a declaration" */ = 3;

void statements(int n) {
    int a = n + ; /* ERROR "expected an expression" */
    if (a > ) /* ERROR "expected an expression" */ { a = 1; } else { a = 2; }
    for (int i = * ; /* ERROR "expected an expression" */ i < n; i++) { a++; }
    foreach (i = 0 , /* ERROR `expected "..."` */ n) a++;
    a = Half /* ERROR `"Half" is a type` */;
    a = 'x' /* ERROR "no character constants" */;
    launch[2] < /* ERROR "written without" */ work() >;
    launch /* ERROR "at most three" */ [1][2][3][4] work();
    int list[] = { 1, 2 3 /* ERROR `expected "}"` */ };
    a = 1 /* NOTE "seems to end here" */
    return /* ERROR `expected ";"` */;
}

void variadic(int first, ... /* ERROR "variable number" */);
void twice(int & & /* ERROR `expected ")"` */ x) { x = 1; }
template <typename T> int fine(T x);
template <typename T> T /* ERROR "must declare one function" */ variable;
extern "SYCL" /* ERROR "not supported" */ void device();
export { Undeclared /* ERROR "expected a type" */ };

void unfinished() {
    if (true) {
} /* ERROR "the file ends here" */
