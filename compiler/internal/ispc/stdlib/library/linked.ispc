// The runtime of an object file, which uses C's allocator and streams, and the program's task system.
//
// In an object, __linked_NAME overrides the library's NAME or __NAME. __c_NAME is C's NAME, and
// __default_NAME is a weak definition of it.

extern "C" uniform int32 __c_posix_memalign(uniform uint32 * uniform result, uniform uint32 alignment, uniform uint32 size);
extern "C" void __c_free(uniform uint32 pointer);
extern "C" uniform uint32 __c_fwrite(const void * uniform data, uniform uint32 size, uniform uint32 count, void * uniform stream);
extern "C" uniform int32 __c_fflush(void * uniform stream);
extern "C" void __c_abort();
extern "C" uniform int32 __c_sysconf(uniform int32 name);
extern void * uniform __c_stdout;
extern void * uniform __c_stderr;

unmasked uniform uint32 __linked_alloc(uniform uint32 bytes) {
    uniform uint32 pointer = 0;
    return __c_posix_memalign(&pointer, 64, bytes) == 0 ? pointer : 0;
}

unmasked uniform uint32 __alloc_or_abort(uniform uint64 bytes, uniform uint32 alignment) {
    uniform uint32 pointer = 0;
    if (bytes > 0xffffffffull || __c_posix_memalign(&pointer, alignment, (uniform uint32)bytes) != 0)
        __c_abort();
    return pointer;
}

inline void __linked_free(uniform uint32 pointer) { __c_free(pointer); }

// 84 is _SC_NPROCESSORS_ONLN in wasi-libc and in Emscripten.
inline uniform int __linked_num_cores() { return __c_sysconf(84); }

// C's threads have no queue to poll.
inline void __linked_spin(uniform int64 nanoseconds) {}

// Text goes through C's streams, so that it stays in order with what C prints.
noinline unmasked void __linked_write(uniform int32 file, const uniform uint8 * uniform text, uniform uint32 length) {
    void * uniform stream = file == 1 ? __c_stdout : __c_stderr;
    __c_fwrite(text, 1, length, stream);
    __c_fflush(stream);
}

// A print has a buffer of its own, to which a global of the thread points, so that threads can print at once.
struct __PrintBuffer {
    uint32 length;
    uint8 text[508];
};

extern "C" uniform __PrintBuffer * uniform __wasm_get_print_buffer();
extern "C" void __wasm_set_print_buffer(uniform __PrintBuffer * uniform buffer);

noinline unmasked void __linked_print_flush() {
    uniform __PrintBuffer * uniform buffer = __wasm_get_print_buffer();
    if (buffer != NULL)
        __write(1, buffer->text, buffer->length);
    delete buffer;
    __wasm_set_print_buffer(NULL);
}

noinline unmasked void __linked_print_word(uniform uint64 word) {
    do {
        if (__wasm_get_print_buffer() == NULL) {
            __wasm_set_print_buffer((uniform __PrintBuffer * uniform)__alloc_or_abort(sizeof(uniform __PrintBuffer), 4));
            __wasm_get_print_buffer()->length = 0;
        }
        uniform __PrintBuffer * uniform buffer = __wasm_get_print_buffer();
        buffer->text[buffer->length++] = (uniform uint8)word;
        if (buffer->length == sizeof(buffer->text))
            __print_flush();
        word >>= 8;
    } while (word != 0);
}

noinline unmasked void __linked_fail(const uniform uint8 * uniform message, uniform uint32 length) {
    __write(2, message, length);
    __c_abort();
    __trap();
}

// The task system, as ispc defines it. A handle starts as 0, and belongs to one call of a function.
extern "C" uniform uint8 * uniform __c_ISPCAlloc(uniform uint8 * uniform handle, uniform uint64 size, uniform uint32 alignment);
extern "C" void __c_ISPCLaunch(uniform uint8 * uniform handle, uniform uint8 * uniform run, uniform uint8 * uniform arguments, uniform uint32 x, uniform uint32 y, uniform uint32 z);
extern "C" void __c_ISPCSync(uniform uint32 handle);

unmasked void __linked_sync(uniform uint8 * uniform handle) {
    uniform uint32 * uniform launches = (uniform uint32 * uniform)handle;
    if (*launches != 0)
        __c_ISPCSync(*launches);
    *launches = 0;
}

// The default handle is a list of the blocks to free. A block starts with the address of the next.
unmasked uniform uint8 * uniform __default_ISPCAlloc(uniform uint8 * uniform handle, uniform uint64 size, uniform uint32 alignment) {
    uniform uint32 header = __max(alignment, 4u);
    uniform uint32 block = __alloc_or_abort(header + size, header);
    *(uniform uint32 * uniform)block = *(uniform uint32 * uniform)handle;
    *(uniform uint32 * uniform)handle = block;
    return (uniform uint8 * uniform)(block + header);
}

unmasked void __default_ISPCSync(uniform uint32 handle) {
    while (handle != 0) {
        uniform uint32 next = *(uniform uint32 * uniform)handle;
        __c_free(handle);
        handle = next;
    }
}

unmasked void __default_ISPCLaunch(uniform uint8 * uniform handle, uniform uint8 * uniform run, uniform uint8 * uniform arguments, uniform uint32 x, uniform uint32 y, uniform uint32 z) {
    typedef uniform int Index;
    typedef unmasked void (* uniform Task)(uniform uint8 * uniform, Index, Index, Index, Index, Index, Index, Index, Index, Index, Index);
    Index index = 0;
    for (Index k = 0; k < (Index)z; k++)
        for (Index j = 0; j < (Index)y; j++)
            for (Index i = 0; i < (Index)x; i++)
                ((Task)run)(arguments, 0, 1, index++, x * y * z, i, j, k, x, y, z);
}

// The thread-local variables are at an offset, which a global of the thread stores, from a static block.
extern "C" uniform uint32 __wasm_thread_block();
extern "C" void __wasm_set_thread_offset(uniform uint32 offset);

// Runs one thread group of a Slang kernel, with thread-local variables of its own. The kernel's
// function is passed in place of the arguments.
unmasked void __run_group(uniform uint8 * uniform run, uniform int thread, uniform int threads, uniform int index, uniform int count, uniform uint32 x, uniform uint32 y, uniform uint32 z, uniform int width, uniform int height, uniform int depth) {
    uniform uint32 block = __alloc_or_abort(__wasm_thread_size(), 64);
    __wasm_set_thread_offset(block - __wasm_thread_block());
    __run_row(run, NULL, x, x + 1, y, z);
    __wasm_set_thread_offset(0);
    __c_free(block);
}

unmasked void __linked_dispatch(uniform uint8 * uniform run, uniform uint32 x, uniform uint32 y, uniform uint32 z) {
    uniform uint32 launches = 0;
    uniform uint8 * uniform handle = (uniform uint8 * uniform)&launches;
    if ((uniform int)x > 0 && (uniform int)y > 0 && (uniform int)z > 0)
        __c_ISPCLaunch(handle, (uniform uint8 * uniform)__run_group, run, x, y, z);
    __sync(handle);
}
