// As in C, the conversion decides whether printf reads an integer's bits as signed, and its type does not.

enum Mask : uint { All = 0xFFFFFFFFu }

[shader("compute")]
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    printf("%d %i %u\n", 4294967295u - id, 0x80000000u + id, -1); // prints: -1 -2147483648 4294967295
    printf("%lld %d\n", 0xFFFFFFFFFFFFFFFEull + id, Mask.All);    // prints: -2 -1
    printf("%d %d\n", uint8_t(200 + id), uint16_t(65535 - id));   // prints: 200 65535
}
