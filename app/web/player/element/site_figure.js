// Run by the line that `vecscope docs --live` puts under a picture; liveLine() in src/markdown tells why it has that
// form. This puts a figure's element round the picture, and loads the player if no other figure has.
import {make} from './dom.js';

const line = /** @type {HTMLElement} */ (document.currentScript?.parentElement);
const isAbove = (/** @type {Element} */ image) =>
  line.compareDocumentPosition(image) === Node.DOCUMENT_POSITION_PRECEDING;
const image = [...document.images].findLast(isAbove);

if (image) {
  const picture = image.closest('picture') ?? image;
  const data = make('script', {type: 'application/json', class: 'vs-data'}, JSON.stringify(figureData));
  const figure = make('vecscope-figure', {}, data);
  picture.replaceWith(figure);
  figure.prepend(picture);

  if (!document.querySelector('script[data-vecscope-player]')) {
    const {href} = line.querySelectorAll('a')[1];
    document.head.append(make('script', {src: href, 'data-vecscope-player': ''}));
  }
}
line.remove();
