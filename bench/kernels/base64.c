// base64.ispc in scalar C.

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void kernel(const unsigned char *bytes, char *text) {
    for (int i = 0; i < 1000000; i++) {
        int bits = bytes[3 * i] << 16 | bytes[3 * i + 1] << 8 | bytes[3 * i + 2];
        for (int n = 0; n < 4; n++)
            text[4 * i + n] = alphabet[bits >> (18 - 6 * n) & 63];
    }
}
