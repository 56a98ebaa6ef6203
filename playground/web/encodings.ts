// Bytes to text and back.

export function decodeBase64(text = ""): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
}

export function encodeBase64(bytes: Uint8Array): string {
  const maxArguments = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += maxArguments) {
    text += String.fromCharCode(...bytes.subarray(at, at + maxArguments));
  }
  return btoa(text);
}

/** Decodes UTF-8, or UTF-16 after a byte-order mark. Invalid bytes become U+FFFD. */
export function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader(); // Blob.text ignores a UTF-16 byte-order mark
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
