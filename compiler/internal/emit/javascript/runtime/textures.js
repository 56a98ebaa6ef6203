const textureKeys = ["data", "width", "height", "depth", "layers", "levels", "channels"];
const floatTexelClasses = [
  "Float32Array",
  "Uint16Array",
  "Uint8Array",
  "Uint8ClampedArray",
  "Float16Array",
];

/**
 * Writes the address of a descriptor, whose words follow Slang's __TextureDescriptor.
 * @type {(frame: Frame, slot: number, value: any, name: string, arrayClasses: string[],
 *   defaultChannels: number, isWritable: boolean) => void}
 */
function writeTexture(frame, slot, value, name, arrayClasses, defaultChannels, isWritable) {
  const at = frame.relocate(slot, frame.allocate(40));
  if (value === undefined) return; // with no levels, every texel reads as zero
  const { data, width, height = 1, depth = 1, layers = 1, levels = 1 } = value ?? {};
  if (isPlainObject(value)) checkFields(value, textureKeys, name);
  if (!isView(data) || !arrayClasses.includes(data[Symbol.toStringTag])) {
    throwTypeError(`${name}.data`, arrayClasses.join(" or "), data);
  }
  checkAttached(data, name);
  const channelSize = data.BYTES_PER_ELEMENT;
  const channels = channelSize === 1 ? 4 : (value.channels ?? defaultChannels);
  writeExtent(frame, at + 8, width, 2 ** 32 - 1, name);
  writeExtent(frame, at + 12, height, 2 ** 32 - 1, name);
  writeExtent(frame, at + 16, depth, 2 ** 32 - 1, name);
  writeExtent(frame, at + 20, layers, 2 ** 32 - 1, name);
  writeExtent(frame, at + 24, levels, 32, name);
  writeExtent(frame, at + 28, channels, 4, name);
  frame.view.setUint32(at + 32, channelSize, true);
  let length = 0;
  for (let level = 0; level < levels; level++) {
    const area = (width >>> level || 1) * (height >>> level || 1);
    length += area * (depth >>> level || 1) * layers * channels;
  }
  if (data.length !== length) throwTypeError(`${name}.data`, `${length} long`, data);
  frame.borrow(at, data, data.byteLength, isWritable);
}

/** @type {(frame: Frame, at: number, extent: any, maximum: number, name: string) => void} */
function writeExtent(frame, at, extent, maximum, name) {
  if (!Number.isInteger(extent) || extent < 1 || extent > maximum) {
    throw new TypeError(`${name} needs sizes from 1 up, at most 32 levels and 4 channels`);
  }
  frame.view.setUint32(at, extent, true);
}
