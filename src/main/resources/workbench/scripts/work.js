// The work on the page: a pipeline, its variables and its files. It comes from an example, a file, a draft or a job.
// What was typed is kept in the tab's storage, both over a reload and when other work takes its place.

import { dryRun } from './actions.js';
import { get, json, text } from './api.js';
import { check } from './check.js';
import { byId, element, fill } from './dom.js';
import { save } from './download.js';
import { pipelineText, replacePipeline } from './editor.js';
import { BY_NAME, lacksFiles, listFiles, switchFiles } from './files.js';
import { variablesText } from './forms.js';
import { reporting } from './notice.js';
import { member, parse } from './outline.js';
import { clearPreviewRejects } from './rejects.js';

const STORED_AS = 'clinker-work';
const FIRST_EXAMPLE = 'order-report';

/** A job's files are fetched with its pipeline if together they are no larger. */
const MOST_BYTES_OF_A_JOB = 20 * 1024 ** 2;

const stored = JSON.parse(sessionStorage.getItem(STORED_AS));

/** Work that had been typed in when other work was opened, the newest first. */
let earlier = stored?.earlier ?? [];

/** The text as it was opened or saved, of which there is therefore another copy. */
let safeText = '';
let example = null;
let filesByExample = {};

/** Numbers the openings, so that a slow one cannot replace a later one. */
let openings = 0;

/** Opens what the tab had before a reload, or else the first example. */
export async function startWork() {
  byId('examples').addEventListener('change', reporting(({ target: { value } }) =>
    (Object.hasOwn(filesByExample, value) ? openExample(value) : resume(earlier[value]))));
  if (stored) {
    // At once, so that nothing can be stored over it while the server is being asked.
    show(stored.current);
  }
  filesByExample = await json(get('/workbench/examples.json'));
  showChoices();
  if (openings === 0) {
    await (stored ? resume(stored.current) : openExample(FIRST_EXAMPLE));
  }
}

export function storeWork() {
  try {
    sessionStorage.setItem(STORED_AS, JSON.stringify({ current: currentWork(), earlier }));
  } catch {
    byId('kept').textContent = 'The browser has no room to keep this over a reload: save it';
  }
}

/** Whether closing the tab would lose something. */
export const hasUnsavedWork = () => pipelineText() !== safeText || earlier.length > 0;

export function savePipeline() {
  safeText = pipelineText();
  save(safeText, 'pipeline.yaml');
}

/**
 * @param work its `text` and `files`, and as they apply `variables`, `example` and `safeText`; with `keepsFiles`, the
 *   user's other files are still sent
 */
export async function openWork(work, opening = ++openings) {
  if (opening !== openings) {
    return;
  }
  const isSame = (one, other) => one.text === other.text && one.variables === (other.variables ?? '');
  const current = currentWork();
  if (current.text !== safeText || current.variables.trim()) {
    earlier = [current, ...earlier.filter((other) => !isSame(other, current))];
  }
  earlier = earlier.filter((other) => !isSame(other, work));
  show(work);
  if ((await check()) && opening === openings && work.files.length > 0 && !lacksFiles()) {
    await dryRun();
  }
}

/** With its public variables, and its files if they are small. */
export async function openWorkOfJob({ id, inputs, vars }) {
  const opening = ++openings;
  const readings = [...Map.groupBy(inputs, ({ href, key }) => href ?? key).values()];
  const small = readings.reduce((sum, [{ bytes }]) => sum + bytes, 0) <= MOST_BYTES_OF_A_JOB;
  const files = await Promise.all(readings.map(async ([{ file: name, href, source }, ...others]) => ({
    name,
    file: small && href ? await fetchFile(href, name) : null,
    source: source && others.length === 0 ? source : BY_NAME,
    origin: 'job',
  })));
  const variables = Object.entries(vars).filter(([, value]) => value !== null)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join('\n');
  await openWork({ text: await text(get(`/jobs/${id}/pipeline`)), variables, files }, opening);
}

async function openExample(name) {
  const opening = ++openings;
  const all = await filesOfExample(name);
  const pipeline = all.find((file) => file.name === 'pipeline.yaml');
  const files = all.filter((file) => file !== pipeline)
    .map((file) => ({ name: file.name, file, source: BY_NAME, origin: 'example' }));
  await openWork({ text: await pipeline.text(), files, example: name }, opening);
}

async function resume(work) {
  const opening = ++openings;
  const fetched = Object.hasOwn(filesByExample, work.example) ? await filesOfExample(work.example) : [];
  const files = work.files.map((entry) =>
    ({ ...entry, file: entry.origin === 'example' ? fetched.find(({ name }) => name === entry.name) : null }));
  await openWork({ ...work, files }, opening);
}

function currentWork() {
  return { text: pipelineText(), variables: variablesText(), files: listFiles(), example, safeText };
}

function show(work) {
  example = work.example ?? null;
  byId('variables').value = work.variables ?? '';
  byId('variables').closest('details').open = Boolean(work.variables);
  replacePipeline(work.text);
  safeText = work.safeText ?? pipelineText();
  switchFiles(work.files, work.keepsFiles);
  clearPreviewRejects();
  showChoices();
}

function showChoices() {
  const nameOf = (work) => member(member(parse(work.text), 'pipeline'), 'name')?.text || 'unnamed';
  const kept = earlier.map((work, index) => element('option', { value: index }, `${index + 1}. ${nameOf(work)}`));
  fill(byId('examples'),
    element('option', { value: '', disabled: '' }, 'Choose…'),
    kept.length > 0 && element('optgroup', { label: 'What you typed earlier' }, kept),
    element('optgroup', { label: 'Examples' }, Object.keys(filesByExample).map((name) => element('option', {}, name))),
  ).value = example ?? '';
  byId('kept').textContent = kept.length > 0 ? 'What you typed earlier is kept in this menu' : '';
}

function filesOfExample(name) {
  return Promise.all(filesByExample[name]
    .map((file) => fetchFile(`/workbench/examples/${name}/${file}`, decodeURIComponent(file))));
}

async function fetchFile(href, name) {
  return new File([await (await get(href)).blob()], name);
}
