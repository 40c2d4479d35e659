// Takes the files that are dropped or chosen: a pipeline goes to the editor, and data is offered a draft.

import { dryRun } from './actions.js';
import { post, text } from './api.js';
import { check } from './check.js';
import { byId, element, fill } from './dom.js';
import { addLines, pipelineText } from './editor.js';
import { addFiles, BY_NAME, feed, isData, isRead, onDraftWanted } from './files.js';
import { selectNode } from './node.js';
import { onPress, reporting } from './notice.js';
import { freeName, member, nodesOf, parse } from './outline.js';
import { openWork } from './work.js';

const YAML = /\.ya?ml$/i;
const ZIP = /\.zip$/i;

/** The files that are still to be offered a draft. The question is about the first. */
let waiting = [];

export function takeFiles() {
  const take = reporting(sort);
  const chooser = byId('file-chooser');
  byId('add-files').addEventListener('click', () => chooser.click());
  chooser.addEventListener('change', () => {
    take([...chooser.files]);
    chooser.value = '';
  });
  takeDrops(take);

  onDraftWanted((file) => offerDrafts([file, ...waiting.filter((other) => other !== file)]));
  byId('no-draft').addEventListener('click', () => offerDrafts(waiting.slice(1)));
  onPress(byId('draft'), () => draft(waiting[0], openDraft));
  onPress(byId('draft-source'), () => draft(waiting[0], addSources));
}

/** Listens on the way down, so that the editor never sees a file's drop. */
function takeDrops(take) {
  const listen = (type, listener) => document.addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes('Files')) {
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle('dropping', type === 'dragover');
      listener?.(event);
    }
  }, { capture: true });
  listen('dragover');
  listen('dragleave');
  listen('drop', (event) => take([...event.dataTransfer.files]));
}

async function sort(files) {
  const pipeline = await findPipeline(files);
  const others = files.filter((file) => file !== pipeline);
  if (pipeline) {
    offerDrafts([]);
    const sent = others.map((file) => ({ name: file.name, file, source: BY_NAME, origin: 'own' }));
    await openWork({ text: await pipeline.text(), files: sent, keepsFiles: !others.some(isData) });
  } else {
    addFiles(others);
    offerDrafts([...others.filter((file) => isData(file) && !isRead(file)), ...waiting]);
  }
}

/** Compositions and schemas are YAML too, but have no such key. */
async function findPipeline(files) {
  for (const file of files.filter(({ name }) => YAML.test(name))) {
    if (/^pipeline\s*:/m.test(await file.text())) {
      return file;
    }
  }
  return null;
}

function offerDrafts(files) {
  waiting = files;
  const offer = byId('draft-offer');
  if (files.length === 0 && offer.contains(document.activeElement)) {
    byId('add-files').focus();
  }
  offer.hidden = files.length === 0;
  if (files.length > 0) {
    fill(byId('draft-question'), 'Draft ', element('code', {}, files[0].name), '?');
    offer.scrollIntoView({ block: 'nearest' });
  }
}

async function draft(file, use) {
  const form = new FormData();
  form.append('file', file);
  const yaml = await text(post('/plans/draft', form));
  offerDrafts(waiting.filter((other) => other !== file));
  await use(yaml, file);
}

const sourcesOf = (yaml) => nodesOf(yaml).filter(({ type }) => type === 'source');

/** The sources of a zip pick their files from it by name. */
const partFor = (file, [source]) => (ZIP.test(file.name) ? BY_NAME : source);

function openDraft(yaml, file) {
  const source = partFor(file, sourcesOf(yaml).map(({ name }) => name));
  return openWork({ text: yaml, files: [{ name: file.name, file, source, origin: 'own' }] });
}

/** Appends the draft's sources to the pipeline's nodes, under names that are free. */
async function addSources(yaml, file) {
  const own = pipelineText();
  const list = member(parse(own), 'nodes');
  if (!list?.items || list.flow) {
    throw new Error('A source can be added only where `nodes` is a list with a dash before each node.');
  }
  const taken = nodesOf(own).map(({ name }) => name);
  const drafted = nodesOf(yaml);
  const names = [];
  const blocks = drafted.flatMap(({ name, type, tree }, index) => {
    if (type !== 'source') {
      return [];
    }
    names.push(freeName(name, [...taken, ...names]));
    const written = member(tree, 'name');
    // Up to the next node, so that the comments after its last key come along.
    const end = yaml.lastIndexOf('\n', drafted[index + 1].tree.start);
    return `  - ${yaml.slice(tree.start, written.start)}${names.at(-1)}${yaml.slice(written.end, end)}`;
  });
  const findings = yaml.match(/^#.*/gm)?.map((comment) => `  ${comment}`) ?? [];
  const lines = [...findings, ...blocks].join('\n').replace(/^ {2}/gm, ' '.repeat(list.indent));
  addLines(list, `\n${lines}`);
  feed(file, partFor(file, names));
  if (await check()) {
    selectNode(names[0]);
    await dryRun();
  }
}
