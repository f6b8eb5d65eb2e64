// Turns the mouse, fingers and keys into commands. The page keeps its scrolling: the wheel zooms only with Ctrl, and a
// finger that moves up or down from empty space scrolls, unless the figure is all that the page has to show.

/** @import {Send} from '../protocol' */

/** As engine/exports.cpp reads them. */
const flag = {shift: 1, control: 2, alt: 4, touch: 8, otherButton: 16};

/** @type {Record<string, [right: number, down: number, nearer: number] | undefined>} */
const directionOfKey = {
  ArrowLeft: [-1, 0, 0], ArrowRight: [1, 0, 0], ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0],
  PageUp: [0, 0, -1], PageDown: [0, 0, 1],
};

/** @type {Record<string, number | undefined>} */
const zoomOfKey = {'+': 1.2, '=': 1.2, '-': 1 / 1.2};

/** @param {KeyboardEvent} event */
function isBrowsersKey(event) {
  return event.ctrlKey || event.metaKey || event.altKey;
}

/**
 * 1 for a key that goes on in a lesson, −1 for one that goes back, and otherwise 0.
 * @param {KeyboardEvent} event
 */
export function stepOfKey(event) {
  if (isBrowsersKey(event) || event.shiftKey) return 0;
  if (event.key === 'ArrowRight' || event.key === 'PageDown') return 1;
  return event.key === 'ArrowLeft' || event.key === 'PageUp' ? -1 : 0;
}

/**
 * @param {KeyboardEvent} event
 * @param {number} line
 * @param {number} index
 * @param {Send} send
 */
export function onHandleKey(event, line, index, send) {
  const direction = directionOfKey[event.key];
  const stride = event.shiftKey ? 5 : 1;
  if (isBrowsersKey(event)) return;
  if (direction) send('nudge', line, index, direction[0] * stride, direction[1] * stride, direction[2] * stride);
  else if (event.key === 'Enter' || event.key === ' ') send('selectLine', line);
  else return;
  event.preventDefault();
}

export class StageInput {
  /** The engine knows no view before its first picture. */
  isEnabled = false;
  hasSteps = false;
  #stage;
  #canvas;
  #send;
  #zoom;
  #isWholePage;
  /** @type {Map<number, [number, number]>} The pointers that are down. */
  #pointers = new Map();
  #isPinching = false;

  /**
   * @param {HTMLElement} stage
   * @param {HTMLElement} canvas
   * @param {{send: Send, isWholePage: boolean, zoom: () => number}} options
   */
  constructor(stage, canvas, {send, isWholePage, zoom}) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.#zoom = zoom;
    this.#isWholePage = isWholePage;
    this.#send = /** @type {Send} */ ((...command) => this.isEnabled && send(...command));
    stage.addEventListener('pointerdown', event => this.#onDown(event));
    stage.addEventListener('pointermove', event => this.#onMove(event));
    stage.addEventListener('pointerup', event => this.#onEnd(event));
    stage.addEventListener('pointercancel', event => this.#onEnd(event));
    stage.addEventListener('pointerleave', () => this.#send('leave'));
    stage.addEventListener('wheel', event => this.#onWheel(event), {passive: false});
    stage.addEventListener('touchstart', event => this.#keepTouch(event), {passive: false});
    stage.addEventListener('touchmove', event => this.#keepTouch(event), {passive: false});
    // A handle that took the focus from a click would keep the keys that turn a lesson's steps.
    stage.addEventListener('mousedown', event => event.preventDefault());
    stage.addEventListener('contextmenu', event => event.preventDefault());
    canvas.addEventListener('keydown', event => this.#onKey(event));
    canvas.addEventListener('blur', () => canvas.classList.remove('vs-pointed'));
  }

  get isHeld() {
    return this.#pointers.size > 0;
  }

  get #hasNothingToScroll() {
    return this.#isWholePage && window === window.parent && document.documentElement.scrollHeight <= innerHeight + 1;
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  #pixelOf(event) {
    const box = this.#stage.getBoundingClientRect();
    // A slide show may scale the whole figure with a transform.
    const zoom = this.#zoom() * Math.round(box.width) / this.#stage.offsetWidth;
    return [(event.clientX - box.left) / zoom, (event.clientY - box.top) / zoom];
  }

  /** @param {PointerEvent} event */
  #flagsOf(event) {
    return (event.shiftKey ? flag.shift : 0) | (event.ctrlKey || event.metaKey ? flag.control : 0) |
      (event.altKey ? flag.alt : 0) | (event.pointerType === 'touch' ? flag.touch : 0) |
      (event.button > 0 ? flag.otherButton : 0);
  }

  /** @param {TouchEvent} event */
  #keepTouch(event) {
    if (event.cancelable && (this.#pointers.size > 1 || this.#hasNothingToScroll)) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  #onDown(event) {
    const pixel = this.#pixelOf(event);
    this.#pointers.set(event.pointerId, pixel);
    this.#stage.setPointerCapture(event.pointerId);
    this.#stage.style.height = `${this.#stage.clientHeight}px`;
    this.#canvas.classList.add('vs-pointed');
    this.#canvas.focus({preventScroll: true});
    this.#isPinching ||= this.#pointers.size > 1;
    if (this.#isPinching) this.#send('cancel');
    else this.#send('press', ...pixel, this.#flagsOf(event));
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const pixel = this.#pixelOf(event);
    if (!this.#pointers.has(event.pointerId)) return this.#send('hover', ...pixel, this.#flagsOf(event));
    const before = this.#twoFingers();
    this.#pointers.set(event.pointerId, pixel);
    const after = this.#twoFingers();
    if (!this.#isPinching) this.#send('dragTo', ...pixel, this.#flagsOf(event));
    else if (before && after) this.#send('pinch', before.x, before.y, after.x, after.y, after.gap / before.gap);
  }

  /** Their middle, and how far apart they are. */
  #twoFingers() {
    const [a, b] = this.#pointers.values();
    return b && {x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, gap: Math.max(Math.hypot(a[0] - b[0], a[1] - b[1]), 1)};
  }

  /** @param {PointerEvent} event */
  #onEnd(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === 'pointercancel') this.#send('cancel');
    else if (!this.#isPinching) this.#send('release', ...this.#pixelOf(event), this.#flagsOf(event));
    if (this.isHeld) return;
    this.#isPinching = false;
    this.#stage.style.height = '';
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!event.ctrlKey && !event.metaKey && !this.#hasNothingToScroll) return;
    event.preventDefault();
    // A pinch on a trackpad comes as a wheel with Ctrl, in far smaller amounts than a wheel's notch.
    const pixelsANotch = event.ctrlKey && Math.abs(event.deltaY) < 50 ? 12 : 100;
    const notches = event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? pixelsANotch : 3);
    this.#send('scroll', ...this.#pixelOf(event), -notches);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const stridePx = 24;
    const direction = event.key.startsWith('Arrow') ? directionOfKey[event.key] : undefined;
    const zoom = zoomOfKey[event.key];
    if (isBrowsersKey(event)) return;
    if (this.isHeld && event.key === 'Escape') this.#send('cancel');
    else if (this.isHeld && /^[xyzgf]$/i.test(event.key)) this.#send('lockDrag', event.key.charCodeAt(0));
    else if (direction && (event.shiftKey || !this.hasSteps))
      this.#send('turnView', direction[0] * stridePx, direction[1] * stridePx, 1);
    else if (zoom) this.#send('turnView', 0, 0, zoom);
    else if (event.key === 'Home') this.#send('resetView');
    else return;
    event.preventDefault();
  }
}
