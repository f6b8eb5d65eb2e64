// What the file of a page holds, and what it must not. These tests need no browser.
import assert from 'node:assert/strict';
import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {gunzipSync} from 'node:zlib';
import {Folder, root} from './harness.mjs';

const folder = new Folder();
const htmlAt = (/** @type {string} */ url) => readFileSync(fileURLToPath(url), 'utf8');

/** @param {string} html */
function dataIn(html) {
  const data = JSON.parse(String(html.match(/class="vs-data">(.*?)<\/script>/)?.[1]));
  const unpacked = ([name = '', packed = '']) => [name, gunzipSync(Buffer.from(packed, 'base64'))];
  return {...data, files: Object.fromEntries(Object.entries(data.files ?? {}).map(unpacked))};
}

/** The values of the scene that a page holds, in a folder that has nothing else. */
function valuesHeldBy(/** @type {string} */ html) {
  const {text, files} = dataIn(html);
  const empty = new Folder();
  for (const [name, bytes] of Object.entries(files)) empty.write(name, bytes);
  return JSON.parse(empty.run(['eval', '--json', '-e', text]).out).values;
}

test('the same scene gives the same bytes, with the picture before the player', () => {
  const html = htmlAt(folder.pageOf('v = (1, 2)\n'));
  assert.equal(htmlAt(folder.pageOf('v = (1, 2)\n')), html);
  assert(html.includes('<svg') && html.indexOf('<svg') < html.indexOf('<script'));
  assert.match(html, /Content-Security-Policy" content="default-src 'none'/);
});

test('comments stay out, unless the scene is embedded', () => {
  const scene = '# private one\nv = (1, 2) {label: "# kept"} // private two\n';
  const html = htmlAt(folder.pageOf(scene));
  assert(!html.includes('private one') && !html.includes('private two'));
  assert.equal(dataIn(html).text, '\nv = (1, 2) {label: "# kept"}\n');
  assert.equal(dataIn(htmlAt(folder.pageOf(scene, '--embed'))).text, scene);
});

test('a page with its scene opens as that scene, and no other scene is written over it', () => {
  folder.run(['render', '-e', 'a = 7 # mine', '-o', 'only.html', '--embed']);
  assert.equal(folder.run(['eval', 'only.html']).out, 'a = 7\n');
  assert.match(folder.run(['render', '-e', 'b = 1', '-o', 'only.html'], {status: 1}).err, /holds another scene/);
  folder.write('newer.html', folder.read('only.html').replace('{"version":1', '{"version":2'));
  assert.match(folder.run(['eval', 'newer.html'], {status: 1}).err, /newer vecscope/);
  folder.run(['render', '-e', 'b = 1', '-o', 'only.html', '--force']);
  assert.match(folder.run(['eval', 'only.html'], {status: 1}).err, /--embed/);
});

test('includes, overrides and data files travel without their names, or anything that is not read', () => {
  folder.write('confidential/marks.csv', 'student,x,y\nAdelaide,1.5,2\nBartholomew,0.1,-4e-30\n');
  folder.write('confidential/part.obj', '# by Adelaide\nv 0 0 0\nv 1 0 0.1\nv 9 9 9\nv 0 1 0\nf 1 2 4\n');
  folder.write('confidential/common.scene', 'k = 2 # by Adelaide\nt = table("marks.csv")\n');
  folder.write('model.glb', readFileSync(join(root, 'tests/cli/gltf/draco.glb')));
  folder.write('whole.scene', `include "confidential/common.scene"
hit = intersect(ray((0.3, 0.2, 5), (0, 0, -1)), mesh("${folder.path}/confidential/part.obj"))
cloud = points(file: "confidential/part.obj")
faces = mesh("model.glb").triangles
never(x) = table("${folder.path}/confidential/missing.csv")
v = (k, 1)\n`);
  folder.run(['render', 'whole.scene', '--set', 'k=3', '-o', 'whole.html']);
  const html = folder.read('whole.html');
  const everything = html + Object.values(dataIn(html).files).join();
  for (const secret of ['confidential', 'Adelaide', 'marks.csv', 'whole.scene', folder.path])
    assert(!everything.includes(secret), secret);
  const expected = JSON.parse(folder.run(['eval', 'whole.scene', '--set', 'k=3', '--json']).out).values;
  assert.deepEqual(valuesHeldBy(html), expected);
});

test('a name that two kinds of call may read is refused with its line', () => {
  folder.write('both.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
  folder.write('both.scene', 'k = 1\nf = "both.obj"\nm = mesh(f)\np = points(f)\n');
  assert.match(folder.run(['render', 'both.scene', '-o', 'both.html'], {status: 1}).err, /both\.scene:2: .*each call/);
});

test('seeded random tables read back exactly', () => {
  let state = 1;
  const random = () => (state = state * 48271 % 2147483647) / 2147483647;
  const cell = () => [Math.floor(random() * 3), random() * 1e6, -random() * 1e-9, 1000][Math.floor(random() * 4)];
  const lines = [1, 2, 3, 4, 7].flatMap(columns => [1, 5].map(rows => {
    const row = () => Array.from({length: columns}, cell).join('\t');
    const header = Array.from({length: columns}, (_, i) => `size${i}`).join('\t');
    folder.write(`${columns}-${rows}.txt`, [header, ...Array.from({length: rows}, row), ''].join('\n'));
    return `_t${columns}_${rows} = table("${columns}-${rows}.txt")\n`;
  })).join('');
  assert.deepEqual(valuesHeldBy(htmlAt(folder.pageOf(lines))), JSON.parse(folder.run(['eval', '--json', '-e', lines]).out).values);
});

test('a file outside the project is refused, even where only a slider would reach it', () => {
  const outside = new Folder();
  outside.write('other.csv', '1,2,3\n4,5,6\n');
  const read = `table("${outside.path}/other.csv")`;
  for (const scene of [`t = ${read}`, `k = 0 {range: (0, 1)}\nt = if(k > 0, ${read}, [])`]) {
    assert.match(folder.run(['render', '-e', scene, '-o', 'refused.html'], {status: 1}).err, /--allow/);
    assert(!existsSync(join(folder.path, 'refused.html')));
  }
  folder.run(['render', '-e', `t = ${read}`, '-o', 'allowed.html', '--allow', outside.path]);
  assert.deepEqual(valuesHeldBy(folder.read('allowed.html')).t, [[1, 2, 3], [4, 5, 6]]);
});

test('a wrong call or scene leaves the old page', () => {
  folder.write('old.html', 'old');
  assert.match(folder.run(['render', '-e', 'v = (1,', '-o', 'old.html'], {status: 1}).err, /error/);
  assert.match(folder.run(['render', '-e', 'v = 1', '-o', 'old.html', '--transparent'], {status: 2}).err, /--transparent/);
  assert.equal(folder.read('old.html'), 'old');
});
