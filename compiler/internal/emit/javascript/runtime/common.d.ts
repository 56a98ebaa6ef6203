/** An address in a module's memory. */
export declare class Pointer {
  constructor(address: number, byteLength?: number);
  readonly address: number;
  /** How many bytes are there, or 0 if that is not known. */
  readonly byteLength: number;
}

/** Keeps data in the module, so that calls need not copy it. */
export interface Memory {
  /** The bytes are aligned to 64, and are not cleared. */
  alloc(bytes: number): Pointer;
  copy(data: ArrayBufferView): Pointer;
  free(pointer: Pointer): void;
  /** Returns the module's own bytes. The view becomes stale if the memory grows. */
  view<T>(
    kind: new (buffer: ArrayBuffer, byteOffset: number, length: number) => T,
    pointer: Pointer,
    length?: number,
  ): T;
  /** Returns a copy that is neither shared nor part of the memory, as an ImageData needs. */
  read<T extends { slice(): unknown }>(
    kind: new (buffer: ArrayBuffer, byteOffset: number, length: number) => T,
    pointer: Pointer,
    length?: number,
  ): T;
  /** Allocates zeros. The result's `view` is current on each access, so it survives growth. */
  array<T>(
    kind: {
      new (buffer: ArrayBuffer, byteOffset: number, length: number): T;
      BYTES_PER_ELEMENT: number;
    },
    length: number,
  ): Pointer & { readonly view: T };
  /** Grows the memory now, so that allocating that many more bytes does not. */
  reserve(bytes: number): void;
}

/** Texels with no gaps: by mip level, then layer or slice, then row. An ImageData is one. */
export interface Texture<Data> {
  data: Data;
  width: number;
  height?: number;
  depth?: number;
  /** A cube has six. */
  layers?: number;
  levels?: number;
  /** By default, as many as the texture's element type has. Bytes always come in fours. */
  channels?: number;
}
