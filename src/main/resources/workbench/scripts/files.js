// The files that go with the pipeline, and which source each one feeds.

import { byId, element, fill } from './dom.js';
import { size } from './format.js';

export const BY_NAME = 'files';
const NOT_SENT = '';
const OWN_PARTS = ['pipeline', 'vars', BY_NAME];
const COMPILED = /\.(cxl|ya?ml)$/i;

/**
 * Each is `{ name, file, source, origin }`. The `source` is a source's name, `BY_NAME` or `NOT_SENT`. The `origin` is
 * `own`, `example` or `job`, and only the user ever removes one of their own. The `file` is missing after a reload.
 */
let entries = [];

/** Those of the plan. */
let sources = [];
let changed;
let draft;

export function onFilesChanged(listener) {
  changed = listener;
}

export function onDraftWanted(listener) {
  draft = listener;
}

/** As against a module, a composition or a schema. */
export const isData = ({ name }) => !COMPILED.test(name);

/** Each file to send, with the name of the form part that takes it. */
export function uploads() {
  return entries.filter(isSent).map((entry) => ({ file: entry.file, origin: entry.origin, part: partOf(entry) }));
}

/** What can be stored of them. */
export const listFiles = () => entries.map(({ name, source, origin }) => ({ name, source, origin }));

export const lacksFiles = () => entries.some(({ file, source }) => !file && source !== NOT_SENT);

export const firstFileOf = (source) => readBy(source).find(({ file }) => file)?.file;

export function isRead(file) {
  const entry = entries.find((other) => other.file === file);
  return sources.some((source) => readBy(source).includes(entry));
}

/**
 * Puts another pipeline's files in place. The user's other files stay listed.
 *
 * @param keepsOwn whether those are still sent
 */
export function switchFiles(wanted, keepsOwn) {
  const own = entries.filter(({ origin }) => origin === 'own');
  const isFor = (entry, other) => entry.origin === 'own' && entry.name === other.name;
  const rest = own.filter((other) => other.file && !wanted.some((entry) => isFor(entry, other)));
  // The next plan's sources are not these, renamed.
  sources = [];
  update([
    ...wanted.map((entry) => ({ ...entry, file: entry.file ?? own.find((other) => isFor(entry, other))?.file })),
    ...rest.map((entry) => (keepsOwn ? entry : { ...entry, source: NOT_SENT })),
  ]);
}

export function dropFilesOfJobs() {
  update(entries.filter(({ origin }) => origin !== 'job'));
}

/** A file takes the place of those with its name. */
export function addFiles(files) {
  const added = files.map((file) => {
    const before = entries.find(({ name, source }) => name === file.name && source !== NOT_SENT);
    return { name: file.name, file, source: before?.source ?? BY_NAME, origin: 'own' };
  });
  update([...entries.filter(({ name }) => !files.some((file) => file.name === name)), ...added]);
}

export function feed(file, source) {
  update(entries.map((entry) => (entry.file === file ? { ...entry, source } : entry)));
}

export function offerSources(planned) {
  if (JSON.stringify(planned) !== JSON.stringify(sources)) {
    followRenames(planned);
    sources = planned;
    show();
  }
}

/** A source that took its files by its name keeps them under a new one. */
function followRenames(planned) {
  const onlyIn = (these, those) => these.filter(({ name }) => !those.some((other) => other.name === name));
  const gone = onlyIn(sources, planned);
  const come = onlyIn(planned, sources);
  if (gone.length === come.length) {
    gone.forEach((source, index) => readBy(source)
      .filter((entry) => entry.source === source.name || source.path === null)
      .forEach((entry) => (entry.source = come[index].name)));
  }
}

const partOf = ({ source }) => (source === NOT_SENT || choices().includes(source) ? source : BY_NAME);

const choices = () => sources.map(({ name }) => name).filter((name) => !OWN_PARTS.includes(name));

/** Only the server matches patterns, so this leaves out what a glob or a regex picks. */
function readBy({ name, path }) {
  const fed = entries.filter((entry) => entry.source === name);
  const picks = (file) => (path === null ? file.replace(/\.[^.]*$/, '') === name : path.split('/').pop() === file);
  return fed.length > 0 ? fed : entries.filter((entry) => partOf(entry) === BY_NAME && picks(entry.name));
}

/** The server refuses a file that nothing reads. That is a help with the user's own, but not with an example's. */
function isSent(entry) {
  const isUnsure = sources.length === 0 || sources.some(({ path }) => /[^\w./ -]/.test(path ?? ''));
  const isLeftOver = entry.origin === 'example' && isData(entry) && !isRead(entry.file) && !isUnsure;
  return entry.file && entry.source !== NOT_SENT && !isLeftOver;
}

function update(replacement) {
  entries = replacement;
  show();
  changed();
}

function show() {
  fill(byId('files'), entries.map(item));
}

function item(entry) {
  const { name, file } = entry;
  const remove = () => {
    update(entries.filter((other) => other !== entry));
    byId('add-files').focus();
  };
  const action = (words, label, click) => element('button', { class: 'quiet', 'aria-label': label, click }, words);
  return element('li', {},
    element('span', { class: 'name', title: name }, name),
    element('span', { class: file ? 'hint' : 'badge wary' }, file ? size(file.size) : 'add it again'),
    sourceChooser(entry),
    file && isData(file) && action('Draft', `Draft ${name}`, () => draft(file)),
    action('×', `Remove ${name}`, remove));
}

function sourceChooser(entry) {
  const change = (event) => {
    entry.source = event.target.value;
    changed();
  };
  const chooser = element('select', { 'aria-label': `Source that reads ${entry.name}`, change },
    element('option', { value: BY_NAME }, 'match by name'),
    choices().map((source) => element('option', { value: source }, `feed ${source}`)),
    element('option', { value: NOT_SENT }, 'do not send'));
  chooser.value = partOf(entry);
  return chooser;
}
