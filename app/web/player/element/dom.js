/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * Touches only those that differ, so that a screen reader hears of no change that is none.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * @template {string} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 * @returns {Tag extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Tag] : HTMLElement}
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return /** @type {never} */ (element);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Node} children
 */
export function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @type {WeakMap<Element, string>} */
const shownHtml = new WeakMap();

/**
 * @param {Element} element
 * @param {string} html From the engine, which has escaped all that the user wrote.
 */
export function setHtml(element, html) {
  if (shownHtml.get(element) === html) return;
  shownHtml.set(element, html);
  element.innerHTML = html;
}

/**
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Keeps one part for each item, in the items' order. A part stays for as long as its key does, and so keeps the focus.
 * @template Item
 * @template {{element: Element, show(item: Item): void}} Part
 */
export class KeyedList {
  #parent;
  #keyOf;
  #makePart;
  /** @type {Map<string, Part>} */
  #parts = new Map();

  /**
   * @param {Element} parent
   * @param {(item: Item) => string} keyOf
   * @param {(item: Item) => Part} makePart
   */
  constructor(parent, keyOf, makePart) {
    this.#parent = parent;
    this.#keyOf = keyOf;
    this.#makePart = makePart;
  }

  /** @param {Item[]} items */
  show(items) {
    const keys = new Set(items.map(this.#keyOf));
    for (const [key, part] of this.#parts) {
      if (keys.has(key)) continue;
      part.element.remove();
      this.#parts.delete(key);
    }
    let next = this.#parent.firstElementChild;
    for (const item of items) {
      const part = this.#parts.get(this.#keyOf(item)) ?? this.#makePart(item);
      this.#parts.set(this.#keyOf(item), part);
      if (part.element === next) next = next.nextElementSibling;
      else this.#parent.insertBefore(part.element, next);
      part.show(item);
    }
  }
}

/** Outlines on a grid of 24. */
const icons = {
  back: 'M15 5l-7 7 7 7',
  on: 'M9 5l7 7-7 7',
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M8.5 5.5v13M15.5 5.5v13',
  reset: 'M4.5 4.5v5h5M4.9 9.5A7.5 7.5 0 1 1 5 15',
  close: 'M6 6l12 12M18 6L6 18',
  working: 'M17.5 5h-11l6 7-6 7h11',
};

/** A button with an icon, whose name shows under the pointer. */
export class IconButton {
  #path = makeSvg('path', {});

  /**
   * @param {keyof typeof icons} icon
   * @param {string} name
   * @param {() => void} onPress
   */
  constructor(icon, name, onPress) {
    const picture = makeSvg('svg', {viewBox: '0 0 24 24', 'aria-hidden': true}, this.#path);
    this.element = make('button', {type: 'button'}, picture);
    this.element.addEventListener('click', onPress);
    this.show(icon, name);
  }

  /**
   * @param {keyof typeof icons} icon
   * @param {string} name
   */
  show(icon, name) {
    setAttributes(this.#path, {d: icons[icon]});
    setAttributes(this.element, {'aria-label': name, title: name});
  }
}
