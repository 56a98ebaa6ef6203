// The hidden counters of structured buffers.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
//TEST_INPUT: set queue = ubuffer(stride=4, count=48, counter=10)
//TEST_INPUT: set stack = ubuffer(stride=4, count=38, counter=38)
#include "expect.slangh"

RWStructuredBuffer<uint> queue;
RWStructuredBuffer<uint> stack;

void test(int n)
{
    // Each thread must get an element of its own, within the range that the initial count implies.
    uint tail = queue.IncrementCounter(), top = stack.DecrementCounter(), old;
    InterlockedAdd(queue[tail], 1, old);
    EXPECT(tail >= 10 && tail < 48 && old == 0);
    InterlockedAdd(stack[top], 1, old);
    EXPECT(top < 38 && old == 0);
}
