// The player draws what the native program does.
import assert from 'node:assert/strict';
import {readFileSync, readdirSync} from 'node:fs';
import {basename, join} from 'node:path';
import {test} from 'node:test';
import {PNG} from 'pngjs';
import {Figure, disagreement} from './figure.mjs';
import {Folder, root, useChromium} from './harness.mjs';

const folder = new Folder();
const visit = useChromium();

/** Faces are pale, so a face that is missing must not pass for a difference in shading. */
const tolerance = 12;
const allowedPixels = 30;

/**
 * @param {string} scene
 * @param {...string} options
 */
function nativePicture(scene, ...options) {
  folder.write('native.scene', scene);
  folder.run(['render', 'native.scene', '-o', 'native.png', '--renderer', 'gl', ...options]);
  return PNG.sync.read(readFileSync(join(folder.path, 'native.png')));
}

/**
 * Opens a page with its picture at a given size.
 * @param {import('playwright-core').Page} page
 * @param {string} name
 * @param {string} size
 */
async function openAtSize(page, name, size) {
  const [width, height] = size.split('x');
  const style = `.vs-stage { width: ${width}px !important; height: ${height}px !important; min-height: 0 !important; }`;
  await page.goto(folder.write('sized.html', folder.read(name).replace('</style>', `${style}</style>`)));
  return Figure.in(page);
}

test('translucent faces and solids are in their true order', async () => {
  const faces = `triangle((-2, -1, -1), (2, 1, -1), (0, 0, 2)) {color: red, opacity: 0.5}
triangle((-2, 1, -1), (2, -1, -1), (0, 0.5, 2)) {color: blue, opacity: 0.5}\n`;
  const rest = 'view {eye: (7, -5, 4), target: (0, 0, 0)}\nsphere((0, 0, 0), 0.9) {color: green, opacity: 0.4}\n';
  const figure = await Figure.in(await visit(folder.pageOf(faces + rest)));
  const live = await figure.picture();
  assert(disagreement(live, nativePicture(faces + rest), tolerance) <= allowedPixels);
  assert(disagreement(live, nativePicture(faces.replace('opacity: 0.5', 'opacity: 0.35') + rest), tolerance) > 100 * allowedPixels);
});

test('a mesh, and labels in other alphabets and scripts, need nothing outside the page', async () => {
  folder.write('model.glb', readFileSync(join(root, 'tests/cli/gltf/draco.glb')));
  const scene = `mesh("model.glb")
text((1, 1, 0), "$\\mathbb{R}^3 \\mathfrak{g} \\mathbf{x} \\perp \\sqrt{\\hat n} \\begin{pmatrix} 1 \\\\ 2 \\\\ 3 \\end{pmatrix}$ żółć 向量 וקטור") {scale: 2}\n`;
  const figure = await Figure.in(await visit(folder.pageOf(scene)));
  const [live, native] = [await figure.picture(), nativePicture(scene)];
  // A stroke of a letter is too thin to count as a disagreement, so every pixel is compared here.
  assert(live.data.filter((value, i) => Math.abs(value - native.data[i]) > 128).length < allowedPixels);
});

test('every lesson has the native picture', async context => {
  const lessons = readdirSync(join(root, 'docs/lessons'), {recursive: true, encoding: 'utf8'}).filter(name => name.endsWith('.scene'));
  assert(lessons.length >= 45);
  const page = await visit('about:blank');
  const size = '960x480';
  /** @type {Record<string, number>} */
  const counts = {};
  for (const lesson of lessons) {
    const scene = readFileSync(join(root, 'docs/lessons', lesson), 'utf8');
    folder.write('lesson.scene', scene);
    // The page shows these texts as HTML, so the native picture is drawn without them.
    const bare = scene.replace(/^(figure \{.*?)title: "(\\.|[^"])*"/m, '$1title: ""').replace(/\bnote: "(\\.|[^"])*"/g, 'readout: false')
      .replace(/\breadout: ("(\\.|[^"])*"|true)/g, 'readout: false').replace(/\bworking: true/g, 'working: false')
      .replace(/readout: false(?=[^{}]*readout: false)\s*,/g, '');
    const lastStep = Math.max(...[...scene.matchAll(/\bstep: \(?(\d+)/g)].map(match => Number(match[1])));
    const showsOnlyWorking = (/** @type {number} */ at) => {
      folder.run(['render', 'lesson.scene', '-o', 'lesson.html', '--step', String(at), '--size', size]);
      return folder.read('lesson.html').includes('<div class="vs-alone');
    };
    let step = Math.ceil(lastStep * 0.7);
    while (step > 0 && showsOnlyWorking(step)) --step;
    const figure = await openAtSize(page, 'lesson.html', size);
    if (step === 0) assert(await figure.element.locator('.vs-alone math').first().isVisible(), lesson);
    else counts[basename(lesson)] = disagreement(await figure.picture(), nativePicture(bare, '--step', String(step), '--size', size), tolerance);
  }
  context.diagnostic(`at most ${Math.max(...Object.values(counts))} pixels differ`);
  assert.deepEqual(Object.entries(counts).filter(([, count]) => count > allowedPixels), []);
});
