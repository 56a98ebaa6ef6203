// An index out of bounds reads zero and writes nothing, in every kind of variable.
//TEST_INPUT: set indices = ubuffer(data=[7 -1 1], stride=4)
StructuredBuffer<int> indices;

struct Record { bool flag; int values[40]; }
groupshared int sharedValues[3];
static int privateValues[3] = { 1, 2, 3 };
static const int table[3] = { 1, 2, 3 };

int3 getVector() { return int3(1, 2, 3); }
[noinline] void assign(__ref int target) { target = 99; }
[noinline] void assignElement(inout int values[3], int index) { values[index] = 99; }

[numthreads(2, 1, 1)]
void computeMain(int thread : SV_GroupIndex)
{
    int outside = indices[thread], inside = indices[2];
    int array[3] = { 1, 2, 3 };
    array[outside] = 99;
    array[indices[0]]++;
    assign(array[outside]);
    assignElement(array, outside);
    int3 vector = getVector();
    vector[outside] = 99;
    float2x2 matrix = float2x2(1, 2, 3, 4);
    matrix[outside][inside] = 99;
    matrix[inside][outside] = 99;
    Record records[2] = {};
    records[inside].flag = true;
    records[inside].values[39] = 5;
    Record outsideRecord = records[outside];
    records[outside] = records[0];
    sharedValues[thread + 1] = thread + 2;
    sharedValues[outside] = 99;
    privateValues[outside] = 99;
    int sum = 0;
    [ForceUnroll]
    for (int i = 1; i < 5; i++)
    {
        sharedValues[i + 2] = array[i + 2] = 99;
        sum += sharedValues[i + 2] + table[i] + array[i];
    }
    int counted[40] = {}, last = 0;
    [loop]
    for (int i = 0; i < 40; i++)
    {
        counted[i] = i;
        last = i;
    }
    // Each index is out of bounds only at one end of its range.
    [loop]
    for (int i = 0; i <= 40; i++)
        counted[i] += 100;
    [loop]
    for (int i = 0; i < 40; i++)
        sum += counted[i + 1] + counted[i - 1] + counted[2 * i] + counted[i - last] - 2 * counted[i];
    if (thread == 1)
    {
        printf("%d %d %d\n", array[2], array[outside], sum); // prints: 3 0 2251
        printf("%d %d %d\n", vector.z, vector[outside], getVector()[outside]); // prints: 3 0 0
        printf("%g %g\n", matrix[1][1], matrix[outside][inside]); // prints: 4 0
        printf("%d %d\n", int(records[1].flag), records[1].values[39]); // prints: 1 5
        printf("%d %d\n", int(outsideRecord.flag), outsideRecord.values[39]); // prints: 0 0
        printf("%d %d\n", sharedValues[2], sharedValues[outside]); // prints: 3 0
        printf("%d %d %d\n", privateValues[2], privateValues[outside], table[outside]); // prints: 3 0 0
    }
}
