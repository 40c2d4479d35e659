// One job: how far it has come, what it has made, and what it was made from.

import { button, byId, element, fill, manualLink, note, prose } from './dom.js';
import { downloadLink } from './download.js';
import { duration, number, size, time } from './format.js';
import { originOf } from './rejects.js';
import { table, valueCell } from './table.js';

const FIRST_LISTED = 200;
const MOODS = { succeeded: 'good', failed: 'bad', running: 'busy', uploading: 'busy', unknown: 'wary' };
const NO_JOB = 'Run sends the pipeline and its files as a job. Its outputs appear here.';

const RECORDS = { heading: 'Records', style: 'number', cell: ({ records }) => records >= 0 && number(records) };
const SIZE = { heading: 'Size', style: 'number', cell: ({ bytes }) => size(bytes) };

const OUTPUT_COLUMNS = [
  { heading: 'Download', style: 'name', cell: ({ href, file }) => downloadLink(href, file) },
  { heading: 'Output', style: 'name', cell: (output) => [output.name, placeInStore(output)] },
  RECORDS,
  SIZE,
];

const INPUT_COLUMNS = [
  { heading: 'Input', style: 'name', cell: ({ href, file }) => (href ? downloadLink(href, file) : file) },
  { heading: 'Source', style: 'name', cell: (input) => [input.source, placeInStore(input)] },
  RECORDS,
  SIZE,
];

const CHECK_COLUMNS = [
  { heading: 'Check', style: 'name', cell: ({ name, node }) => [name, element('small', {}, node)] },
  { heading: 'Result', cell: verdictOf },
  { heading: 'Why', style: 'wide', cell: ({ message, examples }) => [prose(message ?? ''), examples.map(exampleOf)] },
];

/** What `job-details` shows. It is left alone while that holds, so that a link in it keeps the focus. */
let detailed = '';

export const shortId = (id) => id.slice(0, 8);

/** A job that rejected records has succeeded, but must not look clean. */
export function statusBadge({ status, records }) {
  return status === 'succeeded' && records.rejected > 0
    ? badge('wary', 'succeeded with rejects')
    : badge(MOODS[status] ?? '', status);
}

export const labelsOf = ({ labels }) => Object.entries(labels).map(([key, value]) => `${key}:${value}`);

/** Null on a server without credentials, where all jobs have one owner. */
export const ownerOf = ({ owner }) => (owner === 'local:' ? null : owner);

export function showNoJob(reason) {
  fill(byId('no-job'), reason || NO_JOB).hidden = false;
  byId('job-head').hidden = true;
  detailed = '';
  ['job-body', 'job-rejects', 'job-details'].forEach((id) => fill(byId(id)));
}

export function showUploading(sent, total) {
  showHead('New job', { status: 'uploading' }, total ? `${size(sent)} of ${size(total)} sent` : '', ['cancel']);
  showProgress(sent, total);
}

/** @param last the job as it was last seen, if it was */
export function showUnknown(id, last) {
  const seen = last ? ` It was last seen ${last.status}.` : '';
  showHead(last?.pipeline ?? `Job ${shortId(id)}`, { status: 'unknown' }, '', []);
  fill(byId('job-body'), note('warning', `The server does not answer, and the page keeps asking.${seen}`));
}

export function showJob(job) {
  const { bytesRead, bytesTotal } = job.progress;
  if (job.finishedAt) {
    const where = job.cluster ? ', on the cluster' : '';
    const took = job.startedAt ? `in ${duration(job.startedAt, job.finishedAt)}${where}` : '';
    showHead(job.pipeline, job, took, ['open-pipeline', 'run-again', 'delete-job']);
  } else {
    showHead(job.pipeline, job, `${size(bytesRead)} of ${size(bytesTotal)} read`, ['open-pipeline', 'cancel']);
    showProgress(bytesRead, bytesTotal);
  }
  fill(byId('job-body'),
    job.error && element('p', { class: 'note error' },
      prose(job.error.message), ' ', manualLink(`error-handling.md#row-${job.error.code}`)),
    figuresOf(job),
    job.warnings.map(({ message }) => note('warning', message)),
    job.cluster?.fallbacks.map(({ node, reason }) => note('warning', `\`${node}\`: ${reason}`)),
    filesOf('Outputs', OUTPUT_COLUMNS, job.outputs),
    job.outputs.length > 1 && element('p', {},
      downloadLink(`/jobs/${job.id}/outputs.zip`, 'outputs.zip', `All ${number(job.outputs.length)} files as a zip`)),
    job.checks.length > 0 && table('Checks', CHECK_COLUMNS, job.checks));
  if (detailed !== job.id + job.status) {
    detailed = job.id + job.status;
    fill(byId('job-details'), filesOf('Inputs', INPUT_COLUMNS, job.inputs), factsOf(job));
  }
}

/** @param actions the ids of the buttons to show */
function showHead(name, job, facts, actions) {
  byId('no-job').hidden = true;
  byId('job-head').hidden = false;
  byId('progress').hidden = true;
  byId('job-name').textContent = name;
  byId('job-facts').textContent = facts;
  const status = statusBadge(job);
  if (byId('job-status').textContent !== status.textContent) {
    fill(byId('job-status'), status);
  }
  for (const action of byId('job-actions').children) {
    if (action === document.activeElement && !actions.includes(action.id)) {
      byId('job').focus();
    }
    action.hidden = !actions.includes(action.id);
  }
}

function showProgress(done, total) {
  byId('progress').hidden = false;
  byId('progress').value = done / (total || 1);
}

function figuresOf({ records, finishedAt, status }) {
  const discarded = finishedAt && status !== 'succeeded' && records.written > 0;
  return element('dl', { class: 'figures' }, ['read', 'written', 'rejected'].map((kind) =>
    element('div', { class: records[kind] > 0 ? kind : '' },
      element('dt', {}, kind === 'written' && discarded ? 'written, then discarded' : kind),
      element('dd', {}, number(records[kind])))));
}

function filesOf(label, columns, files) {
  const showAll = () => fill(list, table(label, columns, files));
  const list = element('div', {}, table(label, columns, files.slice(0, FIRST_LISTED)),
    files.length > FIRST_LISTED && element('p', { class: 'hint' },
      `These are the first ${FIRST_LISTED} of ${number(files.length)}. `, button('List them all', showAll, 'link')));
  return files.length > 0 && list;
}

function factsOf(job) {
  const link = (id) => id && element('a', { href: `#job=${id}` }, id);
  const variables = Object.entries(job.vars).map(([name, value]) =>
    element('div', {}, `${name}: `,
      value === null ? element('span', { class: 'nothing' }, 'private') : valueCell(value)));
  const facts = [
    ['Job', link(job.id)],
    ['Repeats', link(job.retryOf)],
    ['Pipeline', downloadLink(`/jobs/${job.id}/pipeline`, 'pipeline.yaml')],
    ['Variables', variables.length > 0 && variables],
    ['Labels', labelsOf(job).join(', ')],
    ['Owner', ownerOf(job)],
    ['Sent', time(job.createdAt)],
    ['Started', job.startedAt && time(job.startedAt)],
    ['Ended', job.finishedAt && time(job.finishedAt)],
    ['Kept until', job.expiresAt && time(job.expiresAt)],
    ['Server', job.version],
  ];
  return element('dl', { class: 'facts' }, facts.filter(([, value]) => value)
    .map(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]));
}

function badge(mood, words) {
  return element('span', { class: `badge ${mood}` }, words);
}

function placeInStore({ store, key }) {
  return store && element('small', {}, `${store}: ${key}`);
}

function verdictOf({ passed, severity }) {
  if (passed) {
    return badge('good', 'passed');
  }
  return severity === 'error' ? badge('bad', 'failed') : badge('wary', 'warning');
}

function exampleOf(example) {
  return element('small', {}, [example.value, originOf(example)].filter(Boolean).join(' · '));
}
