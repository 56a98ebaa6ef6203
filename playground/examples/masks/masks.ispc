// Lanes cannot take different branches, so the gang takes both,
// and a mask switches off the lanes that should not be there.

// Draws the mask: # for a lane that is on, . for one that is off.
static void showMask() {
    uniform uint64 mask = lanemask();
    for (uniform int lane = 0; lane < programCount; lane++) {
        if (((mask >> lane) & 1) != 0)
            print("#");
        else
            print(".");
    }
}

export void main() {
    int n = programIndex + 1;

    // print puts the values of idle lanes in ((double brackets)).
    print("Both sides of an if run, one after the other:\n");
    if (n % 3 == 0) {
        showMask();
        print("  then  %\n", n);
    } else {
        showMask();
        print("  else  %\n", n);
    }

    print("\nA loop runs until its last lane is done:\n");
    while (n > 1) {
        showMask();
        print("  halve %\n", n);
        n /= 2;
    }

    print("\nforeach fills every lane, except at the end:\n");
    foreach (i = 0 ... 19) {
        showMask();
        print("  from  %\n", reduce_min(i));
    }
}
