// The compiler's errors and warnings, underlined in the editor and listed below it.

import { byId, element, fill, manualLink, prose } from './dom.js';
import { pipelineText, select, spanOf, underline } from './editor.js';
import { count } from './format.js';
import { markFailed } from './graph.js';
import { member, nodesOf } from './outline.js';

const MOST_SHOWN = 100;

/** A draft's remark on something that it could not settle. */
const CHECK_COMMENT = /(?<=^|\s)#.*?\bCHECK\b:? *(.*)/gm;

let compiled = [];
let failures = [];

export function showProblems(diagnostics) {
  compiled = diagnostics;
  show();
}

/** Marks where a run of this very text failed, in the editor and on the graph. */
export function showFailure({ message, node, span }) {
  const name = member(nodesOf(pipelineText()).find((other) => other.name === node)?.tree, 'name');
  const place = span ?? (name && spanOf(name.start, name.end));
  failures = place ? [{ severity: 'error', message, span: place, related: [] }] : [];
  markFailed(node);
  show();
}

export function clearFailure() {
  markFailed(null);
  if (failures.length > 0) {
    failures = [];
    show();
  }
}

export function wordsOf({ message, help }) {
  return [prose(message), help && element('span', { class: 'help' }, prose(help))];
}

export const helpLink = ({ code }) => code && manualLink(`diagnostics.md#row-${code}`);

function show() {
  const errors = compiled.filter(({ severity }) => severity === 'error');
  const warnings = compiled.filter(({ severity }) => severity === 'warning');
  const checks = checkComments();
  const shown = [...errors, ...failures, ...warnings, ...checks].slice(0, MOST_SHOWN);
  underline(shown);
  fill(byId('problems'), shown.map(item)).hidden = shown.length === 0;
  if (errors.length > 0) {
    showVerdict('bad', count(errors.length, 'error'));
  } else if (failures.length > 0) {
    showVerdict('bad', 'The run failed');
  } else if (shown.length > 0) {
    const kinds = [warnings.length && count(warnings.length, 'warning'), checks.length && `${checks.length} to check`];
    showVerdict('wary', kinds.filter(Boolean).join(', '));
  } else {
    showVerdict('good', 'No problems');
  }
}

function checkComments() {
  return [...pipelineText().matchAll(CHECK_COMMENT)].map(({ 0: comment, 1: question, index }) => ({
    severity: 'warning',
    message: `Check, and then delete the comment: ${question}`,
    span: spanOf(index, index + comment.length),
    related: [],
  }));
}

export function showUnchecked() {
  showProblems([]);
  showVerdict('', 'Not checked');
}

/** Leaves the same words alone, which a screen reader would announce again. */
function showVerdict(mood, words) {
  const verdict = byId('verdict');
  verdict.className = `badge ${mood}`;
  if (verdict.textContent !== words) {
    verdict.textContent = words;
  }
}

function item(diagnostic) {
  const { severity, span, related } = diagnostic;
  return element('li', { class: severity },
    entry(span, element('span', { class: 'unseen' }, `${severity}: `), wordsOf(diagnostic)),
    helpLink(diagnostic),
    related.map((other) => entry(other.span, element('span', { class: 'help' }, prose(other.message)))));
}

/** A place in an uploaded file has nowhere to go to. */
function entry(span, ...words) {
  const place = [span.file, span.line, span.column].filter(Boolean).join(':');
  const content = [element('span', { class: 'place' }, place), element('span', {}, ...words)];
  return span.file ? element('div', {}, content) : element('button', { click: () => select(span) }, content);
}
