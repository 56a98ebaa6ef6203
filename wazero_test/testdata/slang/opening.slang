// The type inside an interface value, as the variable that holds it is assigned or goes unnamed.
//TEST_INPUT: set results = out ubuffer(stride=8, count=38)
#include "expect.slangh"

interface IProduct
{
    int worth();
    [mutating]
    void improve();
}

interface IMaker
{
    associatedtype Product : IProduct;
    static const int code;
    static float rate();
    Product make();
    int buy(Product product);
}

struct Bolt : IProduct
{
    int size;
    int worth() { return size; }
    [mutating]
    void improve() { size++; }
}

struct Paint : IProduct
{
    float3 colour;
    int worth() { return int(colour.z) + 100; }
    [mutating]
    void improve() { colour += 2; }
}

struct Smith : IMaker
{
    typealias Product = Bolt;
    static const int code = 1;
    int size;
    static float rate() { return 0.5; }
    Bolt make() { return { size }; }
    int buy(Bolt bolt) { return bolt.size; }
}

struct Mixer : IMaker
{
    typealias Product = Paint;
    static const int code = 2;
    static float rate() { return 1.5; }
    Paint make() { return { float3(1, 2, 3) }; }
    int buy(Paint paint) { return int(paint.colour.x); }
}

static int hired;

IMaker hire(int n)
{
    hired++;
    if (n % 2 == 0)
        return Smith(n);
    return Mixer();
}

void test(int n)
{
    bool even = n % 2 == 0;
    IMaker maker = hire(n);
    var product = maker.make();
    maker = hire(n + 1);
    product.improve();
    EXPECT(product.worth() == (even ? n + 1 : 105));
    EXPECT(maker.buy(maker.make()) == (even ? 1 : n + 1));

    int codes = 0;
    for (int i = 0; maker.code > 0 && i < 3; maker = hire(n + i++))
        codes += maker.code;
    EXPECT(codes == (even ? 5 : 4));

    hired = 0;
    EXPECT(hire(n).code == (even ? 1 : 2) && hire(n).rate() == (even ? 0.5 : 1.5));
    EXPECT(hired == 2);

    switch (n % 3)
    {
    case 0:
        let made = hire(n).make();
        EXPECT(made.worth() == (even ? n : 103));
        break;
    default:
        IProduct any = hire(n).make();
        any.improve();
        EXPECT(any.worth() == (even ? n + 1 : 105));
    }

    Optional<IMaker> perhaps = none;
    if (even)
        perhaps = hire(n);
    EXPECT((perhaps.hasValue ? perhaps.value.code : 0) == (even ? 1 : 0));
}
