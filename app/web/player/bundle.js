// Joins the player's modules into the three scripts that vecscope carries.
// Usage: node bundle.js ENGINE.js FOLDER, where ENGINE.js is the script that Emscripten wrote.
import {readFile} from 'node:fs/promises';
import {resolve} from 'node:path';
import {argv} from 'node:process';
import {fileURLToPath} from 'node:url';
import {build, transform} from 'esbuild';

const [engineScript, folder] = argv.slice(2);

/** @type {import('esbuild').Plugin} */
const styleSheetsAsText = {
  name: 'style sheets as text',
  setup(builder) {
    builder.onLoad({filter: /\.css$/}, async ({path}) => {
      const {code} = await transform(await readFile(path), {loader: 'css', minify: true});
      return {contents: code, loader: 'text'};
    });
  },
};

/**
 * Emscripten's script is CommonJS, but as a file it would count as a module, by this project's package.json.
 * @type {import('esbuild').Plugin}
 */
const engineAsModule = {
  name: 'engine as a module',
  setup(builder) {
    builder.onResolve({filter: /^vecscope-engine$/}, ({path}) => ({path, namespace: 'engine'}));
    builder.onLoad({filter: /./, namespace: 'engine'}, async () => ({contents: await readFile(engineScript)}));
  },
};

await build({
  absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
  entryPoints: {element: 'element/main.js', worker: 'worker/main.js', site_figure: 'element/site_figure.js'},
  outdir: resolve(folder),
  plugins: [styleSheetsAsText, engineAsModule],
  bundle: true,
  minify: true,
  target: 'es2022',
});
