// The plan as a graph whose nodes are buttons, with the counts of the last run on them.

import { drawDiagram, edgesOf, shortened } from './diagram.js';
import { byId, empty, fill, svgElement } from './dom.js';
import { count, number } from './format.js';

/** Past this, laying a graph out stalls the editor for seconds. */
const MOST_DRAWN = 150;
const SMALLEST_SCALE = 0.75;
const LINE_HEIGHT = 16;
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });

const narrow = matchMedia('(max-width: 640px)');

let nodes = [];
let namesRead = new Set();
let boxes = new Map();
let drawn = '';
let counts = new Map();
let selected;
let failed;
let pressed;

narrow.addEventListener('change', () => nodes.length > 0 && showGraph(nodes));

export function onNodePressed(listener) {
  pressed = listener;
}

/** Lays it out again only if its shape has changed. */
export async function showGraph(planned) {
  const direction = narrow.matches ? 'TB' : 'LR';
  const shape = JSON.stringify([direction, planned.map(({ name, inputs }) => [name, inputs])]);
  nodes = planned;
  namesRead = new Set(edgesOf(planned).map(({ from }) => planned[from].name));
  if (shape !== drawn) {
    drawn = shape;
    await redraw(shape, direction);
  }
  label();
}

/** @param tallies a job's `nodes`, or a preview's `counts` */
export function showCounts(tallies, caption) {
  counts = new Map(tallies.map((tally) => [tally.name, tally]));
  if (byId('counts-caption').textContent !== caption) {
    byId('counts-caption').textContent = caption;
  }
  label();
}

export function markFailed(name) {
  failed = name;
  label();
}

export function markSelected(name) {
  selected = name;
  label();
}

async function redraw(shape, direction) {
  const planned = nodes;
  if (planned.length > MOST_DRAWN) {
    boxes = new Map();
    fill(byId('graph'), empty(`${count(planned.length, 'node')} are too many to draw. The Node tab lists them.`));
    return;
  }
  const diagram = await drawDiagram(planned, direction);
  if (shape === drawn) {
    boxes = new Map(planned.map(({ name }, index) => [name, asButton(diagram.boxes[index], name)]));
    diagram.drawing.style.minWidth = `${SMALLEST_SCALE * diagram.drawing.getAttribute('width')}px`;
    fill(byId('graph'), diagram.drawing);
  }
}

function asButton(box, name) {
  box.role = 'button';
  box.tabIndex = 0;
  // Tab follows the order of the document, which thereby becomes the plan's.
  box.parentNode.append(box);
  box.append(svgElement('title', {}, name), svgElement('g', { class: 'words' }));
  box.addEventListener('click', () => pressed(name));
  box.addEventListener('keydown', (event) => {
    if (event.key === 'Enter' || event.key === ' ') {
      event.preventDefault();
      pressed(name);
    }
  });
  return box;
}

function label() {
  for (const node of nodes.filter(({ name }) => boxes.has(name))) {
    const box = boxes.get(node.name);
    const tally = counts.get(node.name);
    box.dataset.type = node.type;
    box.ariaPressed = String(node.name === selected);
    box.classList.toggle('failed', node.name === failed);
    box.ariaLabel = spoken(node, tally);
    fill(box.querySelector('.words'), linesOf(node, tally), tally?.rejected > 0 && flagOf(tally.rejected));
  }
}

/** The rows of a node that nothing reads count as dropped, so its `out` would say that it made none. */
const isDeadEnd = ({ name, type }) => type !== 'output' && !namesRead.has(name);

function countOf(node, tally) {
  const rows = (amount) => (amount < 100_000 ? count(amount, 'row') : `${COMPACT.format(amount)} rows`);
  if (node.name === failed) {
    return 'failed here';
  }
  return isDeadEnd(node) ? `${rows(tally.in)} in` : rows(tally.out);
}

function linesOf(node, tally) {
  const lines = [['name', shortened(node.name)], ['type', node.type]];
  if (tally || node.name === failed) {
    lines.push(['count', countOf(node, tally)]);
  }
  return lines.map(([kind, words], index) =>
    svgElement('text', { class: kind, y: (index - (lines.length - 1) / 2) * LINE_HEIGHT }, words));
}

/** Hangs from the box's lower edge. */
function flagOf(rejected) {
  return svgElement('g', { class: 'rejected', transform: `translate(0 ${2.25 * LINE_HEIGHT})` },
    svgElement('rect', { x: -45, y: -9, width: 90, height: 18, rx: 9 }),
    svgElement('text', {}, `${COMPACT.format(rejected)} rejected`));
}

function spoken(node, tally) {
  const { name, type, inputs } = node;
  return [
    name,
    type,
    inputs.length > 0 && `reads ${inputs.join(' and ')}`,
    name === failed && 'failed here',
    tally && (isDeadEnd(node) ? `${count(tally.in, 'row')} in, read by nothing` : `${count(tally.out, 'row')} out`),
    tally?.rejected && `${number(tally.rejected)} rejected`,
  ].filter(Boolean).join(', ');
}
