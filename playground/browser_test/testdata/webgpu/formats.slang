// Every conversion and flag. The host formats what a GPU prints, and the library what the CPU does.
import playground;
import printing;

static const float reals[] = { 0.0, 0.5, 1.5, 2.5, -0.125, 9.9999995, 123456.5, 999999.5, 1e-5, 0.0001, 3e38, -1e-30, 0.1 };
static const int integers[] = { 0, 7, -7, 255, 2147483647, -2147483647 - 1 };

[playground::ZEROS(1)]
RWStructuredBuffer<uint> zero;

[shader("compute")]
[numthreads(1, 1, 1)]
[playground::CALL(1, 1, 1)]
void show()
{
    for (int i = 0; i < 13; i++) {
        float x = reals[i];
        printf("%f %.0f %#.0f %+9.2f %-9.1f| %09.3f % f %.20f\n", x, x, x, x, x, x, x, x);
        printf("%e %.0E %g %G %#g %.3g %.0g %12g\n", x, x, x, x, x, x, x, x);
        print("%e\n", x);
    }
    for (int i = 0; i < 6; i++) {
        int n = integers[i];
        printf("%d %5i %-5d| %05d %+d %.3d %u %x %#X %#o %#010x %ld %f\n", n, n, n, n, n, n, n, n, n, n, n, n, n);
    }
    printf("%f %5F %g\n", asfloat(zero[0] | 0x7F800000), asfloat(zero[0] | 0xFF800000), asfloat(zero[0] | 0x80000000));
    printf("%s|%6s|%-6.2s|%c|%d|%d|100%%|é\n", "one", "two", "three", 65, true, 2.75);
    printf("%v3.1f; %3v2d; %.1f; %u\n", float3(1, 2, 3), int2(-1, 5), float2(0.25, 0.75), 4000000000u);
    printf("too few: %d %d and so on\n", 1);
    printf("\ntoo many\n", 1);
}
