// Products of cooperative vectors and matrices, in each layout and in several component types.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
//TEST_INPUT: set floats = ubuffer(data=[1.0 2.0 3.0 0.0 4.0 5.0 6.0 0.0 10.0 20.0], stride=4)
//TEST_INPUT: set bytes = ubuffer(data=[0x04FD0201 0x7E01C038], stride=4)
//TEST_INPUT: set sums = ubuffer(stride=4, count=304)
#include "expect.slangh"

StructuredBuffer<float2> floats;
ByteAddressBuffer bytes;
RWByteAddressBuffer sums;

typealias Type = CoopVecComponentType;
typealias Layout = CoopVecMatrixLayout;

void test(int n)
{
    let x = CoopVec<float, 3>(n, 1, -1);
    EXPECT(coopVecMatMul<float, 2>(x, Type.Float32, floats, 0, Type.Float32, Layout.RowMajor, false, 16) == CoopVec<float, 2>(n - 1, 4 * n - 1));
    let y = coopVecMatMulAdd<float, 2>(x, Type.Float32, floats, 0, Type.Float32, floats, 32, Type.Float32, Layout.ColumnMajor, true, 16);
    EXPECT(y == CoopVec<float, 2>(n + 9, 4 * n + 19));
    var z = CoopVec<float, 3>(100.0);
    z.matMulAccum(CoopVec<float, 2>(n, 1), Type.Float32, floats, 0, Type.Float32, Layout.ColumnMajor, false, 16);
    EXPECT(z == CoopVec<float, 3>(n + 104, 2 * n + 105, 3 * n + 106));

    let packed = CoopVec<uint, 1>(0x01FF0200u + n);
    EXPECT(coopVecMatMulPacked<int, 1>(packed, Type.SignedInt8Packed, 4, bytes, 0, Type.SignedInt8, Layout.RowMajor, false, 4)[0] == n + 4 + 3 + 4);
    EXPECT(coopVecMatMulPacked<int, 1>(packed, Type.UnsignedInt8Packed, 3, bytes, 0, Type.UnsignedInt8, Layout.RowMajor, false, 4)[0] == n + 4 + 255 * 253);

    // An input is rounded to its type, and saturates.
    EXPECT(coopVecMatMul<int, 1>(CoopVec<float, 2>(300.0, 1.75), Type.SignedInt8, bytes, 0, Type.SignedInt8, Layout.RowMajor, false, 4)[0] == 127 + 4);
    EXPECT(coopVecMatMul<float, 4>(CoopVec<float, 1>(1.1), Type.FloatE4M3, bytes, 4, Type.FloatE4M3, Layout.RowMajor, false, 1) == CoopVec<float, 4>(1, -2, 1.0 / 512, 448) * 1.125);
    EXPECT(coopVecMatMul<float, 2>(CoopVec<float, 1>(1.2), Type.FloatE5M2, bytes, 4, Type.FloatE5M2, Layout.RowMajor, false, 1) == CoopVec<float, 2>(0.5, -2) * 1.25);

    let a = CoopVec<int, 2>(n, 2);
    CoopVec<int, 8>(1).store(sums, n * 32);
    coopVecOuterProductAccumulate(a, CoopVec<int, 3>(1, 2, 3), sums, n * 32, 8, Layout.ColumnMajor, Type.SignedInt32);
    coopVecReduceSumAccumulate(a, sums, n * 32 + 24);
    EXPECT(coopVecLoad<8, int>(sums, n * 32) == CoopVec<int, 8>(n + 1, 3, 2 * n + 1, 5, 3 * n + 1, 7, n + 1, 3));
}
