// Arrays of no elements.
//
// A generic type can switch a feature off by giving an array the length
// zero. Most targets have no such arrays, so the pass legalize-empty-arrays
// removes them, along with every load and store that touches one.
//
// Try: change the lengths in `walk`. A negative one is an error.

import playground;
import printing;

// A counter that remembers its last N values.
struct Trail<let N : int>
{
    int value;
    int earlier[N];

    [mutating]
    void add(int step)
    {
        for (int i = N - 1; i > 0; i--)
            earlier[i] = earlier[i - 1];
        if (N > 0)
            earlier[0] = value; // still legal when N is 0: the store is dropped
        value += step;
    }
}

void show<let N : int>()
{
    Trail<N> trail = {};
    for (int step = 1; step <= 5; step++)
        trail.add(step);

    print("Trail<%d> takes %2d bytes, holds %d and remembers:", N, sizeof(Trail<N>), trail.value);
    for (int i = 0; i < N; i++)
        print(" %d", trail.earlier[i]);
    print(N == 0 ? " nothing\n" : "\n");
}

[shader("compute")]
[numthreads(1, 1, 1)]
[playground::CALL(1, 1, 1)]
void walk()
{
    show<4>();
    show<1>();
    show<0>();
}
