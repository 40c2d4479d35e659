// One node: its columns, where they come from, and its rows in the last dry run.

import { button, byId, element, empty, fill, note, prose } from './dom.js';
import { showNoFile, showRead, showWritten } from './file-view.js';
import { firstFileOf } from './files.js';
import { count, number } from './format.js';
import { markSelected } from './graph.js';
import { table, valueCell } from './table.js';

const NUMERIC = /^(nullable\()?(int|float|decimal|numeric)/;

/** The records that a dry run can be asked to read from each source. The last is the server's usual limit. */
export const SAMPLE_SIZES = [20, 200, 1000];

let nodes = [];
let sources = [];
let strategy;
let askForMore;
let preview = null;

/** `NODE` or `NODE.PORT`. */
let chosen = '';

/** The listener is given the size of the sample that is wanted. */
export function onMoreRowsWanted(listener) {
  askForMore = listener;
}

export function showNodes(plan) {
  ({ nodes, sources, strategy } = plan);
  selectNode(nodes.flatMap(referencesOf).includes(chosen) ? chosen : nodes.at(-1).name);
}

/** @param answer a preview with its `sampleSize`, or null */
export function showRows(answer) {
  preview = answer;
  show();
}

export function selectNode(reference) {
  chosen = reference;
  markSelected(chosenNode().name);
  show();
}

const referencesOf = ({ name, ports }) => [name, ...ports.map((port) => `${name}.${port}`)];

const chosenNode = () => nodes.find((node) => referencesOf(node).includes(chosen));

function show() {
  const node = chosenNode();
  if (!node) {
    return;
  }
  const sample = preview?.nodes.find(({ name }) => name === chosen);
  const hadFocus = document.activeElement.id === 'node-chooser';
  fill(byId('node-head'),
    element('div', { class: 'title' }, chooser(), element('span', { class: 'hint' }, facts(node))),
    preview && caveats());
  fill(byId('node-rows'), sample ? rowsOf(sample) : empty('A dry run shows the first rows here.'));
  showFile(node);
  fill(byId('node-columns'),
    element('h3', {}, 'Columns'),
    columnsOf(node),
    node.notes.map((remark) => element('p', { class: 'hint' }, prose(remark))));
  if (hadFocus) {
    byId('node-chooser').focus();
  }
}

function showFile({ name }) {
  const source = sources.find((other) => other.name === name);
  const read = source && firstFileOf(source);
  const written = preview?.files.find(({ output }) => output === name);
  if (read) {
    showRead(source, read);
  } else if (written) {
    showWritten(written);
  } else {
    showNoFile();
  }
}

/** What keeps the rows from being those of a job. */
function caveats() {
  const { counts, records, sampleSize, warnings } = preview;
  const cutShort = counts.some((tally) => sources.some(({ name }) => name === tally.name) && tally.in >= sampleSize);
  const more = SAMPLE_SIZES.find((size) => size > sampleSize);
  return [
    cutShort && element('p', { id: 'sample-note', class: 'note warning' },
      `A sample: these rows and totals come from the first ${number(sampleSize)} records of a source. `,
      more ? button(`Read ${number(more)}`, () => askForMore(more), 'link') : 'Run reads them all.'),
    records.rejected > 0 && strategy === 'fail_fast'
      && note('error', `A job would fail: the dry run rejected ${count(records.rejected, 'record')}. See Rejects.`),
    warnings.map(({ message }) => note('warning', message)),
  ];
}

function chooser() {
  const change = (event) => selectNode(event.target.value);
  const select = element('select', { id: 'node-chooser', 'aria-label': 'Node or port', change },
    nodes.flatMap(referencesOf).map((reference) => element('option', { value: reference }, reference)));
  select.value = chosen;
  return select;
}

function facts({ name, type, mode }) {
  const tally = preview?.counts.find((other) => other.name === name);
  const counted = ['in', 'out', 'dropped', 'rejected'].filter((kind) => tally?.[kind] > 0);
  return [type, mode, ...counted.map((kind) => `${number(tally[kind])} ${kind}`)].join(' · ');
}

function rowsOf({ name, columns, rows, truncated }) {
  if (rows.length === 0) {
    return empty(truncated ? 'The first row is too large to show.' : 'No row of the dry run came this way.');
  }
  const shown = columns.map((column) => ({
    heading: [column.name, element('small', {}, column.carried ? 'carried' : column.type)],
    style: NUMERIC.test(column.type) ? 'number' : '',
    cell: (row) => Object.hasOwn(row, column.name) && valueCell(row[column.name]),
  }));
  return element('div', { class: 'sample' },
    table(`Rows of ${name}`, shown, rows),
    truncated && element('p', { class: 'hint' }, `Only the first ${count(rows.length, 'row')} shown.`));
}

function columnsOf({ name, columns }) {
  return table(`Columns of ${name}`, [
    { heading: 'Name', cell: (column) => valueCell(column.name) },
    { heading: 'Type', cell: (column) => valueCell(column.type) },
    { heading: 'Comes from', style: 'wide', cell: ({ from }) => from.length > 0 && valueCell(from.join(', ')) },
  ], columns);
}
