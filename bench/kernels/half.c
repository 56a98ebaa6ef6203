// half.ispc in scalar C, for finite numbers.

#include <stdint.h>

enum { COUNT = 4096, ROWS = 400 };

typedef union {
    float value;
    uint32_t bits;
} Word;

void kernel(const float *numbers, float *rounded) {
    uint16_t halves[COUNT];
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < COUNT; i++) {
            Word x = {(100 * numbers[row * COUNT + i] - 50) * 0x1p-112f};
            halves[i] = ((x.bits & 0x7fffffff) + 0x1000) >> 13 | (x.bits >> 16 & 0x8000);
        }
        for (int i = 0; i < COUNT; i++)
            rounded[row * COUNT + i] = (Word){.bits = (uint32_t)(int16_t)halves[i] << 13 & 0x8fffe000}.value * 0x1p112f;
    }
}
