// The worker that evaluates and draws all of a page's figures, so that no scene can hold up the page itself.
import {Engine} from './engine.js';
import {Figures} from './figures.js';

/** @import {FromWorker, ToWorker} from '../protocol' */

/**
 * @param {FromWorker} message
 * @param {Transferable[]} [transferred]
 */
function tell(message, transferred = []) {
  postMessage(message, transferred);
}

/** @type {Figures} */
let figures;

/** @param {ToWorker} message */
async function handle(message) {
  if ('start' in message) {
    figures = new Figures(await Engine.start(message.start.engine), message.start.fonts, () => tell({lostContext: true}));
  } else if ('request' in message) {
    const reply = await figures.answer(message.request);
    tell({reply}, reply.picture instanceof ImageBitmap ? [reply.picture] : []);
  } else {
    figures.close(message.close);
  }
}

let earlier = Promise.resolve();
onmessage = (/** @type {MessageEvent<ToWorker>} */ {data}) => {
  earlier = earlier.then(() => handle(data)).catch(error => {
    tell({failure: String(error), figure: 'request' in data ? data.request.figure : undefined});
  });
};
