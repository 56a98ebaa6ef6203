// Recursion that does little but call.
static uniform int fibonacci(uniform int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

export void kernel(const uniform int input[], uniform int output[]) { output[0] = fibonacci(28 + (input[0] & 1)); }
