// The parts of page.html.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

export const canvas = find('canvas', HTMLCanvasElement);
export const keyboardField = find('textarea', HTMLTextAreaElement);
export const fileField = find('input[type=file]', HTMLInputElement);
export const statusLine = find('output', HTMLOutputElement);
export const notice = find('#notice', HTMLElement);
export const noticeText = find('#notice p', HTMLElement);
export const differences = find('dialog', HTMLDialogElement);
export const icon = find('#notice svg', SVGElement);
export const iconLink = find('link[rel=icon]', HTMLLinkElement);
export const packedProgram = find('#wasm', HTMLScriptElement);
