// Where declarations may stand, and the modifiers that they may have.
interface IShape { float area(); }
dyn interface ISolid {}
float measure(dyn IShape shape, __ref int calls) { return shape.area(); }

dyn struct Box /* ERROR "can be dyn" */ {}
struct Holder {
    __ref int count /* ERROR "only a parameter" */;
    groupshared int total /* ERROR "to be groupshared" */;
    extension Box /* ERROR "inside a type" */ {}
}
associatedtype Loose /* ERROR "only an interface" */;

groupshared int tally /* ERROR "cannot have an initial value" */ = 3;
void count() {
    static groupshared int fine;
    groupshared int each_call /* ERROR "to be groupshared" */;
}

[UnscopedEnum /* ERROR "is scoped" */] enum class Suit { Hearts }
enum /* ERROR "needs a name" */ class { Lost }

struct Egg { Hen mother; }
struct Hen /* ERROR "contains itself" */ { Egg clutch[3]; }
