/**
 * @param {import('./protocol').Packed} packed
 * @param {string} [type] The media type that the response declares.
 * @returns {Response}
 */
export function unpack(packed, type = 'application/octet-stream') {
  const binary = atob(packed);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; ++i) bytes[i] = binary.charCodeAt(i);
  // A Response reads bytes in place, where a Blob would send them through the browser's main process.
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body).pipeThrough(new DecompressionStream('gzip'));
  return new Response(stream, {headers: {'Content-Type': type}});
}
