// This task system runs nothing until ISPCSync, and then runs the tasks backwards.
#define THREAD_COUNT 7
#include "../tasks/main.c"

typedef void (*Task)(void *, int, int, int, int, int, int, int, int, int, int);

struct Launch {
    struct Launch *next;
    Task task;
    void *arguments;
    int x, y, z;
};

C_LINKAGE_BEGIN
void *ISPCAlloc(void **handle, int64_t size, int32_t alignment) {
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

void ISPCLaunch(void **handle, void *task, void *arguments, int x, int y, int z) {
    struct Launch launch = {(struct Launch *)*handle, (Task)task, arguments, x, y, z};
    *handle = memcpy(malloc(sizeof launch), &launch, sizeof launch);
}

void ISPCSync(void *handle) {
    EXPECT(handle != NULL, 1);
    for (struct Launch *l = (struct Launch *)handle; l; l = l->next) {
        int count = l->x * l->y * l->z;
        for (int i = count - 1; i >= 0; i--)
            l->task(l->arguments, 0, THREAD_COUNT, i, count, i % l->x, i / l->x % l->y, i / l->x / l->y, l->x, l->y, l->z);
        free(l->arguments);
    }
}
C_LINKAGE_END
