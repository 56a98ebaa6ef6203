// What an interface may declare, and how a type meets it.
interface IPet {
    int legs() { return 4; }
    static int kingdom();
}
interface IOdd : IPet {
    static const int Lives /* ERROR "only a conforming type" */ = 9;
    __init /* ERROR "cannot have a body" */() {}
    override int legs /* ERROR "cannot override" */();
    property int age { get /* ERROR "all the accessors" */ { return 1; } set; }
}

struct Bird : IPet {
    override int legs() { return 2; }
    override int wings /* ERROR "no interface" */() { return 2; }
    static int kingdom() { return 1; }
}
struct Fish : IPet {
    int legs /* ERROR "must be marked override" */() { return 0; }
    int kingdom /* ERROR "does not match the requirement static int kingdom()" */() { return 1; }
}

void halve(out half h) { h = 0.5h; }
void sort(Bird bird, IPet pet, uint4 raw) {
    bool maybe = pet is Bird;
    bool never = bird is /* ERROR "never of type Fish" */ Fish;
    IPet forged = bit_cast<IPet>( /* ERROR "createDynamicObject" */ raw);
    IPet nobody = { /* WARNING "no conforming type" */};
    int size = sizeof(halve /* ERROR "a type or a value" */);
    float whole;
    halve(whole /* ERROR "must have that type" */);
}

// An equality holds whichever way round it is written.
interface IMeasure {
    associatedtype Unit;
    void add<Other : IMeasure>(Other other) where Unit == Other.Unit;
}
struct Length : IMeasure {
    typealias Unit = float;
    void add<Other : IMeasure>(Other other) where Other.Unit == float {}
}
