// Vector and matrix functions that are not elementwise.

// Reports whether every element is nonzero.
bool all<T : __BuiltinType>(T x) { return bool(x); }

// Reports whether any element is nonzero.
bool any<T : __BuiltinType>(T x) { return bool(x); }

#pragma each NAME, OP: (all, &) (any, |)
[__operation("NAME")] bool NAME<T : __BuiltinType, let N : int>(vector<T, N> x) {
    bool result = bool(x[0]);
    [ForceUnroll] for (int i = 1; i < N; i++)
        result = result OP bool(x[i]);
    return result;
}

#pragma each NAME, OP: (all, &) (any, |)
bool NAME<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> x) {
    bool result = NAME(x[0]);
    [ForceUnroll] for (int i = 1; i < N; i++)
        result = result OP NAME(x[i]);
    return result;
}

// Returns the sum of the products of the elements.
T dot<T : __BuiltinArithmeticType>(T a, T b) { return a * b; }

[__operation("dot")] T dot<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) {
    T sum = a[0] * b[0];
    [ForceUnroll] for (int i = 1; i < N; i++)
        sum = sum + a[i] * b[i];
    return sum;
}

// Returns the cross product.
[__operation("cross")] vector<T, 3> cross<T : __BuiltinArithmeticType>(vector<T, 3> a, vector<T, 3> b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

// Returns the length of a vector.
T length<T : __BuiltinFloatingPointType>(T x) { return abs(x); }
[__operation("length")] T length<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { return sqrt(dot(x, x)); }

// Returns the distance between two points.
T distance<T : __BuiltinFloatingPointType>(T a, T b) { return abs(a - b); }
[__operation("distance")] T distance<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> a, vector<T, N> b) { return length(a - b); }

// Returns the vector of length 1 in the same direction.
T normalize<T : __BuiltinFloatingPointType>(T x) { return x / abs(x); }
[__operation("normalize")] vector<T, N> normalize<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { return x * (T(1) / length(x)); }

// Returns the direction of a ray after it bounces off a surface.
T reflect<T : __BuiltinFloatingPointType>(T ray, T normal) { return ray - normal * (T(2) * normal * ray); }
[__operation("reflect")] vector<T, N> reflect<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> ray, vector<T, N> normal) { return ray - normal * (T(2) * dot(normal, ray)); }

// Returns the direction of a ray after it passes through a surface, or zero if it cannot.
[__operation("refract")] vector<T, N> refract<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> ray, vector<T, N> normal, T ratio) {
    T cosine = dot(normal, ray);
    T k = T(1) - ratio * ratio * (T(1) - cosine * cosine);
    return k < T(0) ? vector<T, N>(T(0)) : ray * ratio - normal * (ratio * cosine + sqrt(k));
}

// Returns the normal, negated unless the reference normal faces the ray.
[__operation("faceforward")] vector<T, N> faceforward<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> normal, vector<T, N> ray, vector<T, N> reference) {
    return dot(reference, ray) < T(0) ? normal : -normal;
}

// Returns the ambient, diffuse and specular factors of a light, and then 1.
float4 lit(float normalDotLight, float normalDotHalf, float shininess) {
    float specular = normalDotLight < 0.0 || normalDotHalf < 0.0 ? 0.0 : pow(normalDotHalf, shininess);
    return float4(1.0, max(normalDotLight, 0.0), specular, 1.0);
}

// Returns the vector (1, a.y * b.y, a.z, b.w).
vector<T, 4> dst<T : __BuiltinFloatingPointType>(vector<T, 4> a, vector<T, 4> b) { return vector<T, 4>(T(1), a.y * b.y, a.z, b.w); }

// Multiplies as linear algebra does. A vector is a row on the left, and a column on the right.
V<T> mul<T : __BuiltinArithmeticType>(T a, V<T> b) { return a * b; }
vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, T b) { return a * b; }
matrix<T, N, M> mul<T : __BuiltinArithmeticType, let N : int, let M : int>(matrix<T, N, M> a, T b) { return a * b; }
T mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return dot(a, b); }

[__operation("mul")] vector<T, M> mul<T : __BuiltinArithmeticType, let N : int, let M : int>(vector<T, N> a, matrix<T, N, M> b) {
    vector<T, M> sum = b[0] * a[0];
    [ForceUnroll] for (int i = 1; i < N; i++)
        sum = sum + b[i] * a[i];
    return sum;
}

[__operation("mul")] vector<T, N> mul<T : __BuiltinArithmeticType, let N : int, let M : int>(matrix<T, N, M> a, vector<T, M> b) {
    vector<T, N> product = __zero<vector<T, N>>();
    [ForceUnroll] for (int i = 0; i < N; i++)
        product[i] = dot(a[i], b);
    return product;
}

[__operation("mul")] matrix<T, N, M> mul<T : __BuiltinArithmeticType, let N : int, let K : int, let M : int>(matrix<T, N, K> a, matrix<T, K, M> b) {
    matrix<T, N, M> product = __zero<matrix<T, N, M>>();
    [ForceUnroll] for (int i = 0; i < N; i++)
        product[i] = mul(a[i], b);
    return product;
}

// Swaps the rows and columns of a matrix.
[__operation("transpose")] matrix<T, M, N> transpose<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> x) {
    matrix<T, M, N> result = __zero<matrix<T, M, N>>();
    [ForceUnroll] for (int i = 0; i < N; i++)
        [ForceUnroll] for (int j = 0; j < M; j++)
            result[j][i] = x[i][j];
    return result;
}

// Returns the determinant of a square matrix.
[__operation("determinant")] T determinant<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> x) {
    matrix<T, 4, 4> m = __zero<matrix<T, 4, 4>>();
    [ForceUnroll] for (int i = 0; i < N; i++)
        [ForceUnroll] for (int j = 0; j < N; j++)
            m[i][j] = x[i][j];
    if (N == 1)
        return m[0].x;
    if (N == 2)
        return m[0].x * m[1].y - m[0].y * m[1].x;
    if (N == 3)
        return dot(m[0].xyz, cross(m[1].xyz, m[2].xyz));
    return m[0].x * dot(m[1].yzw, cross(m[2].yzw, m[3].yzw)) - m[0].y * dot(m[1].xzw, cross(m[2].xzw, m[3].xzw)) +
        m[0].z * dot(m[1].xyw, cross(m[2].xyw, m[3].xyw)) - m[0].w * dot(m[1].xyz, cross(m[2].xyz, m[3].xyz));
}
