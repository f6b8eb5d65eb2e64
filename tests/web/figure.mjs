// A <vecscope-figure> as a reader and a page's script meet it, and pictures as arrays of pixels.
import assert from 'node:assert/strict';
import {PNG} from 'pngjs';

/**
 * @typedef {HTMLElement & {ready: Promise<void>, text: string, step: number, values(): Promise<any>}} FigureElement
 * @typedef {{x: number, y: number}} Point
 */

/**
 * @param {Point} point
 * @param {number} x
 * @param {number} y
 */
export const moved = (point, x, y) => ({x: point.x + x, y: point.y + y});

export class Figure {
  /** @param {import('playwright-core').Locator} element */
  constructor(element) {
    this.element = element;
    this.page = element.page();
  }

  /**
   * Waits until the figure can be dragged.
   * @param {import('playwright-core').Page | import('playwright-core').FrameLocator} holder
   * @param {number} [index]
   */
  static async in(holder, index = 0) {
    const figure = new Figure(holder.locator('vecscope-figure:defined').nth(index));
    await figure.element.evaluate((/** @type {FigureElement} */ element) => {
      element.scrollIntoView({block: 'nearest'});
      return element.ready;
    });
    await figure.rest();
    return figure;
  }

  /** Waits until it has dealt with all input, and drawn its fine picture. */
  rest() {
    return this.element.evaluate(async element => {
      const nextFrame = () => new Promise(requestAnimationFrame);
      // A change of the layout reaches the figure a frame later.
      for (let calm = 0; calm < 3; calm = element.dataset.state === 'resting' ? calm + 1 : 0) await nextFrame();
    });
  }

  values() {
    return this.element.evaluate((/** @type {FigureElement} */ element) => element.values());
  }

  /** @param {'text' | 'step'} name */
  async get(name) {
    await this.rest();
    return this.element.evaluate((/** @type {FigureElement} */ element, key) => element[key], name);
  }

  /** @param {{text?: string, step?: number}} members */
  async set(members) {
    await this.element.evaluate((element, given) => void Object.assign(element, given), members);
    await this.rest();
  }

  /** @param {string} name */
  handle(name) {
    return this.element.getByRole('slider', {name, exact: true}).first();
  }

  /** @param {string} name */
  async placeOf(name) {
    await this.rest();
    const box = await this.handle(name).boundingBox();
    assert(box);
    return {x: box.x + box.width / 2, y: box.y + box.height / 2};
  }

  /** A place near the picture's top left corner, where a small scene has nothing. */
  async emptyPlace() {
    const box = await this.element.locator('canvas').boundingBox();
    assert(box);
    return {x: box.x + 30, y: box.y + 30};
  }

  /** @param {string} name */
  async press(name) {
    await this.element.getByRole('button', {name, exact: true}).click();
    await this.rest();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  async dragWithoutRelease(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y, {steps: 3});
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  async drag(from, to) {
    await this.dragWithoutRelease(from, to);
    await this.page.mouse.up();
    await this.rest();
  }

  /** What the canvas holds, without the handles over it. */
  async picture() {
    await this.rest();
    const url = await this.element.locator('canvas').evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());
    return PNG.sync.read(Buffer.from(url.split(',')[1], 'base64'));
  }
}

/**
 * How many pixels differ by more than a gradient does from true shading, and not just along an edge.
 * @param {PNG} a
 * @param {PNG} b
 * @param {number} [tolerance] Of 255, in any channel.
 */
export function disagreement(a, b, tolerance = 48) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const differs = (/** @type {number} */ pixel) =>
    [0, 1, 2].some(channel => Math.abs(a.data[4 * pixel + channel] - b.data[4 * pixel + channel]) > tolerance);
  const around = [0, -1, 1].flatMap(row => [0, -1, 1].map(column => row * a.width + column));
  let count = 0;
  for (let pixel = a.width + 1; pixel < a.width * (a.height - 1) - 1; ++pixel) {
    if (around.every(offset => differs(pixel + offset))) ++count;
  }
  return count;
}
