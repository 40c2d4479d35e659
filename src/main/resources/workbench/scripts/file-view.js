// The file beside a node's rows: the start of what a source reads, or of what an output would write. A message is a
// tree of segments, and choosing an item in it adds a column.

import { byId, element, fill } from './dom.js';
import { addLines, edit, pipelineText } from './editor.js';
import { size } from './format.js';
import { isMessageFormat, segmentsOf } from './messages.js';
import { reporting } from './notice.js';
import { freeName, member, nodesOf } from './outline.js';

const BYTES_SHOWN = 32 * 1024;
const NOT_TEXT = /[\0-\x08]/;

/** What the view was made from. It is left alone while that holds, so that the tree stays as it was unfolded. */
let shown = [];
let columnAdded;

export function onColumnAdded(listener) {
  columnAdded = listener;
}

export function showNoFile() {
  turnTo();
}

/** @param written one of a preview's `files` */
export function showWritten(written) {
  if (turnTo(written)) {
    show(written.file, written.truncated ? 'the start of what the dry run wrote' : 'as the dry run wrote it',
      written.text === null ? notText() : element('pre', { tabindex: 0 }, written.text));
  }
}

export async function showRead({ name, format }, file) {
  const record = member(member(configOf(name), 'options'), 'record')?.text;
  if (!turnTo(file, name, format, record)) {
    return;
  }
  const asked = shown;
  // A file that has changed on disk cannot be read, which the dry run reports.
  const text = await file.slice(0, BYTES_SHOWN).text().catch(() => null);
  if (asked !== shown || text === null) {
    return;
  }
  const isCut = file.size > BYTES_SHOWN;
  const segments = isMessageFormat(format) ? segmentsOf(format, text, record).slice(0, isCut ? -1 : undefined) : [];
  const hints = [isCut && `its first ${size(BYTES_SHOWN)}`, segments.length > 0 && 'choose an item to add a column'];
  const plain = () => (NOT_TEXT.test(text) ? notText() : element('pre', { tabindex: 0 }, text));
  show(file.name, hints.filter(Boolean).join('; '), segments.length > 0 ? treeOf(segments, name) : plain());
}

/** Whether the view has to be made anew. */
function turnTo(...what) {
  const isNew = what.length !== shown.length || what.some((part, index) => part !== shown[index]);
  if (isNew) {
    shown = what;
    fill(byId('node-file'));
  }
  return isNew;
}

function show(name, hint, content) {
  fill(byId('node-file'),
    element('p', {}, element('code', {}, name), ' ', element('span', { class: 'hint' }, hint)),
    content);
}

function notText() {
  return element('p', { class: 'hint' }, 'This file is not plain UTF-8 text.');
}

function treeOf(segments, source) {
  const choice = ({ path, value }) => element('button',
    { 'data-path': path, click: reporting(() => add(source, path)) },
    element('span', { class: 'hint' }, path), element('span', {}, value));
  return element('div', { class: 'segments' }, segments.map(({ text, items }) => {
    const toggle = () => segment.children.length === 1 && segment.append(...items.map(choice));
    const segment = element('details', { toggle }, element('summary', {}, text));
    return segment;
  }));
}

const configOf = (source) => member(nodesOf(pipelineText()).find(({ name }) => name === source)?.tree, 'config');

async function add(source, path) {
  const config = configOf(source);
  const schema = member(config, 'schema');
  if (!schema?.items || !member(member(config, 'options'), 'record')) {
    throw new Error('First say what a row is, as in `options: {record: message}`, and give the source a list as its '
      + '`schema`, even an empty one.');
  }
  const taken = schema.items.map((column) => member(column, 'name')?.text);
  const stem = path.toLowerCase().replace(/[^a-z0-9]+/g, '_').replace(/_$/, '').replace(/^\d/, 'field_$&');
  const column = `{name: ${freeName(stem, taken)}, type: string, path: ${JSON.stringify(path)}}`;
  if (schema.flow) {
    const end = schema.items.at(-1)?.end ?? schema.start + 1;
    edit(end, end, schema.items.length > 0 ? `, ${column}` : column);
  } else {
    addLines(schema, `${' '.repeat(schema.indent)}- ${column}`);
  }
  await columnAdded();
}
