// Times pages in Chromium, and prints one line of JSON.
//   node page.mjs load RUNS PAGE    the medians of the time to the first picture, and until it can be dragged
//   node page.mjs drag PAGE...      the largest median, among the pages' steps, of the page's own time for a frame
import {pathToFileURL} from 'node:url';
import {Figure, moved} from '../web/figure.mjs';
import {launchChromium} from '../web/harness.mjs';

const browser = await launchChromium();
const viewport = {width: 1280, height: 720};
const medianOf = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

/**
 * @param {number} runs
 * @param {string} file
 */
async function timeLoading(runs, file) {
  const times = [];
  for (let run = 0; run < runs; ++run) {
    const page = await browser.newPage({viewport});
    await page.waitForTimeout(300);
    await page.goto(pathToFileURL(file).href, {waitUntil: 'domcontentloaded'});
    times.push(await page.evaluate(async () => {
      await /** @type {import('../web/figure.mjs').FigureElement} */ (document.querySelector('vecscope-figure')).ready;
      await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
      const live = performance.now();
      return {live, picture: performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? live};
    }));
    await page.close();
  }
  return {ours_live_ms: medianOf(times.map(time => time.live)), ours_picture_ms: medianOf(times.map(time => time.picture))};
}

/** Runs in the page. For each picture, it notes the worker's time and then that of showing the reply, with its layout. */
function recordFrames() {
  const frames = /** @type {number[]} */ ([]);
  Object.assign(window, {timedFrames: frames});
  window.Worker = class extends Worker {
    /** @param {((event: MessageEvent) => void) | null} handle */
    set onmessage(handle) {
      super.onmessage = event => {
        const started = performance.now();
        handle?.(event);
        document.body.getBoundingClientRect();
        if (event.data.reply?.picture) frames.push(event.data.reply.milliseconds + performance.now() - started);
      };
    }
  };
}

/** @param {string[]} files */
async function timeDragging(files) {
  const page = await browser.newPage({viewport});
  await page.addInitScript(recordFrames);
  let slowest = {drag_ms: 0, where: ''};
  for (const file of files) {
    await page.goto(pathToFileURL(file).href);
    const figure = await Figure.in(page);
    await figure.set({step: 999});
    for (let step = Number(await figure.get('step')); step > 0; --step) {
      await figure.set({step});
      const handle = page.locator('.vs-handle').first();
      if (await handle.count() === 0) continue;
      const place = await figure.placeOf(String(await handle.getAttribute('aria-label')));
      await figure.dragWithoutRelease(place, moved(place, 8, 8));
      await figure.values();
      await page.evaluate('timedFrames.length = 0');
      for (let i = 1; i <= 9; ++i) {
        await page.mouse.move(place.x + 8 + 5 * i, place.y + 8 + 3 * i);
        await figure.values();
      }
      const time = medianOf(await page.evaluate('timedFrames'));
      if (time > slowest.drag_ms) slowest = {drag_ms: time, where: `${file}, step ${step}`};
      await page.keyboard.press('Escape');
      await page.mouse.up();
    }
  }
  return slowest;
}

const [job, ...words] = process.argv.slice(2);
console.log(JSON.stringify(job === 'load' ? await timeLoading(Number(words[0]), words[1]) : await timeDragging(words)));
await browser.close();
