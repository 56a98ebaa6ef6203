// Nothing is more visible than what it is part of, or what it is made of.
module shop;

struct Ledger { public int total /* ERROR "as Ledger is internal" */; }
private int till /* ERROR "is not a member of a type" */();
public internal void stock /* ERROR "only one of" */() {}

public void audit /* ERROR "cannot mention Ledger" */(Ledger books[2]) {}
public typealias Books /* ERROR "cannot mention Ledger" */ = Optional<Ledger>;
public struct Counter {
    private struct Drawer {}
    private Drawer drawer;
    Ledger ledger;
    Drawer open /* ERROR "which is private" */() { return drawer; }
}
public cbuffer Prices { public float rate; }
