// An ISPC program reads as if it handled one value, but a gang of
// lanes runs it together. Change the number of lanes and watch.

export void main() {
    print("This gang has % lanes.\n\n", programCount);

    // A uniform variable has one value for the whole gang.
    uniform int base = 10;
    print("uniform base      %\n", base);

    // Any other variable is varying: it has a value for each lane.
    int lane = programIndex;
    int value = base + lane * lane;
    print("programIndex      %\n", lane);
    print("base + lane*lane  %\n\n", value);

    // Lanes can pass values to each other...
    print("rotated by one    %\n", rotate(value, 1));
    print("reversed          %\n", shuffle(value, programCount - 1 - lane));
    print("lane 0 to all     %\n", broadcast(value, 0));
    print("sum to the left   %\n\n", exclusive_scan_add(value));

    // ...and boil their values down to a uniform one.
    print("sum               %\n", reduce_add(value));
    print("largest           %\n", reduce_max(value));
    print("any over 20?      %\n", any(value > 20));
    print("all over 20?      %\n", all(value > 20));
}
