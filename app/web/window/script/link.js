// A scene in the part of an address that a browser never sends: "#v1=", and then the scene's UTF-8, compressed in the
// zlib format and written in base64url. That format ends in a checksum, so a link that was cut short is refused.

const version = 1;

/** A few kilobytes could otherwise unpack into more than there is memory for. */
const mostSceneBytes = 4_000_000;

/** Firefox's limit on an address is the lowest of the usual browsers'. */
const mostLinkLength = 1_000_000;

/**
 * Throws if the scene is too large.
 * @param {string} scene
 */
export async function fragmentOf(scene) {
  const text = new Blob([scene]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), byte => String.fromCharCode(byte)).join(''));
  if (text.size > mostSceneBytes || base64.length > mostLinkLength) throw new Error('the scene is too large for one');
  return `#v${version}=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

/**
 * Null for a fragment that is not a link to a scene. Throws, with the reason, for one that cannot be read.
 * @param {string} fragment
 */
export async function sceneIn(fragment) {
  const [, given, base64url] = /^#v(\d+)=(.*)$/.exec(fragment) ?? [];
  if (given === undefined) return null;
  if (Number(given) !== version) throw new Error('it was made by a later release of vecscope');
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > mostSceneBytes) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const packed = Uint8Array.from(atob(base64url.replaceAll('-', '+').replaceAll('_', '/')), c => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate')).pipeThrough(limit);
    return new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(await new Response(stream).arrayBuffer());
  } catch (cause) {
    throw new Error(size > mostSceneBytes ? 'its scene is too large' : 'it is damaged or cut short', {cause});
  }
}
