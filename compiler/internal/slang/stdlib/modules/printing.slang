// Text output for the playground.
module printing;

// Prints as printf does, except that an exponent may be a single digit, as in the official playground.
public void print<each T : __IPrintable>(String format, expand each T arguments) {
    __printWith(1, format, expand each arguments);
}
