// The drivers compile as C and as C++.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
namespace ispc {}
using namespace ispc;
#define C_LINKAGE_BEGIN extern "C" {
#define C_LINKAGE_END }
#else
#define C_LINKAGE_BEGIN
#define C_LINKAGE_END
#endif

static void check_equal(double actual, double expected, const char *text, int line) {
    if (actual != expected)
        printf("line %d: %s is %g, expected %g\n", line, text, actual, expected);
}

#define EXPECT(actual, expected) check_equal(actual, expected, #actual, __LINE__)

// A driver's canary, of 40,000 bytes, keeps the objects' own variables above the range that is hashed.
static inline unsigned hash_low_memory(volatile char *canary) {
    unsigned hash = *canary;
    for (uintptr_t address = 1; address < 40000; address++)
        hash = 31 * hash + *(volatile char *)address;
    return hash;
}
