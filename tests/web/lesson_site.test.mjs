// `vecscope site`: the pages as a reader meets them, and the folder as its owner does.
import assert from 'node:assert/strict';
import {existsSync, readdirSync, rmSync, symlinkSync} from 'node:fs';
import {join} from 'node:path';
import {test} from 'node:test';
import {Figure} from './figure.mjs';
import {Folder, accessibilityFaults, phone, useChromium} from './harness.mjs';

const visit = useChromium();

test('a site has its courses in order, and its lessons are live and linked', async () => {
  const folder = new Folder();
  folder.write('maths/01-first_term/10 c#.scene', 'include "../_shared.scene"\nfigure {title: "<b>Ten</b> & $x^2$"}\nw = 2 * v');
  folder.write('maths/01-first_term/2-two.scene', 'v = (1, 2)\ntask("Move it.", v.x > 1)');
  folder.write('maths/_shared.scene', 'v = (3, 1)');
  folder.run(['site', 'maths', '-o', 'public']);
  assert(folder.read('public/01-first_term/2-two.html').length < 100_000);

  const page = await visit(folder.url('public/index.html'), phone);
  assert.deepEqual(await page.getByRole('heading').allTextContents(), ['Maths', 'First term']);
  assert.match((await page.getByRole('link').allTextContents()).join('|'), /^1\. Two 1 task\|2\. <b>Ten<\/b> & /);
  await page.waitForFunction('[...document.images].every(image => image.naturalWidth > 0)');
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.getByRole('link', {name: 'Two'}).click();
  assert.equal(await page.getByRole('link', {name: 'Previous'}).count(), 0);
  await page.getByRole('link', {name: 'Next lesson'}).click();
  await page.waitForURL(/10%20c%23/);
  assert.deepEqual((await (await Figure.in(page)).values()).w, [6, 2]);
  assert.deepEqual(await accessibilityFaults(page), []);
  await page.getByRole('link', {name: 'Maths'}).click();
  await page.waitForURL(folder.url('public/index.html'));
});

test('it touches only the files that it wrote', () => {
  const folder = new Folder();
  const make = (status = 0) => folder.run(['site', 'lessons', '-o', 'public'], {status}).err;
  const path = (/** @type {string} */ name) => join(folder.path, name);
  for (const name of ['a', 'b', 'c']) folder.write(`lessons/${name}.scene`, 'v = (1, 2)');
  folder.write('public/index.html', 'mine');
  assert.match(make(1), /index\.html' was not written by vecscope/);
  assert.deepEqual(readdirSync(path('public')), ['index.html']);
  rmSync(path('public/index.html'));
  symlinkSync(path('elsewhere'), path('public/a.png'));
  assert.match(make(1), /a\.png/);
  rmSync(path('public/a.png'));
  make();

  folder.write('lessons/a.scene', 'v = (1, 2');
  assert.match(make(1), /a\.scene:1/);
  folder.write('lessons/a.scene', 'v = (7, 2)');
  folder.write('public/c.html', 'changed');
  assert.match(make(1), /c\.html/);
  assert.doesNotMatch(folder.read('public/a.html'), /\(7, 2\)/);
  for (const name of ['b', 'c']) rmSync(path(`lessons/${name}.scene`));
  make();
  assert.match(folder.read('public/a.html'), /\(7, 2\)/);
  assert(!existsSync(path('public/b.html')));
  assert.equal(folder.read('public/c.html'), 'changed');
});
