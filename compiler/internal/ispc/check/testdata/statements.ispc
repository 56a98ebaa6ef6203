// Statements that are refused.

int jumps(int i, uniform int n) {
    break /* ERROR "belongs in a loop or a switch" */;
    foreach (j = 0 ... i /* ERROR "the end of a range" */) {
        foreach /* ERROR "cannot be nested" */ (k = 0 ... n) {}
        while (i) break;
        if (j) break /* ERROR "cannot leave a foreach" */;
        return /* ERROR "cannot leave a foreach" */ 1;
    }
    switch (i) {
    case /* NOTE "earlier occurrence" */ 1:
    case /* ERROR `already has "case 1"` */ 3 - 2:
    case n /* ERROR "constant integer" */:
        continue /* ERROR "belongs in a loop" */;
        if (i) { case /* ERROR "not supported" */ 4:; }
    }
    default /* ERROR "belong in a switch" */:
    if (n) int inner;
    inner /* ERROR "not declared" */ = 1;
    return /* ERROR "must return" */;
}

void gotos(int i, uniform int n) {
finish:
    if (i) n = 1;
    else if (n) goto /* ERROR "uniform control flow" */ finish;
    while (n) {
        if (n > 1) goto /* ERROR "uniform control flow" */ finish;
        if (i) break;
    }
    goto /* ERROR `did you mean "finish"?` */ finsh;
    goto /* ERROR "into varying" */ inside;
    if (i) { inside:; }
finish /* ERROR "already has a label" */:
    return n /* ERROR "returns void" */;
}
