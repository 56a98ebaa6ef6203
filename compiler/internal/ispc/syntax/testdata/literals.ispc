// Malformed numbers, strings and pragmas.

int a = 12abc /* ERROR "not a number" */, b = 1uLl /* ERROR "not a number" */, c = 0x /* ERROR "not a number" */;
int d = 18446744073709551616 /* ERROR "64 bits" */, e = 99999999999G /* ERROR "64 bits" */;
int f = 017 /* WARNING "its value is 15" */, g = 007;
double h = 3d /* ERROR "decimal point" */, i = 1.2.3 /* ERROR "not a number" */, j = 0x3p0 /* ERROR "0 or 1" */;

# /* WARNING "unknown pragma" */ pragma optimize

void loops() {
    print("\q" /* ERROR "not an escape" */);
# /* ERROR "positive integer" */ pragma unroll(-1)
    while (true) {}
# /* ERROR "a loop must follow" */ pragma nounroll
    return;
#pragma unroll 2
#pragma unroll
    do /* ERROR "more than one" */ {} while (true);
}
