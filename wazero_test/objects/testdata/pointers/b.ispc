uniform float halve(uniform float x) { return x / 2; }
static uniform float square(uniform float x) { return x * x; }
void increment(varying int &x) { x++; }
float negate(float x) { return -x; }

uniform float (*uniform unary_table[2])(uniform float) = {halve, square};
float (*uniform negate_pointer)(float) = negate;
