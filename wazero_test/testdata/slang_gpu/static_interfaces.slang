// An interface value may contain a resource on a GPU, as long as its concrete type is known.
#include "expect.slangh"

StructuredBuffer<float> weights;

interface IReader { [mutating] int read(); }

struct BufferReader : IReader
{
    StructuredBuffer<float> buffer;
    int position;
    [mutating] int read() { return 1 << int(buffer[position++ % 4]); }
}

IReader openReader(int position) { return BufferReader(weights, position); }

int sumScaled<each T : IInteger>(IReader reader, expand each T factors)
{
    int sum = 0;
    expand sum += reader.read() * (each factors).toInt();
    return sum;
}

void test(int n)
{
    EXPECT(sumScaled(openReader(1), n, 1u) == 2 * n + 4);

    IReader reader = openReader(0);
    int sum = 0;
    for (int i = 0; i < 2 * (n % 4); i++)
        if (i % 2 == 0)
            sum += reader.read();
    EXPECT(sum == (1 << n % 4) - 1);

    let readNext = () => sumScaled(reader, 1);
    EXPECT(readNext() == sum + 1);
}
