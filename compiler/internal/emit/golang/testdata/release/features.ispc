struct Point { float x, y; };
extern "C" uniform Point transform(uniform Point p, uniform float16 factor);

export uniform Point apply(uniform Point p, uniform int &callCount) {
    callCount++;
    return transform(p, 2.0f16);
}
export uniform int divide(uniform int a, uniform int b) { return a / b; }
