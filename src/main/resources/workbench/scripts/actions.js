// Explain, Dry run, Run and Copy as curl, and what becomes of their results when the pipeline changes.

import { json, post, text } from './api.js';
import { check, checkSoon } from './check.js';
import { copyAsCurl } from './curl.js';
import { byId, element, empty, fill } from './dom.js';
import { jobForm, planForm } from './forms.js';
import { showCounts } from './graph.js';
import { submitJob } from './job.js';
import { SAMPLE_SIZES, showRows } from './node.js';
import { clearFailure, showFailure } from './problems.js';
import { showPreviewRejects } from './rejects.js';
import { revealTab } from './tabs.js';

/** Aborted by any change to the pipeline, files or variables. A result is shown only on the ones that it came from. */
let unchanged = new AbortController();

/** Rows and counts that may no longer be true are taken away. The rejects stay, since they are what one mends from. */
export function noteChange() {
  unchanged.abort();
  unchanged = new AbortController();
  showRows(null);
  showCounts([], '');
  clearFailure();
  fill(byId('plan'), empty('Explain describes how the pipeline would run.'));
  checkSoon();
}

export async function explain() {
  const { signal } = unchanged;
  await requireCompiled();
  fill(byId('plan'), element('pre', {}, await text(post('/plans/explain?format=text', planForm(), { signal }))));
  revealTab('plan');
}

export async function dryRun(sampleSize = SAMPLE_SIZES[0]) {
  const { signal } = unchanged;
  const plan = await requireCompiled();
  clearFailure();
  try {
    const preview = await json(post(`/plans/preview?rows=${sampleSize}`, jobForm(), { signal }));
    showRows({ ...preview, sampleSize });
    showCounts(preview.counts, `Dry run, first ${sampleSize} records`);
    showPreviewRejects(preview, plan);
  } catch (failure) {
    if (failure.problem?.node) {
      showFailure({ ...failure.problem, message: failure.message });
    }
    throw failure;
  }
}

/** Resolves once the job is sent, so that another can be while it runs. */
export async function run() {
  await requireCompiled();
  revealTab('job');
  await submitJob(jobForm());
}

export async function copy() {
  await copyAsCurl(await requireCompiled());
}

/** Before any data is uploaded. */
async function requireCompiled() {
  const plan = await check();
  if (!plan) {
    throw new Error('The pipeline has errors. They are listed under the editor.');
  }
  return plan;
}
