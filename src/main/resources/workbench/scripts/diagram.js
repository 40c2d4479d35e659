// Draws a plan's boxes and arrows. Mermaid is given only fillers of the right widths, and never a user's text: it
// reads Markdown, HTML and directives in labels. The words are put in afterwards, as text nodes.

import { svgElement } from './dom.js';

const LONGEST_NAME = 24;
const ROOM_FOR_A_COUNT = 'x'.repeat(11);
const FONT_SIZE = 13;
const FONT = getComputedStyle(document.documentElement).getPropertyValue('--mono');

const ruler = new OffscreenCanvas(1, 1).getContext('2d');
ruler.font = `${FONT_SIZE}px ${FONT}`;

let drawings = 0;

mermaid.initialize({
  startOnLoad: false,
  securityLevel: 'strict',
  suppressErrorRendering: true,
  htmlLabels: false,
  maxEdges: 2000,
  maxTextSize: 500_000,
  theme: 'base',
  themeVariables: { fontFamily: FONT, fontSize: `${FONT_SIZE}px` },
  flowchart: { padding: 10, nodeSpacing: 24, rankSpacing: 52, useMaxWidth: false, wrappingWidth: 400 },
});

/**
 * Gives the drawing, and for each node its empty box, in which (0, 0) is the middle.
 *
 * @param direction `LR` or `TB`
 */
export async function drawDiagram(nodes, direction) {
  const edges = edgesOf(nodes);
  const source = [
    `flowchart ${direction}`,
    ...nodes.map(({ name }, index) => `n${index}("${filler(name)}<br>x<br>${ROOM_FOR_A_COUNT}")`),
    ...edges.map(({ from, to, port }, index) => `n${from} e${index}@-->${port && `|${filler(port)}|`} n${to}`),
  ];
  const { svg } = await mermaid.render(`diagram${drawings++}`, source.join('\n'));
  const drawing = new DOMParser().parseFromString(svg, 'text/html').querySelector('svg');

  // graph.css has the looks, so that they follow the page's.
  drawing.querySelector('style').remove();
  drawing.role = 'none';
  drawing.removeAttribute('aria-roledescription');
  edges.forEach(({ port }, index) => port && labelEdge(drawing, index, port));
  return { drawing, boxes: nodes.map((node, index) => emptyBox(drawing, index)) };
}

export function shortened(name) {
  const characters = [...name];
  return characters.length > LONGEST_NAME ? `${characters.slice(0, LONGEST_NAME - 1).join('')}…` : name;
}

/**
 * Each with the positions of the nodes that it goes `from` and `to`, and its `port`. The nodes that the compiler adds
 * have dots in their names, so an input reads the longest name that it starts with.
 */
export function edgesOf(nodes) {
  const positions = new Map(nodes.map(({ name }, index) => [name, index]));
  const nodeOf = (input) =>
    (positions.has(input) || !input.includes('.') ? input : nodeOf(input.slice(0, input.lastIndexOf('.'))));
  return nodes.flatMap(({ inputs }, to) => inputs.map((input) =>
    ({ from: positions.get(nodeOf(input)), to, port: input.slice(nodeOf(input).length + 1) })));
}

function filler(name) {
  const widthOf = (text) => ruler.measureText(text).width;
  return 'x'.repeat(Math.max(1, Math.round(widthOf(shortened(name)) / widthOf('x'))));
}

function emptyBox(drawing, index) {
  const box = drawing.querySelector(`.node[id*="-n${index}-"]`);
  box.querySelector('.label').remove();
  return box;
}

function labelEdge(drawing, index, port) {
  const label = drawing.querySelector(`.edgeLabel > [data-id="e${index}"]`);
  label.replaceWith(svgElement('text', { class: 'port', 'aria-hidden': true }, shortened(port)));
}
