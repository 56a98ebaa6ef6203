// Atomic operations on doubles, 64-bit integers and pairs of halves, and arithmetic on packed bytes.
//TEST_INPUT: set bytes = ubuffer(stride=4, count=6)
//TEST_INPUT: set pairs = ubuffer(stride=4, count=1)
RWByteAddressBuffer bytes;
uniform half2* pairs;

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    double oldDouble;
    bytes.InterlockedAddF64(0, 1.5, oldDouble);
    bytes.InterlockedAddF64(0, 2.0, oldDouble);
    printf("%.1f %.1f\n", oldDouble, bytes.Load<double>(0)); // prints: 1.5 3.5

    int64_t oldInteger;
    bytes.InterlockedCompareStore64(8, 0, 5ull << 32);
    bytes.InterlockedCompareExchange64(8, 5ll << 32, 7ll, oldInteger);
    printf("%d %d %d\n", int(oldInteger >> 32), bytes.Load(8), bytes.Load(12)); // prints: 5 7 0

    float oldFloat;
    bytes.Store(16, 0.5);
    bytes.InterlockedExchangeFloat(16, -2.0, oldFloat);
    printf("%.1f %.1f\n", oldFloat, bytes.Load<float>(16)); // prints: 0.5 -2.0

    half2 oldPair;
    InterlockedAddF16x2(pairs, half2(1, 2), oldPair);
    InterlockedAddF16x2(pairs, half2(3, 4), oldPair);
    printf("%.0f %.0f %.0f\n", float(oldPair.y), float(pairs[0].x), float(pairs[0].y)); // prints: 2 4 6

    uint4 sums = msad4(0x04000201, uint2(0x04030201, 0x08070605), uint4(10, 20, 30, 40));
    printf("%d %d %d %d\n", sums.x, sums.y, sums.z, sums.w); // prints: 10 23 36 49
    int4 color = D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 0.2));
    printf("%d %d %d %d\n", color.x, color.y, color.z, color.w); // prints: 0 127 255 51
}
