// Lists of generic parameters, and their constraints.
interface IHolds<T> { associatedtype Key; }
interface ILoud { void shout(); }
struct Crate<T> {}

struct Row<let N /* ERROR "needs a type" */> {}
struct Record<each Fields, Last /* ERROR "before the pack" */> {}
void early<H /* ERROR "declared before it" */ : IHolds<T>, T>() {}
void late<T, H : IHolds<T>>() {}
void fixed<T>() where float /* ERROR "cannot be constrained" */ : IFloat {}
void equal<H : IHolds<int>>() where H /* ERROR "not equal" */.Key == ILoud {}

extension<T /* ERROR "cannot have a default" */ = float> Crate<T> {}
extension<T, Spare /* ERROR "does not determine" */> Crate<T> {}
extension<T, H : IHolds<T>> Crate<H> {}

struct Zip<each A, each B> {}
uniform Zip<int, int, float, float> even;
uniform Zip /* ERROR "shared equally" */<int, int, float> uneven;
uniform Tuple /* ERROR "element types" */ bare;

void insist<T : ILoud>(T t) {}
void ask<T, U>(T t, U u) where optional T : ILoud where optional U : ILoud {
    if (T is ILoud) {
        t.shout();
        insist(t);
        u.shout( /* ERROR "U may not conform" */);
    } else {
        t.shout( /* ERROR "T may not conform" */);
    }
    insist( /* ERROR "T may not conform" */t);
}
