// The one way that elements are made. A string child is always a text node, so no name or value can become markup.

export const byId = (id) => document.getElementById(id);

/** An attribute whose value is a function is a listener. Children that are false, null or undefined are left out. */
export function element(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

export function svgElement(tag, attributes, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return parent;
}

/** A message from the server, with its `names` set as code. */
export function prose(message) {
  return message.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? element('code', {}, piece) : piece));
}

/** @param kind `error` or `warning` */
export function note(kind, message) {
  return element('p', { class: `note ${kind}` }, prose(message));
}

export function button(words, click, style = '') {
  return element('button', { type: 'button', class: style, click }, words);
}

/** @param page within `docs`, with its anchor */
export function manualLink(page) {
  return element('a', { class: 'manual', href: `/workbench/manual/docs/${page}`, target: '_blank' }, 'Manual');
}

export function empty(message) {
  return element('p', { class: 'empty' }, message);
}

function build(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      made.addEventListener(name, value);
    } else {
      made.setAttribute(name, value);
    }
  }
  return fill(made, ...children);
}
