// The worker that evaluates and draws all of a page's figures, so that no scene can hold up the page itself.
import {Engine} from './engine.js';
import {Figures} from './figures.js';
import {Surface} from './surface.js';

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
    const onLost = () => tell({lostContext: true});
    const starting = Engine.start(message.start.engine);
    const surface = Surface.create(onLost);
    figures = new Figures(await starting, message.start.fonts, surface, onLost);
  } else if ('request' in message) {
    const reply = await figures.answer(message.request);
    tell({reply}, reply.picture ? [reply.picture] : []);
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
