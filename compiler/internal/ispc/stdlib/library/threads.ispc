// How the threads of a module wait for one another. Only a build for threads uses this file.
//
// In such a build, __shared_NAME stands in for the library's NAME or __NAME, and each thread has
// its own copy of a variable whose name starts with __local_. Only the first thread calls the host:
// the others leave their text and their failures for it to pass on.

// Each of these is one instruction.
#pragma each NAME, T: (__wasm_i32_atomic_rmw8_cmpxchg_u, uint32) (__wasm_i32_atomic_rmw16_cmpxchg_u, uint32) (__wasm_i32_atomic_rmw_cmpxchg, uint32) (__wasm_i64_atomic_rmw_cmpxchg, uint64)
extern "C" uniform T NAME(void * uniform address, uniform T expected, uniform T value);

#pragma each NAME, T: (__wasm_i32_atomic_rmw_add, uint32) (__wasm_i64_atomic_rmw_add, uint64)
extern "C" uniform T NAME(void * uniform address, uniform T value);

extern "C" uniform uint32 __wasm_i32_atomic_load(void * uniform address);
extern "C" uniform uint32 __wasm_memory_atomic_wait32(void * uniform address, uniform uint32 expected, uniform int64 nanoseconds);
extern "C" uniform uint32 __wasm_memory_atomic_notify(void * uniform address, uniform uint32 count);
extern "C" void __wasm_atomic_fence();

// The bytes that a thread's stack and its own variables take.
extern "C" uniform uint32 __wasm_thread_size();

inline uniform uint32 __load_atomic(uniform uint32 * uniform address) { return __wasm_i32_atomic_load(address); }

#pragma each T, ADD: (uint32, __wasm_i32_atomic_rmw_add) (uint64, __wasm_i64_atomic_rmw_add)
inline uniform T __add(uniform uint8 * uniform address, uniform T value) { return ADD(address, value); }

inline uniform uint32 __fetch_add(uniform uint32 * uniform address, uniform int step) { return __wasm_i32_atomic_rmw_add(address, (uniform uint32)step); }

#pragma each T, SWAP: (uint8, __wasm_i32_atomic_rmw8_cmpxchg_u) (uint16, __wasm_i32_atomic_rmw16_cmpxchg_u) (uint32, __wasm_i32_atomic_rmw_cmpxchg) (uint64, __wasm_i64_atomic_rmw_cmpxchg)
inline uniform T __swap_if(uniform uint8 * uniform address, uniform T expected, uniform T value) { return (uniform T)SWAP(address, expected, value); }

// The threads beside the first, and whether the first may sleep.
static uniform uint32 __worker_count;
static uniform bool __main_may_sleep;

// It goes up whenever something happens that a thread may be waiting for.
static uniform uint32 __events;
static uniform uint32 __sleepers;
static uniform uint32 __stopped;

// The message of the first assert to fail: its address, and above that its length.
static uniform uint64 __failure;

static uniform uint32 __local_index;
static uniform uint32 __local_spins;

inline uniform uint32 __thread_index() { return __local_index; }
inline uniform int __shared_num_cores() { return (uniform int)__worker_count + 1; }

unmasked void __signal() {
    __fetch_add(&__events, 1);
    if (__load_atomic(&__sleepers) != 0)
        __wasm_memory_atomic_notify(&__events, 0x7fffffffu);
}

// Sleeps while __events is as it was seen, unless this is a page's own thread. A negative time is endless.
unmasked void __sleep(uniform uint32 seen, uniform int64 nanoseconds) {
    if (__local_index != 0 || __main_may_sleep) {
        __fetch_add(&__sleepers, 1);
        __wasm_memory_atomic_wait32(&__events, seen, nanoseconds);
        __fetch_add(&__sleepers, -1);
    }
}

// Waits for an event. Most come sooner than a thread could fall asleep and wake.
noinline unmasked void __await(uniform uint32 seen) {
    uniform int spin_count = 20000;
    while (spin_count > 0 && __load_atomic(&__events) == seen)
        spin_count--;
    if (spin_count == 0)
        __sleep(seen, -1);
}

// What every waiting thread must do now and then: pass on text, and give up if another has failed.
noinline unmasked void __poll() {
    uniform bool stopped = __load_atomic(&__stopped) != 0;
    if (__local_index == 0)
        __drain_text();
    if (stopped) {
        uniform uint64 failure = __wasm_i64_atomic_rmw_add(&__failure, 0);
        if (__local_index == 0 && failure != 0) {
            __write(2, (uniform uint8 * uniform)(uniform uintptr_t)failure, (uniform uint32)(failure >> 32));
            __wasi_proc_exit(1);
        }
        __trap();
    }
}

// Counts one iteration of a loop that waits for another thread. After many, that thread may need the processor.
noinline unmasked void __spin(uniform int64 nanoseconds) {
    if (++__local_spins % 4096 == 0) {
        __poll();
        __sleep(__load_atomic(&__events) - (nanoseconds == 0 ? 1 : 0), nanoseconds);
    }
}

noinline unmasked void __lock(uniform uint32 * uniform lock) {
    while (__load_atomic(lock) != 0 || __wasm_i32_atomic_rmw_cmpxchg(lock, 0, 1) != 0)
        __spin(50000);
}

inline void __unlock(uniform uint32 * uniform lock) { __fetch_add(lock, -1); }

unmasked void __stop() {
    __fetch_add(&__stopped, 1);
    __signal();
}

noinline unmasked void __shared_fail(const uniform uint8 * uniform message, uniform uint32 length) {
    __wasm_i64_atomic_rmw_cmpxchg(&__failure, 0, (uniform uint64)length << 32 | (uniform uintptr_t)message);
    __stop();
    __poll();
    __trap();
}

static uniform uint32 __heap_lock;

noinline unmasked uniform uint32 __shared_alloc(uniform uint32 bytes) {
    __lock(&__heap_lock);
    uniform uint32 pointer = __alloc(bytes);
    __unlock(&__heap_lock);
    return pointer;
}

noinline unmasked void __shared_free(uniform uint32 pointer) {
    __lock(&__heap_lock);
    __free(pointer);
    __unlock(&__heap_lock);
}

// Printed text goes round a ring. A thread contains the lock for the whole of one print, so that
// prints never mix. The three counts are of the bytes put in, ready to go, and gone.
static uniform uint8 __text[16384];
static uniform uint32 __text_lock;
static uniform uint32 __text_put;
static uniform uint32 __text_ready;
static uniform uint32 __text_written;
static uniform bool __local_owns_text;

unmasked void __drain_text() {
    for (uniform uint32 ready = __load_atomic(&__text_ready); __text_written != ready;) {
        uniform uint32 start = __text_written % sizeof(__text);
        uniform uint32 length = __min(ready - __text_written, sizeof(__text) - start);
        __write(1, &__text[start], length);
        __fetch_add(&__text_written, (uniform int)length);
    }
}

unmasked void __publish_text() {
    __fetch_add(&__text_ready, (uniform int)(__text_put - __text_ready));
    if (__local_index == 0)
        __drain_text();
    else
        __signal();
}

noinline unmasked void __shared_print_word(uniform uint64 word) {
    if (!__local_owns_text)
        __lock(&__text_lock);
    __local_owns_text = true;
    do {
        if (__text_put - __load_atomic(&__text_written) == sizeof(__text))
            __publish_text();
        while (__text_put - __load_atomic(&__text_written) == sizeof(__text))
            __spin(50000);
        __text[__text_put++ % sizeof(__text)] = (uniform uint8)word;
        word >>= 8;
    } while (word != 0);
}

noinline unmasked void __shared_print_flush() {
    if (__local_owns_text) {
        __publish_text();
        __local_owns_text = false;
        __unlock(&__text_lock);
    }
}

// Slang prints in pieces, and the share-work pass adds a flush after the last.
void __shared_print_bytes(const uniform uint8 * uniform bytes, uniform uint32 length) { __print_text(bytes, length); }
