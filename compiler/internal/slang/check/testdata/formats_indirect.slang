// A format that is not written in its call may be any string that the program stores or passes.
void log(String format, float x) { printf(format, x); }

void f(bool isShort) {
    log("%g\n", 1);
    log("%a\n" /* ERROR "conversion 1 of this format is not supported" */, 1);
    let format = isShort ? "%d %d" : "%*d" /* ERROR "conversion 1 of this format is not supported" */;
    printf(format, 1, 2);
    printf( /* WARNING "the number of arguments after this format is 3" */format, 1, 2, 3);
    printf("%s", "%n");
    let text = "100%";
}
