// Formatted printing, as in C.

// Prints a format in which each %d, %u, %x, %o, %c, %f, %e, %g or %s stands for the next argument.
// A vector takes one such as %v3f, and its elements are separated by commas.
void printf<each T : __IPrintable>(String format, expand each T arguments) { __printWith(2, format, expand each arguments); }

[__operation("print")] void __printWith<each T : __IPrintable>(int exponentDigits, String format, expand each T arguments) {
    __print(exponentDigits, __bytes(format), expand (each arguments).__printable());
}

[__serial] [noinline] void __print<each T : __IPrinter>(int exponentDigits, Ptr<uint8_t> format, expand each T arguments) {
    Ptr<uint8_t> rest = __printText(format);
    expand (each arguments).__printAt(rest, exponentDigits);
}

interface __IPrintable {
    associatedtype __Printer : __IPrinter;
    __Printer __printable();
}

interface __IPrinter {
    void __printAt(inout Ptr<uint8_t> format, int exponentDigits);
}

// An argument in each of the forms that a conversion may require.
struct __Printable : __IPrinter {
    int64_t signed;
    uint64_t bits;
    double real;
    Ptr<uint8_t> text;
    void __printAt(inout Ptr<uint8_t> format, int exponentDigits) {
        __printNext(format, this, exponentDigits);
        format = __printText(format);
    }
}

struct __PrintableVector<let N : int> : __IPrinter {
    __Printable elements[N];
    void __printAt(inout Ptr<uint8_t> format, int exponentDigits) {
        Ptr<uint8_t> conversion = format;
        for (int i = 0; i < N && uint(*conversion) != 0u; i++) {
            format = conversion;
            __write(__bytes(", "), i == 0 ? 0u : 2u);
            __printNext(format, elements[i], exponentDigits);
        }
        format = __printText(format);
    }
}

extension<T : __BuiltinType, let N : int> vector<T, N> : __IPrintable {
    typealias __Printer = __PrintableVector<N>;
    __PrintableVector<N> __printable() {
        __PrintableVector<N> printer;
        [ForceUnroll] for (int i = 0; i < N; i++)
            printer.elements[i] = this[i].__printable();
        return printer;
    }
}

extension<T : __BuiltinType> T : __IPrintable {
    typealias __Printer = __Printable;
    __Printable __printable() {
        __Printable argument = __zero<__Printable>();
        argument.signed = sizeof(T) <= 4 ? int64_t(int(int64_t(this))) : int64_t(this); // as in C, %d reads a uint's bits
        argument.bits = sizeof(T) <= 4 ? uint64_t(uint(int64_t(this))) : uint64_t(this);
        argument.real = double(this);
        return argument;
    }
}

extension<T : __EnumType> T : __IPrintable {
    typealias __Printer = __Printable;
    __Printable __printable() {
        __Printable argument = __convertTo<int64_t>(this).__printable();
        argument.signed = sizeof(T) <= 4 ? int64_t(int(argument.signed)) : argument.signed;
        argument.bits = sizeof(T) <= 4 ? uint64_t(uint(argument.bits)) : argument.bits;
        return argument;
    }
}

extension String : __IPrintable {
    typealias __Printer = __Printable;
    __Printable __printable() {
        __Printable argument = __zero<__Printable>();
        argument.text = __bytes(this);
        return argument;
    }
}

[__intrinsic("write")] void __write(Ptr<uint8_t> bytes, uint count);

[noinline] void __printRepeated(uint character, int times) {
    uint8_t byte = uint8_t(character);
    for (int i = 0; i < times; i++)
        __write(__getAddress(byte), 1u);
}

// Prints up to the next conversion or the end, and returns where that is.
[noinline] Ptr<uint8_t> __printText(Ptr<uint8_t> text) {
    for (;;) {
        uint count = 0u;
        while (uint(text[count]) != 0u && uint(text[count]) != '%')
            count++;
        __write(text, count);
        text = text + count;
        if (uint(text[0]) == 0u || uint(text[1]) != '%')
            return text;
        __write(text, 1u);
        text = text + 2;
    }
    return text;
}

// What follows a percent sign: flags, a width, a precision, and the letter that names the conversion.
struct __Conversion {
    bool padsRight;
    bool padsWithZeros;
    bool isAlternate;
    uint sign; // what comes before a number that is not negative, or 0
    int width;
    int precision; // -1 if none is given
    uint letter;   // in lower case
    uint caseBit;  // what to clear in a lower-case letter to give it the case of the conversion

    [mutating] void parse(inout Ptr<uint8_t> format) {
        precision = -1;
        for (format = format + 1; uint(*format) != 0u && letter == 0u; format = format + 1) {
            uint c = uint(*format);
            int digit = int(c) - int('0');
            if (c == '0' && width == 0 && precision < 0)
                padsWithZeros = true;
            else if (digit >= 0 && digit <= 9 && precision < 0)
                width = min(width * 10 + digit, 1000);
            else if (digit >= 0 && digit <= 9)
                precision = min(precision * 10 + digit, 1000);
            else if (c == '.')
                precision = 0;
            else if (c == '-')
                padsRight = true;
            else if (c == '#')
                isAlternate = true;
            else if (c == '+' || c == ' ')
                sign = max(sign, c);
            else if (c == 'v' && uint(format[1]) != 0u)
                format = format + 1; // skip a vector's length
            else if (c != 'l' && c != 'h' && c != 'z') {
                letter = c | 32u;
                caseBit = letter - c;
            }
        }
    }

    // Prints what comes before count characters: spaces, a sign, the x of 0x, zeros. Returns how many
    // spaces must follow them.
    [noinline] int printPrefix(uint signCharacter, bool showsBase, int count) {
        int padding = width - count - int(signCharacter != 0u) - 2 * int(showsBase);
        __printRepeated(' ', padsRight || padsWithZeros ? 0 : padding);
        __printRepeated(signCharacter, int(signCharacter != 0u));
        __printRepeated('0', int(showsBase));
        __printRepeated('x' - caseBit, int(showsBase));
        __printRepeated('0', padsWithZeros && !padsRight ? padding : 0);
        return padsRight ? padding : 0;
    }
}

// Prints an argument by the conversion that the format has come to.
[noinline] void __printNext(inout Ptr<uint8_t> format, __Printable argument, int exponentDigits) {
    if (uint(*format) == 0u)
        return;
    __Conversion c = __zero<__Conversion>();
    c.parse(format);
    int trailingSpaces = 0;
    if (uint64_t(argument.text) != 0ull) {
        int count = 0;
        while (uint(argument.text[count]) != 0u && count != c.precision)
            count++;
        trailingSpaces = c.printPrefix(0u, false, count);
        __write(argument.text, uint(count));
    } else if (c.letter == 'c') {
        trailingSpaces = c.printPrefix(0u, false, 1);
        __printRepeated(uint(argument.bits), 1);
    } else if (c.letter == 'e' || c.letter == 'f' || c.letter == 'g') {
        trailingSpaces = __printReal(c, argument.real, exponentDigits);
    } else if (c.letter == 'u' || c.letter == 'x' || c.letter == 'o') {
        trailingSpaces = __printInteger(c, 0u, argument.bits);
    } else {
        bool isNegative = argument.signed < 0ll;
        trailingSpaces = __printInteger(c, isNegative ? '-' : c.sign, uint64_t(isNegative ? -argument.signed : argument.signed));
    }
    __printRepeated(' ', trailingSpaces);
}

[noinline] int __printInteger(__Conversion c, uint sign, uint64_t magnitude) {
    uint64_t base = c.letter == 'x' ? 16ull : c.letter == 'o' ? 8ull : 10ull;
    uint64_t unit = 1ull;
    int count = 1;
    for (; magnitude / unit >= base; unit *= base)
        count++;
    bool marksBase = c.isAlternate && magnitude != 0ull;
    int zeros = max(c.precision - count, int(marksBase && c.letter == 'o'));
    c.padsWithZeros = c.padsWithZeros && c.precision < 0;
    int trailingSpaces = c.printPrefix(sign, marksBase && c.letter == 'x', zeros + count);
    __printRepeated('0', zeros);
    for (; unit != 0ull; unit /= base) {
        uint digit = uint(magnitude / unit % base);
        __printRepeated(digit < 10u ? '0' + digit : 'a' - c.caseBit + digit - 10u, 1);
    }
    return trailingSpaces;
}

// The exact decimal digits of a double, which can number 767.
struct __Decimal {
    uint8_t digits[772]; // lowest first
    int count;
    int scale; // the power of ten that the lowest digit stands for

    // A double is an integer times a power of 2, and halving is multiplying by 5 tenths.
    [mutating] void assign(double x) {
        int field = int(__bits(x) >> 52) & 0x7FF;
        uint64_t integer = (__bits(x) & 0xFFFFFFFFFFFFFull) | (uint64_t(field != 0) << 52);
        int trailingZeros = integer == 0ull ? 0 : int(__ctz(integer));
        int power = integer == 0ull ? 0 : max(field, 1) - 1075 + trailingZeros;
        count = 0;
        scale = min(power, 0);
        multiplyAdd(1ull, integer >> trailingZeros);
        for (int i = 0; i < abs(power); i++)
            multiplyAdd(power > 0 ? 2ull : 5ull, 0ull);
    }

    [mutating] [noinline] void multiplyAdd(uint64_t factor, uint64_t carry) {
        int i = 0;
        for (; i < count || carry != 0ull; i++) {
            if (i < count)
                carry += uint64_t(digits[i]) * factor;
            digits[i] = uint8_t(carry % 10ull);
            carry /= 10ull;
        }
        count = i;
    }

    // Rounds to a multiple of a power of ten. A tie goes to the even one.
    [mutating] void roundTo(int power) {
        int dropped = power - scale;
        if (dropped <= 0)
            return;
        bool breaksTie = (digit(power) & 1u) != 0u || lowest() < power - 1;
        bool roundsUp = digit(power - 1) + uint(breaksTie) > 5u;
        count = max(count - dropped, 0);
        for (int i = 0; i < count; i++)
            digits[i] = digits[i + dropped];
        scale = power;
        multiplyAdd(1ull, uint64_t(roundsUp));
    }

    // These take and return powers of ten: the digit at one, and those of the first and last that are not 0.
    [constref] uint digit(int power) { return power >= scale && power < scale + count ? uint(digits[power - scale]) : 0u; }
    [constref] int highest() { return count == 0 ? 0 : scale + count - 1; }
    [constref] int lowest() {
        int i = 0;
        while (i < count && uint(digits[i]) == 0u)
            i++;
        return count == 0 ? 0 : scale + i;
    }
}

[noinline] int __printReal(__Conversion c, double x, int exponentDigits) {
    uint sign = int64_t(__bits(x)) < 0ll && !isnan(x) ? '-' : c.sign;
    if (!isfinite(x)) {
        c.padsWithZeros = false;
        int after = c.printPrefix(sign, false, 3);
        for (int i = 0; i < 3; i++)
            __printRepeated(uint(__bytes("infnan")[i + 3 * int(isnan(x))]) - c.caseBit, 1);
        return after;
    }
    __Decimal d;
    d.assign(x);
    int decimals = c.precision < 0 ? 6 : c.precision;
    if (c.letter == 'g')
        decimals = max(decimals - 1, 0);
    d.roundTo(c.letter == 'f' ? -decimals : d.highest() - decimals);
    bool isScientific = c.letter == 'e' || c.letter == 'g' && (d.highest() < -4 || d.highest() > decimals);
    int units = isScientific ? d.highest() : 0; // the power of the digit before the point
    if (c.letter == 'g')
        decimals = c.isAlternate ? decimals + units - d.highest() : max(units - d.lowest(), 0);
    int first = max(d.highest(), units);
    bool hasPoint = decimals > 0 || c.isAlternate;
    exponentDigits = max(exponentDigits, 1 + int(abs(units) > 9) + int(abs(units) > 99));
    int trailingSpaces = c.printPrefix(sign, false, first - units + 1 + int(hasPoint) + decimals + (isScientific ? 2 + exponentDigits : 0));
    for (int power = first; power >= units - decimals; power--) {
        __printRepeated('0' + d.digit(power), 1);
        __printRepeated('.', int(hasPoint && power == units));
    }
    if (isScientific) {
        __Conversion exponent = __zero<__Conversion>();
        exponent.precision = exponentDigits;
        __printRepeated('e' - c.caseBit, 1);
        __printInteger(exponent, units < 0 ? '-' : '+', uint64_t(abs(units)));
    }
    return trailingSpaces;
}
