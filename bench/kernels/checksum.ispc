// Table look-ups: a CRC-32 of one message in each lane, a byte at a time.
// bench: input=i32 output=i32

#define MESSAGES 4096
#define WORDS 128

export void kernel(const uniform uint32 words[], uniform uint32 checksums[]) {
    uniform uint32 table[256];
    foreach (n = 0 ... 256) {
        uint32 entry = n;
        for (uniform int bit = 0; bit < 8; bit++)
            entry = (entry & 1) != 0 ? 0xedb88320u ^ (entry >> 1) : entry >> 1;
        table[n] = entry;
    }
    foreach (message = 0 ... MESSAGES) {
        uint32 crc = 0xffffffffu;
        for (uniform int n = 0; n < WORDS; n++) {
            crc ^= words[n * MESSAGES + message];
            for (uniform int byte = 0; byte < 4; byte++)
                crc = table[crc & 255] ^ (crc >> 8);
        }
        checksums[message] = ~crc;
    }
}
