/** Beyond this many views, the oldest is no longer marked when it becomes stale. */
const maxTrackedViews = 1024;

/** Makes a detached view throw, where it would otherwise pass for an empty one. */
function markStale(/** @type {ArrayBufferView} */ view) {
  const prototype = Object.getPrototypeOf(view);
  // These remain, so that a program can test whether a view is detached.
  const allowedKeys = ["buffer", "byteLength", "byteOffset", "constructor", Symbol.toStringTag];
  /** @type {ProxyHandler<any>["get"]} */
  const get = (_target, key, receiver) =>
    key in prototype && !allowedKeys.includes(key)
      ? throwStaleView("the view")
      : Reflect.get(prototype, key, receiver);
  Reflect.setPrototypeOf(view, new Proxy(Object.create(prototype), { get }));
}

/** Returns the API that keeps data in the module between calls. */
function createMemory(/** @type {Instance} */ instance) {
  const alloc = (/** @type {number} */ size) => new Pointer(instance.allocate(size), size);

  /** @type {(Class: any, p: Pointer, length?: number) => any} */
  function view(Class, p, length = Math.floor(p.byteLength / (Class.BYTES_PER_ELEMENT ?? 1))) {
    instance.refreshViews();
    const { userViews, buffer } = instance;
    const previous = userViews.get(p.address);
    if (previous?.constructor === Class && previous.length === length) return previous;
    const created = new Class(buffer, p.address, length);
    if (userViews.size >= maxTrackedViews) userViews.delete(userViews.keys().next().value ?? 0);
    userViews.set(p.address, created);
    return created;
  }

  return {
    alloc,
    view,
    reserve: (/** @type {number} */ size) => instance.reserve(size),
    free(/** @type {Pointer} */ { address }) {
      try {
        instance.call("lanewise_free", toUint32(address, "address"));
      } catch (cause) {
        if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
        throw new Error(`address ${address} was already freed, or never allocated`, { cause });
      }
    },
    copy(/** @type {ArrayBufferView} */ data) {
      instance.refreshViews();
      checkAttached(data, "data");
      const bytes = instance.ownsBuffer(data.buffer) ? getBytes(data).slice() : getBytes(data);
      const pointer = alloc(bytes.length);
      instance.bytes.set(bytes, pointer.address);
      return pointer;
    },
    /** @type {(Class: any, p: Pointer, length?: number) => any} */
    read: (Class, p, length) => view(Class, p, length).slice(),
    /** @type {(Class: any, length: number) => Pointer} */
    array(Class, length) {
      const pointer = alloc(toUint32(length, "length") * Class.BYTES_PER_ELEMENT);
      instance.bytes.fill(0, pointer.address, pointer.address + pointer.byteLength);
      return Object.defineProperty(pointer, "view", { get: () => view(Class, pointer) });
    },
  };
}
