// What the tests in a browser share: the program, a folder to work in, and real browsers with software OpenGL.
// VECSCOPE names the program, which must carry the player. CHROMIUM and FIREFOX name the browsers, if they are not on
// the PATH.
import assert from 'node:assert/strict';
import {spawn, spawnSync} from 'node:child_process';
import {existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {delimiter, dirname, join, resolve} from 'node:path';
import {text} from 'node:stream/consumers';
import {after, afterEach, before} from 'node:test';
import {fileURLToPath, pathToFileURL} from 'node:url';
import axe from 'axe-core';
import {chromium} from 'playwright-core';

/** @import {Browser, BrowserContext, BrowserContextOptions, Page} from 'playwright-core' */

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const program = resolve(process.env.VECSCOPE ?? join(root, 'build/vecscope'));

/** Only there so that a hang ends the test. A busy machine must stay well within it. */
export const hangMilliseconds = 120_000;

export const phone = {viewport: {width: 360, height: 640}, deviceScaleFactor: 2, hasTouch: true, isMobile: true};

/**
 * @param {string} variable
 * @param {string[]} names
 */
function findProgram(variable, names) {
  const candidates = names.flatMap(name => (process.env.PATH ?? '').split(delimiter).map(folder => join(folder, name)));
  const found = process.env[variable] ?? candidates.find(existsSync);
  assert(found, `${names[0]} is not on the PATH: install it, or name it in ${variable}`);
  return found;
}

/** A temporary folder in which the program runs. It is removed when the process ends. */
export class Folder {
  path = mkdtempSync(join(tmpdir(), 'vecscope-web-'));
  #count = 0;

  constructor() {
    process.on('exit', () => rmSync(this.path, {recursive: true, force: true}));
  }

  /**
   * Gives the file's URL.
   * @param {string} name
   * @param {string | Uint8Array} content
   */
  write(name, content) {
    mkdirSync(dirname(join(this.path, name)), {recursive: true});
    writeFileSync(join(this.path, name), content);
    return this.url(name);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.path, name), 'utf8');
  }

  /** @param {string} name */
  url(name) {
    return pathToFileURL(join(this.path, name)).href;
  }

  /**
   * Runs a program here, and checks its exit status.
   * @param {string[]} words
   * @param {{status?: number, command?: string}} [options]
   */
  run(words, {status = 0, command = program} = {}) {
    const done = spawnSync(command, words, {cwd: this.path, encoding: 'utf8', maxBuffer: 1 << 28});
    assert.equal(done.status, status, done.stderr ?? String(done.error));
    return {out: done.stdout, err: done.stderr};
  }

  /**
   * Writes the scene's page, and gives its URL.
   * @param {string} scene
   * @param {...string} options
   */
  pageOf(scene, ...options) {
    const name = `figure-${++this.#count}`;
    this.write(`${name}.scene`, scene);
    this.run(['render', `${name}.scene`, '-o', `${name}.html`, ...options]);
    return this.url(`${name}.html`);
  }
}

/** @param {string[]} [flags] */
export function launchChromium(flags = []) {
  return chromium.launch({
    executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
    args: ['--disable-quic', '--no-first-run', '--disable-background-networking', '--disable-component-update',
           '--disable-sync', '--use-gl=angle', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', ...flags],
  });
}

/** Firefox has WebGL 2 only with a display, so it gets a virtual one, which ends with it. */
export async function launchFirefox() {
  const {default: puppeteer} = await import('puppeteer-core');
  const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x900x24', '-nolisten', 'tcp', '-noreset'],
                       {stdio: ['ignore', 'pipe', 'ignore']});
  process.on('exit', () => screen.kill());
  // Xvfb closes the pipe once it has written its display's number.
  const number = await text(screen.stdout);
  screen.unref();
  return puppeteer.launch({
    browser: 'firefox',
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    headless: false,
    timeout: hangMilliseconds,
    env: {...process.env, DISPLAY: `:${number.trim()}`, WAYLAND_DISPLAY: ''},
    extraPrefsFirefox: {'webgl.force-enabled': true},
  });
}

/**
 * Keeps one Chromium for the calling file's tests, and gives a function that opens a URL in a fresh profile. A test
 * fails if one of its pages throws, logs an error, or asks for anything but a local file.
 * @param {string[]} [flags]
 */
export function useChromium(flags = []) {
  /** @type {Browser} */
  let browser;
  /** @type {BrowserContext[]} */
  const contexts = [];
  /** @type {string[]} */
  const faults = [];
  before(async () => {
    browser = await launchChromium(flags);
  });
  afterEach(async () => {
    for (const context of contexts.splice(0)) await context.close();
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => browser.close());

  /** @type {(url: string, options?: BrowserContextOptions) => Promise<Page>} */
  return async (url, options = {}) => {
    const context = await browser.newContext({viewport: {width: 960, height: 600}, ...options});
    contexts.push(context);
    context.setDefaultTimeout(hangMilliseconds);
    context.on('request', request => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    context.on('weberror', error => faults.push(String(error.error().stack)));
    context.on('console', message => message.type() === 'error' && faults.push(message.text()));
    const page = await context.newPage();
    await page.goto(url);
    return page;
  };
}

/**
 * The rules of axe-core that the page breaks, each with the elements that break it.
 * @param {Page} page
 */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const {violations} = await page.evaluate('axe.run()');
  return violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 200)}`));
}

/** Fingers on a touch screen. They go through the browser's own handling of gestures, so they scroll if it lets them. */
export class Fingers {
  /** @param {import('playwright-core').CDPSession} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {Page} page */
  static async on(page) {
    return new Fingers(await page.context().newCDPSession(page));
  }

  /**
   * Puts a finger on each first point, moves them together to the second, and lifts them.
   * @param {...[{x: number, y: number}, {x: number, y: number}]} strokes
   */
  async swipe(...strokes) {
    const steps = 6;
    const at = (/** @type {number} */ share) =>
      strokes.map(([from, to], id) => ({id, x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share}));
    await this.session.send('Input.dispatchTouchEvent', {type: 'touchStart', touchPoints: at(0)});
    for (let step = 1; step <= steps; ++step)
      await this.session.send('Input.dispatchTouchEvent', {type: 'touchMove', touchPoints: at(step / steps)});
    await this.session.send('Input.dispatchTouchEvent', {type: 'touchEnd', touchPoints: []});
  }
}
