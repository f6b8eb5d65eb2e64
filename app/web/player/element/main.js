// Defines <vecscope-figure>. A page may hold this script more than once, and then the first copy serves all figures.
import figureStyle from '../../../../src/export/page/figure.css';
import {unpack} from '../unpack.js';
import {make} from './dom.js';
import {figureElementFor} from './figure_element.js';
import liveStyle from './live.css';
import taskStyle from './tasks.css';
import {WorkerClient} from './worker_client.js';

/** The place of the math font among the page's fonts, as `Font` in src/text/fonts.hpp has it. */
const mathFont = 4;

/** Browsers stretch a matrix's brackets only with a math font, and many phones have none. */
async function addMathFont() {
  document.fonts.add(await new FontFace('vecscope math', await unpack(playerParts.fonts[mathFont]).arrayBuffer()).load());
}

if (!customElements.get('vecscope-figure') && typeof DecompressionStream !== 'undefined') {
  const hasOwnPage = document.querySelector('vecscope-figure[whole-page]') !== null;
  document.head.append(make('style', {}, hasOwnPage ? '' : figureStyle, liveStyle, taskStyle));
  customElements.define('vecscope-figure', figureElementFor(new WorkerClient(playerParts)));
  addMathFont().catch(console.warn);
}
