import {KeyedList, make, makeSvg, setAttributes, setText} from './dom.js';
import {StageInput, onHandleKey} from './stage_input.js';

/** @import {CanvasSize, Handle, Overlay, Reply, Report, Ring, Send} from '../protocol' */

/** Graphics cards that run WebGL 2 can all draw this many pixels a side. */
const largestSide = 4096;

/** The room of a lesson's picture in a still figure of the usual size, and the size of its caption's type. */
const usualSize = [960, 480];
const usualCaptionPx = 19;

/** On a small screen the labels shrink only so far, and the geometry gives way. */
const leastZoom = 0.8;

/** @param {Ring} ring */
function shapesOf({x, y, color, isLit, isResting, dashes, foot}) {
  const group = makeSvg('g', {class: `vs-ring${isLit ? ' vs-lit' : ''}${isResting ? ' vs-resting' : ''}`, color},
                        makeSvg('path', {d: dashes}), makeSvg('circle', {cx: x, cy: y, r: isLit ? 12 : 9}));
  if (foot) group.append(makeSvg('circle', {cx: foot.x, cy: foot.y, r: 1.5}));
  return group;
}

/** The picture, and what lies over it: the handles, and the marks of a drag. */
export class Stage {
  #size;
  #send;
  #onResize;
  #input;
  #handles;
  #canvas = make('canvas', {role: 'img', tabindex: 0});
  /** @type {ImageBitmapRenderingContext | null} */
  #context = null;
  #marks = makeSvg('svg', {class: 'vs-marks', 'aria-hidden': true, preserveAspectRatio: 'none'});
  #tag = make('span', {class: 'vs-tag', 'aria-hidden': true, hidden: ''});
  #observer = new ResizeObserver(([{contentRect, devicePixelContentBoxSize}]) =>
    this.#measure(contentRect.width, contentRect.height, devicePixelContentBoxSize?.[0]));
  /** @type {Element | undefined} The picture that lies under the canvas, until WebGL has drawn one. */
  #still;
  /** @type {MediaQueryList | undefined} */
  #resolution;
  /** How many of the page's pixels make one of the picture's. */
  #zoom = 1;
  /** @type {CanvasSize | undefined} None until the stage has been laid out, and while it is not displayed. */
  canvasSize;

  /**
   * @param {[number, number]} size The picture's own, at which its labels have their usual size.
   * @param {boolean} isWholePage
   * @param {Send} send
   * @param {() => void} onResize
   */
  constructor(size, isWholePage, send, onResize) {
    this.#size = size;
    this.#send = send;
    this.#onResize = onResize;
    const handles = make('div', {class: 'vs-handles'});
    this.element = make('div', {class: 'vs-stage'}, this.#canvas, this.#marks, handles, this.#tag);
    this.element.style.setProperty('--vs-aspect', `${size[0] / size[1]}`);
    this.#handles = new KeyedList(handles, (/** @type {Handle} */ handle) => `${handle.line} ${handle.index}`,
                                  handle => this.#newHandle(handle));
    this.#input = new StageInput(this.element, this.#canvas, {send, isWholePage, zoom: () => this.#zoom});
  }

  get isHeld() {
    return this.#input.isHeld;
  }

  connect() {
    // The observer reports only with the browser's next frame.
    const {width, height} = getComputedStyle(this.element);
    this.#measure(parseFloat(width) || 0, parseFloat(height) || 0);
    try {
      this.#observer.observe(this.element, {box: 'device-pixel-content-box'});
    } catch {
      this.#observer.observe(this.element); // Safari knows no device pixels.
    }
    this.#resolution = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    this.#resolution.addEventListener('change', this.#reconnect);
  }

  disconnect() {
    this.#observer.disconnect();
    this.#resolution?.removeEventListener('change', this.#reconnect);
  }

  /** @param {Element} still */
  showStill(still) {
    this.#still = still;
    this.#canvas.before(still);
  }

  /** @param {string} description */
  describe(description) {
    setAttributes(this.#canvas, {'aria-label': description});
  }

  /**
   * @param {Report} report
   * @param {Reply['picture']} picture
   */
  show(report, picture) {
    this.#input.hasSteps = report.lastStep > 0;
    if (picture) {
      this.#still?.remove();
      this.#still = undefined;
      if (typeof picture === 'string') this.#showSvg(picture);
      else this.#showBitmap(picture);
      this.#input.isEnabled = true;
    }
    if (report.overlay) this.#showOverlay(report.overlay);
  }

  /** @param {string} text */
  #showSvg(text) {
    this.#context?.transferFromImageBitmap(null);
    this.#canvas.insertAdjacentHTML('beforebegin', text);
    this.#still = /** @type {Element} */ (this.#canvas.previousElementSibling);
    // The empty canvas over it has the description, and takes the focus and the touches.
    this.#still.setAttribute('aria-hidden', 'true');
  }

  /** @param {ImageBitmap} picture */
  #showBitmap(picture) {
    setAttributes(this.#canvas, {width: picture.width, height: picture.height});
    this.#context ??= this.#canvas.getContext('bitmaprenderer');
    this.#context?.transferFromImageBitmap(picture);
  }

  /** The window has moved to a screen with another pixel ratio. */
  #reconnect = () => {
    this.disconnect();
    this.connect();
  };

  /**
   * @param {number} width
   * @param {number} height
   * @param {ResizeObserverSize} [exact] In device pixels.
   */
  #measure(width, height, exact) {
    const before = JSON.stringify(this.canvasSize);
    if (width < 1 || height < 1) {
      this.canvasSize = undefined;
      return;
    }
    // The exact count of device pixels keeps lines sharp, but a browser that only emulates a screen reports a false one.
    const isExact = exact && Math.abs(exact.inlineSize - width * devicePixelRatio) < 2;
    const pixels = isExact ? [exact.inlineSize, exact.blockSize] : [width * devicePixelRatio, height * devicePixelRatio];
    const shrink = Math.min(1, largestSide / Math.max(...pixels));

    this.#zoom = this.#zoomFor(width, height);
    this.canvasSize = {
      width: Math.max(1, Math.round(pixels[0] * shrink)),
      height: Math.max(1, Math.round(pixels[1] * shrink)),
      scale: this.#zoom * devicePixelRatio * shrink,
    };
    this.element.style.setProperty('--vs-zoom', `${this.#zoom}`);
    setAttributes(this.#marks, {viewBox: `0 0 ${width / this.#zoom} ${height / this.#zoom}`});
    if (JSON.stringify(this.canvasSize) !== before) this.#onResize();
  }

  /**
   * A small figure gains room in a large window, and only then grows, as it does on a projector. There its labels keep
   * up with the caption, however much room the working takes.
   * @param {number} width
   * @param {number} height
   */
  #zoomFor(width, height) {
    const fit = (/** @type {number[]} */ size) => Math.min(width / size[0], height / size[1]);
    const byRoom = fit(this.#size.map((side, i) => Math.max(side, usualSize[i])));
    const byText = parseFloat(getComputedStyle(this.element).fontSize) / usualCaptionPx;
    const growth = Math.max(byRoom, byText);
    return growth > 1 ? growth : Math.min(1, Math.max(fit(this.#size), leastZoom));
  }

  /** @param {Overlay} overlay */
  #showOverlay({rings, handles, dragged, snap, isOverDraggable}) {
    this.#handles.show(handles);
    if (rings.length > 0 || this.#marks.firstChild) this.#marks.replaceChildren(...rings.map(shapesOf));
    this.element.classList.toggle('vs-grabs', isOverDraggable);
    const held = rings.find(ring => ring.isLit);
    this.#tag.hidden = !dragged || !held;
    if (!dragged || !held || !this.canvasSize) return;
    setText(this.#tag, snap ? `${dragged} · ${snap.text}` : dragged);
    this.#tag.classList.toggle('vs-snapped', snap !== undefined);
    // Sliding it along its own width keeps it within the stage at either edge.
    const share = Math.min(Math.max(held.x * this.canvasSize.scale / this.canvasSize.width, 0), 1);
    this.#tag.style.cssText = `--vs-x:${share};--vs-y:${held.y * this.#zoom}px`;
  }

  /** @param {Handle} handle */
  #newHandle({line, index}) {
    // With the role of a slider, a screen reader passes the arrow keys on, and reads out each new place.
    const element = make('div', {class: 'vs-handle', role: 'slider', tabindex: 0, 'aria-roledescription': 'handle'});
    element.addEventListener('keydown', event => onHandleKey(event, line, index, this.#send));
    const show = (/** @type {Handle} */ {x, y, name, shown, value, color}) => {
      element.style.cssText = `translate:${x * this.#zoom}px ${y * this.#zoom}px;color:${color}`;
      setAttributes(element, {'aria-label': name, 'aria-valuetext': shown, 'aria-valuenow': value,
                              'aria-valuemin': Math.min(value, -1e6), 'aria-valuemax': Math.max(value, 1e6)});
    };
    return {element, show};
  }
}
