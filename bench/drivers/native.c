// Times a natively compiled kernel. process.go describes the protocol.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void kernel(const void *input, void *output);

static long long cpu_nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    size_t size = strtoul(argv[argc - 1], NULL, 10);
    char *input = aligned_alloc(64, size), *output = aligned_alloc(64, size);
    if (!input || !output || fread(input, 1, size, stdin) != size)
        return 1;
    memset(output, 0, size);
    for (int command; (command = getchar()) != EOF; fflush(stdout)) {
        if (command == 'o') {
            fwrite(output, 1, size, stdout);
            continue;
        }
        long long start = cpu_nanoseconds();
        kernel(input, output);
        long long elapsed = cpu_nanoseconds() - start;
        fwrite(&elapsed, sizeof elapsed, 1, stdout);
    }
    return 0;
}
