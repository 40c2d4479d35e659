// The job in the Job tab, whose id is in the page's address: sends it, follows it until it ends, and acts on it.

import { call, get, json, pause, post, Refusal, text } from './api.js';
import { byId, fill, note } from './dom.js';
import { pipelineText } from './editor.js';
import { showCounts } from './graph.js';
import { shortId, showJob, showNoJob, showUnknown, showUploading } from './job-view.js';
import { onPress, reporting } from './notice.js';
import { clearFailure, showFailure } from './problems.js';
import { jobRejects } from './rejects.js';
import { revealTab } from './tabs.js';

const ADDRESS = /^#job=([\w-]+)$/;
const FIRST_PAUSE = 100;
const LONGEST_PAUSE = 1000;
const PATIENCE = 5000;

/** Aborted when the tab turns to anything else, so that no late answer lands under another job's name. */
let showing = new AbortController();
let upload = null;
let job = null;

onPress(byId('cancel'), () => (upload ? upload.abort() : post(`/jobs/${job.id}/cancel`, null, { patience: PATIENCE })));
onPress(byId('run-again'), async () => openJob((await json(post(`/jobs/${job.id}/retry`))).id));
onPress(byId('delete-job'), deleteJob);

export const addressOf = (id) => `#job=${id}`;

export const shownJob = () => job;

export const isUploading = () => upload !== null;

/** Shows the job that the address names, if it names one. */
export function followAddress() {
  const id = ADDRESS.exec(location.hash)?.[1];
  const signal = turnAway();
  showNoJob(id && `Asking for job ${shortId(id)}…`);
  if (id) {
    revealTab('job');
    byId('job').focus();
    reporting(follow)(id, signal);
  }
}

export function openJob(id) {
  if (location.hash !== addressOf(id)) {
    history.pushState(null, '', addressOf(id));
  }
  followAddress();
}

/** Also gives up an upload. */
export function closeJob() {
  upload?.abort();
  history.replaceState(null, '', location.pathname);
  followAddress();
}

/** Resolves once the server has taken it. Another job may be looked at meanwhile, and the upload goes on. */
export async function submitJob(form) {
  closeJob();
  const { signal } = showing;
  const onProgress = (sent, total) => signal.aborted || showUploading(sent, total);
  upload = new AbortController();
  onProgress(0, 0);
  try {
    const { id } = await json(post('/jobs', form, { signal: upload.signal, onProgress }));
    if (!signal.aborted) {
      openJob(id);
    }
  } catch (failure) {
    if (!signal.aborted) {
      showNoJob();
    }
    const isLost = !(failure instanceof Refusal) && failure.name !== 'AbortError';
    throw isLost ? new Error(`${failure.message} If the job was made all the same, it is in History.`) : failure;
  } finally {
    upload = null;
  }
}

function turnAway() {
  showing.abort();
  showing = new AbortController();
  if (job && byId('counts-caption').textContent.startsWith('Job')) {
    showCounts([], '');
    clearFailure();
  }
  job = null;
  return showing.signal;
}

/** Asks until the job has ended and all of it is shown. While the server does not answer, the state is unknown. */
async function follow(id, signal) {
  let yaml;
  for (let wait = FIRST_PAUSE; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    try {
      job = await json(get(`/jobs/${id}`, { signal, patience: PATIENCE }));
      yaml ??= await text(get(`/jobs/${id}/pipeline`, { signal, patience: PATIENCE }));
      show(yaml);
      if (job.finishedAt) {
        break;
      }
    } catch (failure) {
      signal.throwIfAborted();
      if (failure.status === 404 || failure.status === 401) {
        showNoJob(failure.status === 404 ? `There is no job ${id}. It was deleted, has expired or is not yours.` : '');
        return;
      }
      showUnknown(id, job);
    }
    await pause(wait, signal);
  }
  await showRejects(signal);
}

/** A job's counts and its failure belong on the graph only if it ran this very pipeline. */
function show(yaml) {
  showJob(job);
  if (yaml === pipelineText()) {
    showCounts(job.nodes, `Job ${shortId(job.id)}, ${job.status}`);
    if (job.error) {
      showFailure(job.error);
    }
  }
}

async function showRejects(signal) {
  if (job.records.rejected > 0 && job.status !== 'cancelled') {
    const list = await jobRejects(job, signal)
      .catch((failure) => note('error', `The rejects were not fetched: ${failure.message}`));
    signal.throwIfAborted();
    fill(byId('job-rejects'), list);
  }
}

async function deleteJob() {
  const { id, pipeline } = job;
  if (confirm(`Delete job ${shortId(id)} of ${pipeline}, with its files and outputs?`)) {
    await call(`/jobs/${id}`, { method: 'DELETE' });
    if (job?.id === id) {
      closeJob();
      revealTab('history');
    }
  }
}
