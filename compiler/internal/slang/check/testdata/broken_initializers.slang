// A variable stays declared, whatever is wrong with its value.
static const int size = 1 + ; /* ERROR "expected an expression" */

int f() {
    int a = size, b = ; /* ERROR "expected an expression" */
    let c = 2 3 /* ERROR `expected ";"` */;
    return a + b + c;
}
