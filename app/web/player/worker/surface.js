/** An off-screen canvas with WebGL 2. Every figure is drawn on it, since a browser allows only a few contexts. */
export class Surface {
  #canvas;

  /**
   * @param {OffscreenCanvas} canvas
   * @param {WebGL2RenderingContext} context
   */
  constructor(canvas, context) {
    this.#canvas = canvas;
    this.context = context;
    // Chromium gives the true name only through the extension, which Firefox warns against.
    const name = context.getParameter(context.RENDERER);
    const details = name === 'WebKit WebGL' ? context.getExtension('WEBGL_debug_renderer_info') : null;
    this.isSoftware = /swiftshader|llvmpipe|basic render/i.test(details ? context.getParameter(details.UNMASKED_RENDERER_WEBGL) : name);
  }

  /**
   * Null where there is no WebGL 2.
   * @param {() => void} onLost
   */
  static create(onLost) {
    if (typeof OffscreenCanvas === 'undefined') return null;
    const canvas = new OffscreenCanvas(1, 1);
    const context = canvas.getContext('webgl2', {alpha: false, antialias: false, depth: false});
    if (!context) return null;
    canvas.addEventListener('webglcontextlost', onLost);
    return new Surface(canvas, context);
  }

  get isLost() {
    return this.context.isContextLost();
  }

  /** @param {import('../protocol').CanvasSize} size */
  resize({width, height}) {
    if (this.#canvas.width !== width) this.#canvas.width = width;
    if (this.#canvas.height !== height) this.#canvas.height = height;
  }

  /**
   * Waits until the picture is drawn, so that frames cannot pile up behind a slow graphics card. Null if the context
   * has been lost.
   */
  takePicture() {
    const gl = this.context;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    return this.isLost ? null : this.#canvas.transferToImageBitmap();
  }
}
