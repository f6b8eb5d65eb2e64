import {Surface} from './surface.js';

/** @import {CanvasSize, FigureData, Packed, Reply, Request} from '../protocol' */
/** @import {Engine} from './engine.js' */

/**
 * @typedef {object} OpenFigure
 * @property {number} player
 * @property {string[]} files
 * @property {[number, number]} size
 * @property {boolean} [isFineQuick] Whether its last fine picture was quick enough for every frame.
 */

const quickMilliseconds = 12;

/**
 * The figures of one page, as the worker has them. WebGL is slow to start, above all without a graphics card. So a simple
 * figure is drawn as SVG until it first comes to rest, and for good if the browser has no WebGL 2.
 */
export class Figures {
  #engine;
  #usualFonts;
  #onLost;
  /** @type {Surface | null} */
  #surface = null;
  /** @type {Map<string, number>} By their fonts. */
  #painters = new Map();
  /** @type {Map<number, OpenFigure>} */
  #open = new Map();

  /**
   * @param {Engine} engine
   * @param {Packed[]} usualFonts
   * @param {() => void} onLost
   */
  constructor(engine, usualFonts, onLost) {
    this.#engine = engine;
    this.#usualFonts = usualFonts;
    this.#onLost = onLost;
  }

  /**
   * @param {Request} request
   * @returns {Promise<Reply>}
   */
  async answer(request) {
    if (request.open) this.#open.set(request.figure, await this.#openFigure(request.figure, request.open));
    const figure = /** @type {OpenFigure} */ (this.#open.get(request.figure));
    const engine = this.#engine;
    const {canvas} = request;
    const started = performance.now();
    for (const [name, ...values] of request.commands) engine.call(name, figure.player, ...values);
    const size = canvas ? [canvas.width / canvas.scale, canvas.height / canvas.scale] : [0, 0];
    const hasChanged = engine.call('update', figure.player, request.now, ...size);
    /** @type {Reply} */
    const reply = {
      figure: request.figure,
      report: JSON.parse(engine.callForText('report', figure.player)),
      values: request.wantsValues ? engine.callForText('values', figure.player) : undefined,
      canDraw: true,
      milliseconds: performance.now() - started,
    };
    if (canvas && (hasChanged || request.repaint)) {
      const isFine = request.repaint === 'fine';
      const asSvg = () => this.#drawAsSvg(figure, isFine, reply);
      const withWebGl = () => this.#draw(figure, canvas, isFine, reply);
      // A context may be lost in the middle of a picture, which a second try then finds out.
      reply.canDraw = (!this.#surface && !isFine && asSvg()) || withWebGl() || withWebGl() || asSvg();
    } else if (!canvas && !this.#surface) {
      reply.canDraw = Boolean(engine.call('isQuickAsSvg', figure.player, ...figure.size)) || this.#workingSurface() !== null;
    }
    return reply;
  }

  /** @param {number} id */
  close(id) {
    const figure = this.#open.get(id);
    if (!figure) return;
    this.#engine.call('deletePlayer', figure.player);
    for (const path of figure.files) this.#engine.removeFile(path);
    this.#open.delete(id);
  }

  /**
   * @param {number} id
   * @param {FigureData} data
   * @returns {Promise<OpenFigure>}
   */
  async #openFigure(id, data) {
    const folder = `/figure-${id}`;
    const files = Object.entries(data.files ?? {});
    const painter = await this.#painterFor(data.fonts ?? this.#usualFonts);
    await this.#engine.writeFiles(folder, files);
    const player = this.#engine.call('newPlayer', painter, data.text, folder, data.numbers ?? '', data.theme ?? '',
                                     data.step ?? 1, data.time ?? -1, data.frame ?? 0, data.answers ?? false);
    return {player, size: data.size, files: files.map(([name]) => `${folder}/${name}`)};
  }

  /** @param {Packed[]} fonts */
  async #painterFor(fonts) {
    const key = fonts.join();
    let painter = this.#painters.get(key);
    if (painter === undefined) {
      const folder = `/fonts-${this.#painters.size}`;
      await this.#engine.writeFiles(folder, fonts.map((font, index) => [String(index), font]));
      painter = this.#engine.call('newPainter', folder);
      this.#painters.set(key, painter);
    }
    return painter;
  }

  /** Null while the browser will give no context. */
  #workingSurface() {
    if (this.#surface && !this.#surface.isLost) return this.#surface;
    for (const painter of this.#painters.values()) this.#engine.call('forgetContext', painter);
    this.#surface = Surface.create(this.#onLost);
    if (this.#surface) this.#engine.useContext(this.#surface.context);
    return this.#surface;
  }

  /**
   * Adds the picture to the reply, and tells whether there was one.
   * @param {OpenFigure} figure
   * @param {boolean} isFine
   * @param {Reply} reply
   */
  #drawAsSvg(figure, isFine, reply) {
    const started = performance.now();
    reply.picture = this.#engine.callForText('svg', figure.player) || undefined;
    reply.milliseconds += performance.now() - started;
    reply.isRough = !isFine;
    return reply.picture !== undefined;
  }

  /**
   * The same with WebGL.
   * @param {OpenFigure} figure
   * @param {CanvasSize} size
   * @param {boolean} isFine
   * @param {Reply} reply
   */
  #draw(figure, size, isFine, reply) {
    const surface = this.#workingSurface();
    if (!surface) return false;
    reply.isRough = !isFine && !(figure.isFineQuick ?? !surface.isSoftware);
    const started = performance.now();
    surface.resize(size);
    if (!this.#engine.call('paint', figure.player, size.scale, !reply.isRough)) return false;
    reply.milliseconds += performance.now() - started;
    reply.picture = surface.takePicture() ?? undefined;
    if (!reply.isRough) figure.isFineQuick = performance.now() - started < quickMilliseconds;
    return reply.picture !== undefined;
  }
}
