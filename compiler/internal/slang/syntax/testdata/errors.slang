// Each mistake is reported once, and the parser carries on after it.
int first( { /* ERROR "expected a type" */ }

void statements(int n) {
    int a = ; /* ERROR "expected an expression" */
    a = 1
    return /* ERROR `expected ";"` */;
    for (int i = 0; i < n i /* ERROR `expected ";"` */ ++) { a++; }
    do { } until /* ERROR `expected "while"` */ (a);
    float b = 1.0q /* ERROR "is not a number" */ + 08 /* ERROR "is not a number" */;
    uint64_t c = 18446744073709551616 /* ERROR "does not fit in 64 bits" */;
    uint d = 'ab' /* ERROR "exactly one character" */;
    printf("\q" /* ERROR "not an escape" */);
}

struct Members {
    __subscript /* ERROR `needs "->"` */ (int i) { get { return 0; } }
    property int size { fetch /* ERROR "expected get, set or ref" */; }
    int operator . /* ERROR "is not an operator" */ (int other);
    int fine;
}

enum Mode { Slow Fast /* ERROR `expected "}"` */ }
void constrained<T>() where T = /* ERROR `expected ":"` */ int {}
} /* ERROR "expected a type" */
int last;
