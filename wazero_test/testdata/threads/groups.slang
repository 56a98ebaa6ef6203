// Many groups use their own shared and private variables, and fight over a few atomics.

//TEST_INPUT: ubuffer(data=[0 0 0 0 0 0], stride=4):out,name=totals
RWStructuredBuffer<int> totals;
//TEST_INPUT: ubuffer(data=[0], stride=4):out,name=halves
RWStructuredBuffer<Atomic<float>> halves;
//TEST_INPUT: ubuffer(data=[0 0], stride=4):out,name=mailbox
RWStructuredBuffer<Atomic<uint>> mailbox;

groupshared int partial[50];
static int own = 7;

[shader("compute")] [numthreads(50, 1, 1)]
void computeMain(uint3 group : SV_GroupID, uint thread : SV_GroupIndex) {
    int number = int((group.z * 20 + group.y) * 30 + group.x);
    own += number;
    partial[thread] = own;
    GroupMemoryBarrierWithGroupSync();
    int sum = 0;
    for (int i = 0; i < 50; i++)
        sum += partial[i];
    InterlockedAdd(totals[0], int(sum == 50 * (7 + number) && own == 7 + number));
    InterlockedMin(totals[1], -number);
    InterlockedMax(totals[2], number);
    InterlockedXor(totals[3], number + 1);
    int seen = 0, expected;
    do {
        expected = seen;
        InterlockedCompareExchange(totals[4], expected, expected + 2, seen);
    } while (seen != expected);
    halves[0].add(0.5);
    mailbox[0].store(9);
    mailbox[1].max(mailbox[0].load());
    if (thread == 0)
        InterlockedAdd(totals[5], number);
#ifdef SPEAK
    if (thread == 0)
        printf("task %d says %d and %d\n", number, 0, number);
#endif
}
