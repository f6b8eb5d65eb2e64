// Works vecscope.html as a user would. VECSCOPE_WINDOW names the page, if it is not build/web/vecscope.html.
import assert from 'node:assert/strict';
import {readFile} from 'node:fs/promises';
import {join, resolve} from 'node:path';
import {pathToFileURL} from 'node:url';
import {PNG} from 'pngjs';
import {hangMilliseconds, root} from './harness.mjs';

/** @import {BrowserContext, BrowserContextOptions, Page} from 'playwright-core' */
/** @typedef {typeof globalThis & {activity: {waitingFrames: number, calls: number}}} Watched */

export const windowUrl = pathToFileURL(resolve(process.env.VECSCOPE_WINDOW ?? join(root, 'build/web/vecscope.html'))).href;

/** A colour that no theme uses. */
export const markedColor = '"#ff00ff"';

/**
 * Those of the picture only, since the panels on both sides of it have the colour too.
 * @param {PNG} screen
 */
export function markedPixels({data, width}) {
  const found = [];
  for (let pixel = 0; 4 * pixel < data.length; ++pixel) {
    const [red, green, blue] = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
    const x = pixel % width;
    if (red - green > 130 && blue - green > 130 && Math.abs(x / width - 0.5) < 0.18) found.push({x, y: (pixel - x) / width});
  }
  return found;
}

/** Runs in the page. It counts the frames that the page waits for, and every frame and timer that it has had. */
function watchActivity() {
  const activity = (/** @type {Watched} */ (globalThis).activity = {waitingFrames: 0, calls: 0});
  const {requestAnimationFrame: frame, setTimeout: timer} = globalThis;
  /** @param {FrameRequestCallback} callback */
  const countedFrame = callback => {
    ++activity.waitingFrames;
    return frame(time => {
      --activity.waitingFrames;
      ++activity.calls;
      callback(time);
    });
  };
  /** @type {(callback: () => void, delay: number) => unknown} */
  const countedTimer = (callback, delay) => timer(() => {
    ++activity.calls;
    callback();
  }, delay);
  Object.assign(globalThis, {requestAnimationFrame: countedFrame, setTimeout: countedTimer});
}

/**
 * @template T
 * @param {() => Promise<T>} read
 * @param {(value: T) => unknown} [test]
 */
export async function waitFor(read, test = Boolean) {
  for (const end = Date.now() + hangMilliseconds; ; await new Promise(done => setTimeout(done, 50))) {
    const value = await read();
    if (test(value)) return value;
    assert(Date.now() < end, `gave up at ${JSON.stringify(value)}`);
  }
}

export class WholeWindow {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /**
   * In a fresh profile.
   * @param {(url: string, options?: BrowserContextOptions) => Promise<Page>} open
   * @param {BrowserContextOptions} [options]
   */
  static async start(open, options = {}) {
    const permissions = ['clipboard-read', 'clipboard-write'];
    const blank = await open('about:blank', {viewport: {width: 1100, height: 620}, permissions, ...options});
    await blank.context().addInitScript(watchActivity);
    return WholeWindow.inNewTab(blank.context());
  }

  /**
   * @param {BrowserContext} context
   * @param {string} [url]
   */
  static async inNewTab(context, url = windowUrl) {
    const opened = new WholeWindow(await context.newPage());
    await opened.page.goto(url);
    await opened.started();
    return opened;
  }

  async started() {
    await this.waitForTitle(/ - vecscope$/);
    await this.rest();
  }

  activity() {
    return this.page.evaluate(() => /** @type {Watched} */ (globalThis).activity);
  }

  /** Waits until it has taken all input. */
  async rest() {
    await waitFor(() => this.activity(), activity => activity.waitingFrames === 0);
  }

  /** @param {RegExp} pattern */
  waitForTitle(pattern) {
    return waitFor(() => this.page.title(), title => pattern.test(title));
  }

  /** @param {RegExp} pattern */
  waitForMessage(pattern) {
    return waitFor(() => this.page.locator('output').innerText(), message => pattern.test(message));
  }

  /** @param {...string} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
    await this.rest();
  }

  /**
   * Runs a menu's command through the search that F1 opens.
   * @param {string} words
   */
  async command(words) {
    await this.press('F1');
    await this.page.keyboard.insertText(words);
    await this.press('Enter');
  }

  /**
   * Types a line into the field above the picture.
   * @param {string} line
   */
  async enter(line) {
    await this.press('Enter');
    await this.page.keyboard.insertText(line);
    await this.press('Enter', 'Control+1');
  }

  /** @param {string} text */
  setClipboard(text) {
    return this.page.evaluate(given => navigator.clipboard.writeText(given), text);
  }

  /** @param {() => Promise<void>} action */
  async copiedBy(action) {
    await this.setClipboard('not yet copied');
    await action();
    return waitFor(() => this.page.evaluate(() => navigator.clipboard.readText()), text => text !== 'not yet copied');
  }

  text() {
    return this.copiedBy(() => this.command('Copy the scene'));
  }

  working() {
    return this.copiedBy(() => this.press('Control+Shift+C'));
  }

  /** @param {() => Promise<void>} action */
  async downloadedBy(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return {name: download.suggestedFilename(), bytes: await readFile(await download.path())};
  }

  /** @param {Record<string, string>} files */
  async drop(files) {
    const dataTransfer = await this.page.evaluateHandle(given => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(given)) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await this.page.dispatchEvent('canvas', 'drop', {dataTransfer});
  }

  /** @param {string} scene */
  async openScene(scene) {
    await this.drop({'test.scene': scene});
    await this.waitForTitle(/^test\.scene/);
    await this.rest();
  }

  /** In the screen's own pixels. */
  async screen() {
    await this.rest();
    return PNG.sync.read(await this.page.screenshot());
  }

  /** The middle of all that has the marked colour, in the page's pixels. */
  async markedSpot() {
    const pixels = markedPixels(await this.screen());
    assert(pixels.length > 0, 'nothing is marked');
    const ratio = await this.page.evaluate(() => devicePixelRatio);
    const mean = (/** @type {'x' | 'y'} */ axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length;
    return {x: mean('x') / ratio, y: mean('y') / ratio};
  }
}
