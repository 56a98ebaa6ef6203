// Runs a kernel's threads as coroutines, one group after another. They switch at each barrier.
#pragma once
#include <ucontext.h>

#include "metal_stdlib"

namespace harness {

struct Thread {
    uint3 thread_position_in_grid, thread_position_in_threadgroup, threadgroup_position_in_grid, threads_per_threadgroup;
    uint thread_index_in_threadgroup, thread_index_in_simdgroup, threads_per_simdgroup, simdgroup_index_in_threadgroup, simdgroups_per_threadgroup;
    bool is_finished;
    ucontext_t context;
    char stack[1 << 18];
};

template <typename T> constexpr bool is_pointer = false;
template <typename T> constexpr bool is_pointer<T*> = true;

// A Buffer converts to the pointer or the reference that a kernel declares.
struct Buffer {
    char* data;
    template <typename T> operator T*() const { return reinterpret_cast<T*>(data); }
    template <typename T> requires(!is_pointer<T>) operator T&() const { return *reinterpret_cast<T*>(data); }
};

using Kernel = void (*)(Thread&, Buffer*);

inline Thread threads[1024], *current;
inline ucontext_t scheduler;
inline Kernel kernel;
inline Buffer* buffers;

inline void run_thread() {
    kernel(*current, buffers);
    current->is_finished = true;
}

inline void run_group(uint3 group, uint3 size) {
    uint count = size.x * size.y * size.z;
    for (uint i = 0; i < count; i++) {
        Thread& t = threads[i];
        t.thread_position_in_threadgroup = uint3(i % size.x, i / size.x % size.y, i / size.x / size.y);
        t.threadgroup_position_in_grid = group;
        t.thread_position_in_grid = group * size + t.thread_position_in_threadgroup;
        t.thread_index_in_threadgroup = t.simdgroup_index_in_threadgroup = i;
        t.threads_per_threadgroup = size;
        t.threads_per_simdgroup = 1;
        t.simdgroups_per_threadgroup = count;
        t.is_finished = false;
        getcontext(&t.context);
        t.context.uc_stack.ss_sp = t.stack;
        t.context.uc_stack.ss_size = sizeof t.stack;
        t.context.uc_link = &scheduler;
        makecontext(&t.context, run_thread, 0);
    }
    for (bool is_running = true; is_running;) {
        is_running = false;
        for (current = threads; current < threads + count; current++) {
            if (!current->is_finished) swapcontext(&scheduler, &current->context);
            is_running |= !current->is_finished;
        }
    }
}

inline void dispatch(Kernel to_run, Buffer* bound, uint3 groups, uint3 size) {
    kernel = to_run;
    buffers = bound;
    for (uint i = 0; i < groups.x * groups.y * groups.z; i++)
        run_group(uint3(i % groups.x, i / groups.x % groups.y, i / groups.x / groups.y), size);
}

} // namespace harness

void metal::threadgroup_barrier(mem_flags) { swapcontext(&harness::current->context, &harness::scheduler); }
