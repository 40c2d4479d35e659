// Explain, Dry run and Run, and what becomes of their results when the pipeline changes.

import { get, json, post, text } from './api.js';
import { check, checkSoon } from './check.js';
import { byId, element, empty, fill } from './dom.js';
import { pipelineText } from './editor.js';
import { jobForm, planForm } from './forms.js';
import { showCounts } from './graph.js';
import { followJob, submitJob } from './job.js';
import { showRows } from './node.js';
import { reporting } from './notice.js';
import { showPreviewRejects } from './rejects.js';
import { revealTab } from './tabs.js';

const ROWS = 20;

/** Numbers the changes to the pipeline, files and variables. A result is shown only on the one that it came from. */
let revision = 0;

/** Rows and counts that may no longer be true are taken away. The rejects stay, since they are what one mends from. */
export function noteChange() {
  revision++;
  showRows(null);
  showCounts([], '');
  fill(byId('plan'), empty('Explain describes how the pipeline would run.'));
  checkSoon();
}

export async function explain() {
  await requireCompiled();
  fill(byId('plan'), element('pre', {}, await text(post('/plans/explain?format=text', planForm()))));
  revealTab('plan');
}

export async function dryRun() {
  const asked = revision;
  await requireCompiled();
  const preview = await json(post(`/plans/preview?rows=${ROWS}`, jobForm()));
  if (asked === revision) {
    showRows(preview);
    showCounts(preview.counts, `Dry run, first ${ROWS} records`);
    showPreviewRejects(preview);
  }
}

/** Resolves once the job is sent, so that another can be while it runs. */
export async function run() {
  const asked = revision;
  await requireCompiled();
  revealTab('job');
  follow(await submitJob(jobForm()), asked);
}

/** An earlier job's counts belong on the graph only if it ran this very pipeline. */
export async function openJob(job) {
  const asked = revision;
  const same = (await text(get(`/jobs/${job.id}/pipeline`))) === pipelineText();
  // The list has only the first of a job's files.
  follow(await json(get(`/jobs/${job.id}`)), same ? asked : null);
  revealTab('job');
  byId('job').focus();
}

const follow = reporting((first, itsRevision) => followJob(first, (job) => {
  if (itsRevision === revision) {
    showCounts(job.nodes, `Job ${job.status}`);
  }
}));

/** Before any data is uploaded. */
async function requireCompiled() {
  if (!(await check())) {
    throw new Error('the pipeline has errors; they are listed under the editor');
  }
}
