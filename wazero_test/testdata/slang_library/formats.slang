import printing;

enum Side { Left = -1, Right = 1 }

[numthreads(2, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    printf("thread %u says %s\n", id, id == 0 ? "first" : "second");
    // prints: thread 0 says first
    // prints: thread 1 says second
    if (id > 0)
        return;
    printf("[%5d] [%-5d] [%05d] [%+d] [%.3d] 100%%\n", 42, 42, -42, 0, 7); // prints: [   42] [42   ] [-0042] [+0] [007] 100%
    printf("%x %#X %#o %c %lld %u\n", -1, 255, 8, 'k', int64_t.minValue, true); // prints: ffffffff 0XFF 010 k -9223372036854775808 1
    printf("%f %.2f %.0f %.0f %8.3f|\n", 0.1, 9.999, 0.5, 1.5, -2.0); // prints: 0.100000 10.00 0 2   -2.000|
    printf("%.20f %.0f\n", 0.1l, 1e22l); // prints: 0.10000000000000000555 10000000000000000000000
    printf("%e %.1E %e\n", 1234.5, 0.000996, 5e-324l); // prints: 1.234500e+03 1.0E-03 4.940656e-324
    printf("%g %g %g %g %g\n", 100.0, 0.5, 1e6, 0.00001l, 0.0); // prints: 100 0.5 1e+06 1e-05 0
    printf("%f %F %f [%6.3s]\n", -1.#INF, 1.#INF, 0.0 / id, "abcdef"); // prints: -inf INF nan [   abc]
    printf("%d %x\n", Side.Right, Side.Left); // prints: 1 ffffffff
    print("%e\n", 12.5); // prints: 1.250000e+1
}
