// A pointer or a handle keeps all 64 of the bits that it was made from.
// prints: 89abcdef 1234567 7 9

struct Held { int* pointer; }

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain(uint id : SV_DispatchThreadID)
{
    Held held[2];
    held[id].pointer = reinterpret<int*>(0x0123456789abcdefull + id);
    uint2 words = reinterpret<uint2>(held[id]);
    uint2 handle = reinterpret<uint2>(DescriptorHandle<StructuredBuffer<float>>(uint2(7, 9 + id)));
    printf("%x %x %d %d\n", words.x, words.y, handle.x, handle.y);
}
