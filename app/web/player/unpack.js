/** @param {string} text */
function bytesOfBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * Undoes denseTextOf() in src/export/page/packing.cpp, which describes the form.
 * @param {string} text
 */
function bytesOfDenseText(text) {
  const unsafe = [0, 9, 10, 11, 12, 13, 26, 27, 34, 60, 92, 127];
  const valueOfDigit = new Uint8Array(128);
  let base = 0;
  for (let code = 0; code < 128; ++code) {
    if (!unsafe.includes(code)) valueOfDigit[code] = base++;
  }
  const digits = new TextEncoder().encode(text);
  const groups = (digits.length - 2) / 7;
  const bytes = new DataView(new ArrayBuffer(6 * groups));
  for (let group = 0; group < groups; ++group) {
    let number = 0;
    for (let i = 6; i >= 0; --i) number = number * base + valueOfDigit[digits[2 + 7 * group + i]];
    bytes.setUint32(6 * group, number >>> 0, true);
    bytes.setUint16(6 * group + 4, number / 2 ** 32, true);
  }
  return new Uint8Array(bytes.buffer, 0, bytes.byteLength - valueOfDigit[digits[1]]);
}

/**
 * @param {import('./protocol').Packed} packed
 * @param {string} [type] The media type that the response declares.
 * @returns {Response}
 */
export function unpack(packed, type = 'application/octet-stream') {
  const bytes = packed.startsWith('!') ? bytesOfDenseText(packed) : bytesOfBase64(packed);
  // A Response reads bytes in place, where a Blob would send them through the browser's main process.
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body).pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream, {headers: {'Content-Type': type}});
}
