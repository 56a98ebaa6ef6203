// checksum.ispc in scalar C.

enum { MESSAGES = 4096, WORDS = 128 };

void kernel(const unsigned *words, unsigned *checksums) {
    unsigned table[256];
    for (unsigned n = 0; n < 256; n++) {
        table[n] = n;
        for (int bit = 0; bit < 8; bit++)
            table[n] = table[n] & 1 ? 0xedb88320u ^ table[n] >> 1 : table[n] >> 1;
    }
    for (int message = 0; message < MESSAGES; message++) {
        unsigned crc = 0xffffffffu;
        for (int n = 0; n < WORDS; n++) {
            crc ^= words[n * MESSAGES + message];
            for (int byte = 0; byte < 4; byte++)
                crc = table[crc & 255] ^ crc >> 8;
        }
        checksums[message] = ~crc;
    }
}
