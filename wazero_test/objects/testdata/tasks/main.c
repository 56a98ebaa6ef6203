#include "../common.h"
#include "a.h"
#include "b.h"

#ifndef THREAD_COUNT
#define THREAD_COUNT 1
#endif

int main(void) {
    int cells[12] = {0}, thread_count = 0;
    mark_all(cells);
    for (int i = 0; i < 12; i++)
        EXPECT(cells[i], 9000 + i / 6 * 100 + i % 6 / 2 * 10 + i % 2);
    EXPECT(launch_masked(), 15);
    get_thread_count(&thread_count);
    EXPECT(thread_count, THREAD_COUNT);
    puts("done");
}
