// The runtime behind print and assert. Text gathers in a buffer and leaves through WASI.

static uniform uint8 __print_buffer[512];
static uniform uint32 __print_length;

// Writes all of text, or as much as the file will take.
noinline unmasked void __write(uniform int32 file, const uniform uint8 * uniform text, uniform uint32 length) {
    uniform uint32 span[2] = {(uniform uint32)text, length};
    uniform uint32 written = 0;
    while (span[1] != 0 && __wasi_fd_write(file, span, 1, &written) == 0 && written != 0) {
        span[0] += written;
        span[1] -= written;
    }
}

unmasked void __print_flush() {
    __write(1, __print_buffer, __print_length);
    __print_length = 0;
}

// Prints up to eight characters, the lowest byte first. Even a NUL is printed if it comes first.
noinline unmasked void __print_word(uniform uint64 word) {
    do {
        if (__print_length == sizeof(__print_buffer))
            __print_flush();
        __print_buffer[__print_length++] = (uniform uint8)word;
        word >>= 8;
    } while (word != 0);
}

noinline unmasked void __print_text(const uniform uint8 * uniform text, uniform uint32 length) {
    for (uniform uint32 i = 0; i < length; i++)
        __print_word(text[i]);
}

// Prints value in the given base, with leading zeros up to width digits.
noinline unmasked void __print_digits(uniform uint64 value, uniform uint64 base, uniform int width) {
    if (value >= base || width > 1)
        __print_digits(value / base, base, width - 1);
    uniform uint64 digit = value % base;
    __print_word(digit < 10 ? '0' + digit : 'a' + digit - 10);
}

// Prints every digit of an integer, however large: it is halved until it fits an integer, then
// doubled back in groups of nine digits.
unmasked void __print_integral(uniform double integral) {
    uniform int doublings = 0;
    for (; integral >= 1.0e18d; integral *= 0.5d)
        doublings++;
    uniform uint32 groups[35];
    uniform int count = 0;
    uniform uint64 carry = (uniform uint64)integral;
    for (; doublings >= 0; doublings--) {
        for (uniform int i = 0; i < count || carry != 0 || i == 0; i++) {
            if (i == count)
                groups[count++] = 0;
            carry += 2 * (uniform uint64)groups[i];
            groups[i] = (uniform uint32)(carry % 1000000000);
            carry /= 1000000000;
        }
    }
    for (uniform int i = count - 1; i >= 0; i--)
        __print_digits(groups[i], 10, i == count - 1 ? 1 : 9);
}

// Rounds a fraction to millionths as exact arithmetic would. Each half of it scales exactly, so
// when their sum lands on a tie, what the sum lost shows which way the tie really leans.
unmasked uniform double __millionths(uniform double fraction) {
    uniform double high = __high_half(fraction) * 1.0e6d;
    uniform double low = (fraction - __high_half(fraction)) * 1.0e6d;
    uniform double sum = high + low;
    uniform double lost = (high - sum) + low;
    if (sum - __floor(sum) == 0.5d && lost != 0)
        return lost > 0 ? __ceil(sum) : __floor(sum);
    return __round(sum);
}

// Prints as C's %f does.
noinline unmasked void __print_value(uniform double x) {
    if (signbits(x) != 0)
        __print_word('-');
    if (!isfinite(x)) {
        __print_word(isnan(x) ? 'nan' : 'inf');
        return;
    }
    uniform double integral = __floor(__abs(x));
    uniform int millionths = (uniform int)__millionths(__abs(x) - integral);
    __print_integral(integral + millionths / 1000000);
    __print_word('.');
    __print_digits(millionths % 1000000, 10, 6);
}

#pragma each T: float16 float
inline unmasked void __print_value(uniform T x) { __print_value((uniform double)x); }

#pragma each T: unsigned
inline unmasked void __print_value(uniform T x) { __print_digits(x, 10, 1); }

#pragma each T: signed
noinline unmasked void __print_value(uniform T x) {
    if (x < 0)
        __print_word('-');
    __print_digits((uniform T_UNSIGNED)__abs(x), 10, 1);
}

inline unmasked void __print_value(uniform bool x) { __print_word(x ? 'true' : 'false'); }

noinline unmasked void __print_pointer(uniform uint32 address) {
    __print_word(address == 0 ? '(nil)' : '0x');
    if (address != 0)
        __print_digits(address, 16, 1);
}

// Prints what comes before a lane's value, or after the last, and reports whether a value is due.
// The lanes that are not in active go in double parentheses.
noinline unmasked uniform bool __print_up_to(uniform int lane, uniform uint32 active) {
    if (lane > 0 && (active >> (lane - 1) & 1) == 0)
        __print_word('))');
    __print_word(lane == 0 ? '[' : lane < TARGET_WIDTH ? ',' : ']');
    if (lane < TARGET_WIDTH && (active >> lane & 1) == 0)
        __print_word('((');
    return lane < TARGET_WIDTH;
}

#pragma each T: numbers
noinline void __print_value(varying T x) {
    for (uniform int lane = 0; __print_up_to(lane, __movmsk(__mask())); lane++)
        __print_value(__extract(x, lane));
}

noinline void __print_pointer(varying uint32 address) {
    for (uniform int lane = 0; __print_up_to(lane, __movmsk(__mask())); lane++)
        __print_pointer(__extract(address, lane));
}

// An inactive lane's bool is a row of nine underscores.
noinline void __print_value(varying bool x) {
    for (uniform int lane = 0; __print_up_to(lane, 0xffffffffu); lane++) {
        if (__extract(__mask(), lane)) {
            __print_value(__extract(x, lane));
        } else {
            __print_word('____');
            __print_word('_____');
        }
    }
}

noinline unmasked void __fail(const uniform uint8 * uniform message, uniform uint32 length) {
    __write(2, message, length);
    __wasi_proc_exit(1);
    __trap();
}

inline void __assert(V bool condition, const uniform uint8 * uniform message, uniform uint32 length) {
    if (__anywhere(!condition))
        __fail(message, length);
}
