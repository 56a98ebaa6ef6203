// How a build for threads shares out tasks and thread groups. A launch joins a queue, and each
// thread takes a run of its tasks at a time: long runs at first, and short ones near the end, so
// that the threads finish together.

// One launch. A copy of its arguments follows it.
struct __Job {
    uint64 total, claimed, finished;
    __Job * next;
    // The function that runs the tasks from one x up to another, at some y and z.
    uint8 * run;
    uint8 * arguments;
    // The launcher's count of its unfinished jobs.
    uint32 * pending;
    uint32 width, height;
    // How many launches deep it is, itself included.
    uint32 depth;
};

// The jobs that have tasks unclaimed, oldest first.
static uniform __Job * uniform __queue;
static uniform uint32 __queued;
static uniform uint32 __queue_lock;
static uniform uint32 __workers_started;
static uniform uint32 __local_depth;

inline void __run_row(uniform uint8 * uniform run, uniform uint8 * uniform arguments, uniform uint32 from, uniform uint32 to, uniform uint32 y, uniform uint32 z) {
    void (* uniform row)(uniform uint8 * uniform, uniform uint32, uniform uint32, uniform uint32, uniform uint32);
    *(uniform uint8 * uniform * uniform)&row = run;
    row(arguments, from, to, y, z);
}

noinline unmasked void __run_tasks(uniform __Job * uniform job, uniform uint64 first, uniform uint64 end) {
    uniform uint32 outer = __local_depth;
    __local_depth = job->depth;
    while (first < end) {
        uniform uint64 row = first / job->width;
        uniform uint32 from = (uniform uint32)(first % job->width);
        uniform uint32 count = (uniform uint32)__min(end - first, (uniform uint64)(job->width - from));
        __run_row(job->run, job->arguments, from, from + count, (uniform uint32)(row % job->height), (uniform uint32)(row / job->height));
        first += count;
    }
    __local_depth = outer;
}

// Runs some tasks, and reports whether there were any. A task that waits takes only deeper ones,
// which bounds its thread's stack, and keeps its siblings off whatever it holds by threadIndex.
noinline unmasked uniform bool __run_queued_tasks() {
    uniform __Job * uniform job = NULL;
    uniform uint64 first = 0, count = 0;
    if (__load_atomic(&__queued) != 0) {
        __lock(&__queue_lock);
        uniform __Job * uniform * uniform link = &__queue;
        while (*link != NULL && (*link)->depth <= __local_depth)
            link = &(*link)->next;
        job = *link;
        if (job != NULL) {
            first = job->claimed;
            count = (job->total - first) / (8 * (__worker_count + 1)) + 1;
            job->claimed = first + count;
            if (job->claimed == job->total) {
                *link = job->next;
                __fetch_add(&__queued, -1);
            }
        }
        __unlock(&__queue_lock);
    }
    if (job != NULL) {
        __run_tasks(job, first, first + count);
        uniform uint64 others = job->total - count;
        if (__wasm_i64_atomic_rmw_add(&job->finished, count) == others) {
            uniform uint32 * uniform pending = job->pending;
            __free((uniform uintptr_t)job);
            __fetch_add(pending, -1);
            __signal();
        }
    }
    __poll();
    return job != NULL;
}

unmasked void __enqueue(uniform __Job * uniform job) {
    __fetch_add(job->pending, 1);
    __lock(&__queue_lock);
    uniform __Job * uniform * uniform link = &__queue;
    while (*link != NULL)
        link = &(*link)->next;
    *link = job;
    __fetch_add(&__queued, 1);
    __unlock(&__queue_lock);
    __signal();
    // A loop of launches must not run far ahead of the tasks.
    while (__load_atomic(&__queued) > 4 * (__worker_count + 1) && __run_queued_tasks()) {}
}

noinline unmasked void __launch(uniform uint8 * uniform pending, uniform uint8 * uniform run, uniform uint8 * uniform arguments, uniform uint32 bytes, uniform uint32 x, uniform uint32 y, uniform uint32 z) {
    uniform bool is_empty = (uniform int)x <= 0 || (uniform int)y <= 0 || (uniform int)z <= 0;
    uniform uint64 total = is_empty ? 0 : (uniform uint64)x * y * z;
    uniform __Job here = {total, 0, 0, NULL, run, arguments, (uniform uint32 * uniform)pending, x, y, __local_depth + 1};
    uniform __Job * uniform job = NULL;
    if (__worker_count != 0 && !is_empty)
        job = (uniform __Job * uniform)__alloc((uniform uint32)sizeof(uniform __Job) + bytes);
    if (job == NULL) {
        __run_tasks(&here, 0, total);
    } else {
        *job = here;
        job->arguments = (uniform uint8 * uniform)(job + 1);
        __memmove(job->arguments, arguments, bytes);
        __enqueue(job);
    }
}

noinline unmasked void __sync(uniform uint8 * uniform pending) {
    for (uniform uint32 seen = __load_atomic(&__events); __load_atomic((uniform uint32 * uniform)pending) != 0; seen = __load_atomic(&__events))
        if (!__run_queued_tasks())
            __await(seen);
    __poll();
}

// Runs the thread groups of a Slang kernel.
noinline unmasked void __dispatch(uniform uint8 * uniform run, uniform uint32 x, uniform uint32 y, uniform uint32 z) {
    if (x == 1 && y == 1 && z == 1) {
        __run_row(run, NULL, 0, 1, 0, 0);
    } else {
        uniform uint32 pending = 0;
        __launch((uniform uint8 * uniform)&pending, run, NULL, 0, x, y, z);
        __sync((uniform uint8 * uniform)&pending);
    }
}

// The next two are exported: package protocol says what they do.

unmasked uniform uint32 __new_thread(uniform uint32 main_may_sleep) {
    uniform uint32 thread_block = __alloc(__wasm_thread_size());
    __main_may_sleep = main_may_sleep != 0;
    __worker_count += thread_block != 0 ? 1 : 0;
    return thread_block;
}

// The back end has moved the stack to the thread block by the time that this starts.
unmasked void __work(uniform uint32 thread_block) {
    __local_index = __fetch_add(&__workers_started, 1) + 1;
    for (uniform uint32 seen = __load_atomic(&__events); __load_atomic(&__stopped) == 0; seen = __load_atomic(&__events))
        if (!__run_queued_tasks())
            __await(seen);
}
