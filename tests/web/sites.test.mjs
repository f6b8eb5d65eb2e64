// `vecscope docs --live`, through real site generators.
import assert from 'node:assert/strict';
import {readdirSync} from 'node:fs';
import {test} from 'node:test';
import {Figure, moved} from './figure.mjs';
import {Folder, useChromium} from './harness.mjs';

const visit = useChromium();

const fence = (/** @type {string} */ name, /** @type {string} */ label = 'a') =>
  `\`\`\`vecscope name=${name} alt="The figure ${name}"\nfigure {size: (500, 300)}\na = (3, 1) {label: "${label}"}\nb = (1, 2)\n\`\`\`\n`;
const guide = `# Guide\n\n${fence('first')}\nSome words.\n\n${fence('second', 'żółć')}`;

/**
 * @param {Folder} folder
 * @param {string} builtPage
 */
async function assertLive(folder, builtPage) {
  const page = await visit(folder.url(builtPage));
  for (const [index, name] of ['first', 'second'].entries()) {
    const figure = await Figure.in(page, index);
    const place = await figure.placeOf('a');
    await figure.drag(place, moved(place, -30, -40));
    assert((await figure.values()).a[1] > 1);
    await figure.press('Reset');
    assert.equal(await figure.element.getByRole('img', {name: `The figure ${name}`}).count(), 1);
  }
  assert.equal(await page.locator('script[src$="vecscope-player.js"]').count(), 1);
  assert.equal(await page.locator('.vecscope-live').count(), 0);
  const files = readdirSync(`${folder.path}/site`, {recursive: true, encoding: 'utf8'});
  assert.equal(files.filter(name => name.endsWith('vecscope-player.js')).length, 1);
}

test('MkDocs, which moves its pages', async () => {
  const folder = new Folder();
  folder.write('mkdocs.yml', 'site_name: Site\ntheme: {name: null, custom_dir: theme}\n');
  folder.write('theme/main.html', '<!doctype html><meta charset="utf-8">{{ page.content }}');
  folder.write('docs/index.md', `# Home\n\n${fence('home')}`);
  folder.write('docs/part/guide.md', guide);
  folder.run(['docs', '--live', 'docs']);
  folder.run(['docs', '--live', '--check', 'docs/part/guide.md']);
  folder.run(['build', '--strict'], {command: 'mkdocs'});
  await assertLive(folder, 'site/part/guide/index.html');
});

test('Sphinx, which copies only the files that a page names', async () => {
  const folder = new Folder();
  folder.write('docs/conf.py', 'extensions = ["myst_parser"]\n');
  folder.write('docs/index.md', `# Home\n\n${fence('home')}\n\`\`\`{toctree}\npart/guide\n\`\`\`\n`);
  folder.write('docs/part/guide.md', guide);
  folder.run(['docs', '--live', 'docs']);
  folder.run(['-m', 'sphinx', '-W', '-q', 'docs', 'site'], {command: '/usr/bin/python3'});
  await assertLive(folder, 'site/part/guide.html');
});

test('the pages keep their pictures, have no script for GitHub to print, and go back without --live', () => {
  const folder = new Folder();
  folder.write('guide.md', `${guide}\n> - In a list\n>\n${fence('listed').replace(/^(?=.)/gm, '>   ')}`);
  folder.run(['docs', 'guide.md']);
  const plain = folder.read('guide.md');
  assert.match(folder.run(['docs', '--live', '--check', 'guide.md'], {status: 1}).err, /docs --live/);
  folder.run(['docs', '--live', 'guide.md']);
  assert.equal(folder.read('guide.md').replace(/\n>?\n.*class="vecscope-live".*/g, ''), plain);
  assert.doesNotMatch(folder.read('guide.md'), /<script/);
  assert.equal(folder.run(['docs', '--live', 'guide.md']).out, '');
  folder.run(['docs', 'guide.md']);
  assert.equal(folder.read('guide.md'), plain);
});
