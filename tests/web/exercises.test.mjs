// Tasks as a student meets them: in a page, and in a learning system, which scorm-again plays.
import assert from 'node:assert/strict';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {Figure} from './figure.mjs';
import {Folder, accessibilityFaults, phone, root, useChromium} from './harness.mjs';

const folder = new Folder();
// A learning system serves its frames from one origin, which files have only with this flag.
const visit = useChromium(['--allow-file-access-from-files']);

const drill = `figure {title: "Rows & <columns>", size: (400, 300)}
_A = random_invertible(2, low: -9, high: 9)
_d = 0
_B = [[0, 0], [0, 0]]
task("Find $\\det \\val{_A}$.", _d == det(_A), input: _d, hint: "$ad - bc$")
task("Find a third of it, $B$.", _B == _A / 3, input: _B)
`;

/** @param {Figure} figure */
const scoreOf = figure => figure.element.getByText(/^Score: /).textContent();

/**
 * @param {Figure} figure
 * @param {string} name
 */
const boxOf = (figure, name) => figure.element.getByRole('textbox', {name, exact: true});

/**
 * @param {Figure} figure
 * @param {string} name
 * @param {string} text
 */
async function type(figure, name, text) {
  await boxOf(figure, name).fill(text);
  await boxOf(figure, name).press('Enter');
  await figure.rest();
}

/** @param {Figure} figure */
async function answerFirst(figure) {
  const [[a, b], [c, d]] = (await figure.values())._A;
  await type(figure, 'd', `${a} * ${d} - (${b}) * ${c}`);
}

/** @param {Figure} figure */
async function answerSecond(figure) {
  const {_A} = await figure.values();
  for (const i of [0, 1]) for (const k of [0, 1]) await type(figure, `B, row ${i + 1}, column ${k + 1}`, `${_A[i][k]}/3`);
}

test('a drag and a slider count where they are let go, and nothing gives the answer away', async () => {
  const figure = await Figure.in(await visit(folder.pageOf(`view {fit: aabb((-3, -3), (3, 3))}
_A = [[2, 1], [1, 2]]
v = (2, 0)
w = (2, 2)
k = 0 {range: (0, 10)}
task("Find an eigenvector.", angle(v, _A * v) < 1°)
task("Make $k$ about 5.", approx(k, 5, within: 1))
`)));
  const [from, goal] = [await figure.placeOf('v'), await figure.placeOf('w')];
  await figure.drag(goal, goal);
  assert(await figure.element.locator('.vs-inspector').isHidden());

  await figure.dragWithoutRelease(from, goal);
  await figure.element.getByText('Done.').waitFor();
  assert.doesNotMatch(String(await figure.element.locator('.vs-tag').textContent()), /eigen|parallel|_A/);
  await figure.page.mouse.move(from.x, from.y);
  await figure.page.mouse.up();
  const track = await figure.handle('k').boundingBox();
  assert(track);
  const along = (/** @type {number} */ share) => ({x: track.x + share * track.width, y: track.y + track.height / 2});
  await figure.dragWithoutRelease(along(0.02), along(0.5));
  await figure.element.getByText('Done.').waitFor();
  await figure.page.mouse.move(along(0.9).x, along(0.9).y);
  await figure.page.mouse.up();
  await figure.rest();
  assert.equal(await scoreOf(figure), 'Score: 0 of 2');

  await figure.drag(await figure.placeOf('v'), goal);
  await figure.drag(along(0.9), along(0.5));
  await figure.press('Reset');
  assert.equal(await scoreOf(figure), 'Score: 2 of 2');
  assert.equal(await figure.element.getByText('Done earlier.').count(), 2);
});

test('on a phone a student types, and a reload keeps the numbers, the work and the score', async () => {
  const page = await visit(folder.pageOf(drill), phone);
  let figure = await Figure.in(page);
  await figure.press('Hint');
  assert(await page.locator('.vs-hint math').first().isVisible());
  await type(figure, 'd', 'det(_A)');
  assert.match(String(await page.locator('[aria-live] .vs-verdict').first().textContent()), /^Type a number/);
  assert.deepEqual(await accessibilityFaults(page), []);
  await type(figure, 'd', '1000');
  assert.equal(await page.getByText('Not yet.').count(), 1);
  await answerSecond(figure);
  assert.match(await boxOf(figure, 'B, row 1, column 1').inputValue(), /\/3$/);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 360);
  const before = await figure.values();

  await page.reload();
  figure = await Figure.in(page);
  assert.deepEqual(await figure.values(), before);
  assert.equal(await scoreOf(figure), 'Score: 1 of 2');
  await figure.press('New numbers');
  assert.notEqual((await figure.values()).seed, before.seed);
  assert.equal(await scoreOf(figure), 'Score: 0 of 2');
  assert.equal(await boxOf(figure, 'd').inputValue(), '0');
  await answerFirst(figure);

  await page.goto(folder.pageOf(drill));
  assert.equal(await scoreOf(await Figure.in(page)), 'Score: 0 of 2');
});

test('the address gives the numbers of --seed, even where storage is refused', async () => {
  const url = folder.pageOf(drill);
  const still = await visit(url, {javaScriptEnabled: false});
  assert(await still.locator('.vs-notice:visible').isVisible());
  const page = await visit(folder.write('framed.html', `<iframe sandbox="allow-scripts" src="${url}?seed=42" width="900" height="560"></iframe>`));
  const figure = await Figure.in(page.frameLocator('iframe'));
  assert.deepEqual((await figure.values())._A, JSON.parse(folder.run(['eval', '-e', drill, '--seed', '42', '--json']).out).values._A);
  await answerFirst(figure);
  assert.equal(await scoreOf(figure), 'Score: 1 of 2');
  assert(await figure.element.getByText('could not be saved').isVisible());
});

test('a SCORM package reports, resumes, and never lowers a score', async () => {
  folder.write('drill.scene', drill);
  folder.run(['render', 'drill.scene', '-o', 'drill.zip']);
  folder.run(['-m', 'zipfile', '-e', 'drill.zip', 'package'], {command: 'python3'});
  folder.write('scorm12.js', readFileSync(join(root, 'node_modules/scorm-again/dist/scorm12.min.js')));
  folder.write('inner.html', '<iframe src="package/index.html" width="900" height="560"></iframe>');
  const lms = await visit(folder.write('lms.html', `<script src="scorm12.js"></script><script>
    function begin(cmi) {
      window.API = new Scorm12API({logLevel: 5, selfReportSessionTime: false});
      API.loadFromJSON(cmi, 'cmi');
      window.errors = [];
      const set = API.LMSSetValue.bind(API);
      API.LMSSetValue = (...words) => set(...words) === 'true' ? 'true' : (errors.push(words), 'false');
    }</script><body>`));
  const manifest = await lms.evaluate(xml => {
    const parsed = new DOMParser().parseFromString(xml, 'text/xml');
    return ['parsererror', 'item title', 'schemaversion'].map(name => parsed.querySelector(name)?.textContent);
  }, folder.read('package/imsmanifest.xml'));
  assert.deepEqual(manifest, [undefined, 'Rows & <columns>', '1.2']);

  /** @returns {Promise<any>} */
  const record = () => lms.evaluate('JSON.parse(JSON.stringify(API.cmi))');
  const inFrame = async (/** @type {object} */ cmi) => {
    await lms.evaluate(`begin(${JSON.stringify(cmi)}); document.body.innerHTML = '<iframe src="inner.html" width="930" height="590"></iframe>'`);
    return Figure.in(lms.frameLocator('iframe').frameLocator('iframe'));
  };
  const leave = async () => {
    await lms.evaluate('document.querySelector("iframe").src = "about:blank"');
    await lms.waitForFunction('API.isTerminated()');
    assert.deepEqual(await lms.evaluate('errors'), []);
    return record();
  };

  let figure = await inFrame({core: {student_id: 'ada'}});
  const {seed} = await figure.values();
  assert.equal((await record()).core.score.raw, '');
  await answerFirst(figure);
  const first = await leave();
  assert.deepEqual([first.core.score.raw, first.core.lesson_status, first.core.exit], ['50', 'incomplete', 'suspend']);

  // The second visit is in a window of its own.
  await lms.evaluate(`begin(${JSON.stringify({suspend_data: first.suspend_data, core: {student_id: 'ada', score: {raw: '50'}, lesson_status: 'incomplete'}})})`);
  const [popup] = await Promise.all([lms.waitForEvent('popup'), lms.evaluate('void open("package/index.html")')]);
  figure = await Figure.in(popup);
  assert.equal(await scoreOf(figure), 'Score: 1 of 2');
  await answerSecond(figure);
  await figure.press('New numbers');
  await answerFirst(figure);
  const second = await record();
  assert.deepEqual([second.core.score.raw, second.core.lesson_status], ['100', 'completed']);
  await popup.goto('about:blank');

  figure = await inFrame({suspend_data: '{"version":2}', core: {student_id: 'ada', score: {raw: '100'}, lesson_status: 'passed'}});
  assert.equal((await figure.values()).seed, seed);
  await answerFirst(figure);
  const third = await leave();
  assert.deepEqual([third.core.score.raw, third.core.lesson_status], ['100', 'passed']);
});
