// What is not supported is an error only where an entry point reaches it.
class Counter { int count; }
extern static const int linkedCount;

int countUp() { Counter counter = new Counter(); return counter.count + linkedCount; }
int measure(Counter counter) { return counter.count; }
int measure(int count) { return count; }
Counter createCounter(float seed);

struct Statistics
{
    int samples[linkedCount];
    int getFirst() { return samples[0]; }
}

extension Counter : IDefaultInitializable { __init() {} }

ConstantBuffer<Statistics> statistics /* WARNING "no module exports a value for \"linkedCount\"" */;
TensorView<float> tensor /* WARNING "is omitted, and has no binding" */;

// The errors of other declarations are still reported.
int getUndeclared() { return measure(1) + undeclared /* ERROR "is not declared" */; }

[shader("compute")]
void main(uniform DiffTensorView /* ERROR "belongs to interoperation" */ input) {}
