// The jobs that the caller may see, a page at a time. The page that is shown is kept up to date.

import { get, json, pause, Refusal } from './api.js';
import { byId, element, empty, fill, note } from './dom.js';
import { number, time } from './format.js';
import { labelsOf, ownerOf, shortId, statusBadge } from './job-view.js';
import { addressOf, openJob } from './job.js';
import { table } from './table.js';
import { onTabShown } from './tabs.js';

const PAGE_SIZE = 20;
const PAUSE = 2000;
const PATIENCE = 5000;

const counted = (heading, cell) => ({ heading, style: 'number', cell });

const COLUMNS = [
  { heading: 'Pipeline', style: 'name', cell: nameOf },
  { heading: 'Status', cell: statusBadge },
  { heading: 'Sent', cell: (job) => [time(job.createdAt), ownerOf(job) && element('small', {}, ownerOf(job))] },
  counted('Read', ({ records }) => number(records.read)),
  counted('Written', ({ records, finishedAt, status }) =>
    (finishedAt && status !== 'succeeded' ? '–' : number(records.written))),
  counted('Rejected', ({ records }) => number(records.rejected)),
];

const filters = byId('history-filters');

/** The cursors that led to the page that is shown. */
let cursors = [];
let next = null;
let listed = '';
let watching = new AbortController();

onTabShown('history', () => watch());
filters.addEventListener('submit', (event) => event.preventDefault());
filters.addEventListener('change', () => turnTo([]));
byId('older').addEventListener('click', () => next && turnTo([...cursors, next]));
byId('newer').addEventListener('click', () => turnTo(cursors.slice(0, -1)));

export function clearHistory() {
  filters.reset();
  listed = '';
  fill(byId('jobs'));
  turnTo([]);
}

function turnTo(wanted) {
  cursors = wanted;
  next = null;
  watch();
}

/** Replaces the last watch, and ends when the tab is left. */
async function watch() {
  watching.abort();
  watching = new AbortController();
  const { signal } = watching;
  for (let unasked = false; !byId('history').hidden && !signal.aborted; unasked = true) {
    try {
      show(await json(get(`/jobs?${query()}`, { signal, unasked, patience: PATIENCE })));
    } catch (failure) {
      if (!signal.aborted) {
        showFailure(failure);
      }
    }
    await pause(PAUSE, signal).catch(() => {});
  }
}

function query() {
  const { status, pipeline, label } = Object.fromEntries(new FormData(filters));
  const labels = label.split(',').map((one) => ['label', one.trim()]);
  const all = [['limit', PAGE_SIZE], ['cursor', cursors.at(-1)], ['status', status], ['pipeline', pipeline.trim()]];
  return new URLSearchParams([...all, ...labels].filter(([, value]) => value));
}

/** Leaves the same jobs alone, so that a link keeps the focus. */
function show(page) {
  next = page.next;
  fill(byId('history-notice'));
  byId('older').hidden = !next;
  byId('newer').hidden = cursors.length === 0;
  if (JSON.stringify(page.jobs) !== listed) {
    listed = JSON.stringify(page.jobs);
    fill(byId('jobs'), page.jobs.length > 0 ? table('Jobs', COLUMNS, page.jobs) : empty('No job was found.'));
  }
}

function showFailure(failure) {
  if (failure instanceof Refusal && failure.status < 500) {
    listed = '';
    fill(byId('jobs'));
    fill(byId('history-notice'), note('error', failure.message));
  } else {
    fill(byId('history-notice'), note('warning', 'The server does not answer, so this list may be out of date.'));
  }
}

function nameOf(job) {
  const click = (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      openJob(job.id);
    }
  };
  return [
    element('a', { href: addressOf(job.id), click }, job.pipeline),
    element('small', {}, [shortId(job.id), ...labelsOf(job)].join(' · ')),
  ];
}
