// The .lir files in this directory are this program's IR in the earlier text form, which a59aad2
// printed with "opt --library --dump STEP". They stand for stored edits: never regenerate them.

//TEST_INPUT: ubuffer(data=[0], count=16, stride=4):out,name=results
RWStructuredBuffer<int> results;

int getLength<let N : int>() { return (N << 1) + sizeof(vector<int, N>); }

[numthreads(1, 1, 1)]
void computeMain(uint3 id : SV_DispatchThreadID)
{
    int n = int(id.x) - 7;
    uint u = uint(n);
    float x = float(n) * 0.5;
    results[0] = n / 2 * 10 + n % 2;
    results[1] = int(u / 0x10000000u);
    results[2] = n >> 1;
    results[3] = int(u >> 28);
    results[4] = n << 2;
    results[5] = min(n, 3) + max(n, 3);
    results[6] = int(min(u, 3u));
    results[7] = int(max(x, -1.0) + min(x, 0.0) * 2.0);
    results[8] = int(n < 1) + 2 * int(u < 1u) + 4 * int(n > -8) + 8 * int(x >= 0.0);
    results[9] = int(floor(x) * abs(x));
    results[10] = int(round(exp2(float(-n))));
    results[11] = int(x % 2.0 * 10.0);
    int2 chosen = select(int2(n, -n) > 0, int2(1, 2), int2(30, 40));
    results[12] = chosen.x + chosen.y;
    results[13] = int(countbits(u));
    results[14] = ~n & 14 | 16 ^ -n;
    results[15] = getLength<3>();
}
