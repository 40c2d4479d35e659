// The rejected records of a dry run, which have a tab, and of a job, which are shown with it.

import { firstLines, get } from './api.js';
import { byId, element, empty, fill, note, prose } from './dom.js';
import { downloadLink } from './download.js';
import { count, number } from './format.js';
import { table, valueCell } from './table.js';

const MOST_SHOWN = 200;

const COLUMNS = [
  { heading: 'Where', style: 'name', cell: placeOf },
  { heading: 'Value', cell: ({ field, value }) => field !== null && [valueCell(value), element('small', {}, field)] },
  { heading: 'Why', style: 'wide', cell: reasonOf },
];

const IN_A_JOB = {
  fail_fast: ['error', 'A job would fail at the first of these, unless `error_handling` has `strategy: continue`.'],
  continue: ['warning', 'A job would set these aside and go on, unless they pass a rate in `error_handling`.'],
};

export function clearPreviewRejects() {
  fill(byId('reject-count'));
  fill(byId('rejects'), empty('The records that a dry run rejects are listed here. A job lists its own.'));
}

export function showPreviewRejects({ rejects, records }, plan) {
  const total = records.rejected;
  fill(byId('reject-count'), total > 0 && element('span', { class: 'badge bad' }, number(total)));
  fill(byId('rejects'), total === 0 ? empty('The last dry run rejected no records.') : [
    note(...IN_A_JOB[plan.strategy]),
    listOf(`The last dry run of ${plan.name}`, total, rejects.slice(0, MOST_SHOWN), []),
  ]);
}

/** Resolves to the elements that show them. */
export async function jobRejects({ id, records }, signal) {
  const href = `/jobs/${id}/rejects`;
  const lines = await firstLines(get(href, { signal }), MOST_SHOWN);
  return listOf('This job', records.rejected, lines.map((line) => JSON.parse(line, keepDigits)), [
    downloadLink(`${href}?format=csv`, 'rejects.csv'),
    downloadLink(href, 'rejects.ndjson'),
  ]);
}

/** Where a record was read, as far as that is known. */
export function originOf({ file, row, line }) {
  return [file, row && `row ${number(row)}`, line && `line ${number(line)}`].filter(Boolean).join(', ');
}

function listOf(run, total, rejects, links) {
  const part = rejects.length < total ? ` These are the first ${number(rejects.length)}.` : '';
  return [
    element('div', { class: 'title' }, element('p', {}, `${run} rejected ${count(total, 'record')}.${part}`), links),
    table('Rejected records', COLUMNS, rejects),
  ];
}

function placeOf(reject) {
  return [valueCell(reject.node), element('small', {}, originOf(reject))];
}

function reasonOf({ message, category, record }) {
  const summary = element('summary', {}, `Record (${category})`);
  return [...prose(message), element('details', {}, summary, valueCell(record))];
}

/** A job lists a 64-bit int as a number. Where the browser does not show its digits, the rounding is owned up to. */
function keepDigits(key, value, context) {
  const rounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  return rounded ? context?.source ?? `about ${value}` : value;
}
