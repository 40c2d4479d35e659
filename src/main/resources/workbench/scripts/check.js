// Has the server compile the pipeline, and shows its plan or its problems.

import { json, post } from './api.js';
import { byId } from './dom.js';
import { offerSources } from './files.js';
import { planForm } from './forms.js';
import { showGraph } from './graph.js';
import { showNodes } from './node.js';
import { clearNotice, showNotice } from './notice.js';
import { showProblems, showUnchecked } from './problems.js';

const PAUSE_IN_TYPING = 300;
const PATIENCE = 30_000;

let timer;
let lastPlan = null;

/** Numbers the changes, so that an answer about an older text is never shown on a newer one. */
let latest = 0;

/** Of the newest text that compiled. */
export const latestPlan = () => lastPlan;

export function checkSoon() {
  latest++;
  clearTimeout(timer);
  timer = setTimeout(() => check({ unasked: true }).catch((failure) => showNotice(failure.message)), PAUSE_IN_TYPING);
}

/** Resolves to the plan, or to null while the pipeline does not compile. Its last graph then stays, faded. */
export async function check(options) {
  clearTimeout(timer);
  const asked = ++latest;
  const { plan, diagnostics } = await compile(options);
  if (asked === latest) {
    clearNotice();
    showProblems(diagnostics);
    byId('graph').classList.toggle('outdated', !plan);
    await (plan && showPlan(plan));
  }
  return plan;
}

async function compile(options) {
  try {
    const plan = await json(post('/plans/explain', planForm(), { ...options, patience: PATIENCE }));
    return { plan, diagnostics: plan.warnings };
  } catch (failure) {
    if (failure.problem?.diagnostics) {
      return { plan: null, diagnostics: failure.problem.diagnostics };
    }
    showUnchecked();
    throw failure;
  }
}

function showPlan(plan) {
  lastPlan = plan;
  offerSources(plan.sources);
  showNodes(plan);
  return showGraph(plan.nodes);
}
