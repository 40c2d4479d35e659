// Calls to the service. Each one either gives a successful response, or throws.

import { askForKey, currentKey } from './key.js';
import { showWaiting } from './notice.js';

/** The milliseconds without an answer or an upload's progress after which the page says that it is waiting. */
const OVERDUE = 6000;

const overdue = new Set();

/** The server speaks of a form's parts, and someone on this page sees only its controls. */
const IN_THE_PAGES_WORDS = [
  [/^source `(.*)` has no upload:.*/s,
    'The source `$1` has no file. Add one under Files, and choose “feed $1” beside it.'],
  [/^nothing reads (`.*`), sent in the part .*/s,
    'No source reads $1. Beside it, choose a source or “do not send”.'],
  [/send each in a part named `files`/, 'add each under Files'],
  [/the `vars` part/g, 'the Variables box'],
];

/** The server's answer was a problem document. */
export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.parts?.map(reworded).join('\n') ?? problem.detail ?? `the server answered ${status}`);
    this.status = status;
    this.problem = problem;
  }
}

/**
 * An answer that comes after the key has changed is dropped, as if the call had been aborted.
 *
 * @param options those of `fetch`; `unasked` for a call that must not interrupt anyone to ask for a key; `patience`,
 *   the milliseconds after which it counts as lost; and `onProgress`, which is given the bytes sent and their total
 */
export async function call(path, options = {}) {
  const key = currentKey();
  const response = await send(path, { ...options, headers: key ? { Authorization: `Bearer ${key}` } : {} });
  if (response.status === 401 && !options.unasked && (await hasBetterKey(key))) {
    return call(path, options);
  }
  if (currentKey() !== key && response.status !== 401) {
    throw new DOMException('the key has changed', 'AbortError');
  }
  if (!response.ok) {
    throw new Refusal(response.status, await response.json().catch(() => ({})));
  }
  return response;
}

export const get = call;

export const post = (path, body, options) => call(path, { ...options, method: 'POST', body });

export const json = async (response) => (await response).json();

export const text = async (response) => (await response).text();

/** Reads no more of a body, which may be huge, than its first lines take. */
export async function firstLines(response, wanted) {
  const reader = (await response).body.pipeThrough(new TextDecoderStream()).getReader();
  const lines = [];
  let unfinished = '';
  while (lines.length < wanted) {
    const { value, done } = await reader.read();
    if (done) {
      return lines;
    }
    const pieces = value.split('\n');
    pieces[0] = unfinished + pieces[0];
    unfinished = pieces.pop();
    lines.push(...pieces.slice(0, wanted - lines.length));
  }
  await reader.cancel();
  return lines;
}

/** Resolves after that many milliseconds, and throws if the signal has been aborted by then. */
export async function pause(milliseconds, signal) {
  await new Promise((resume) => setTimeout(resume, milliseconds));
  signal.throwIfAborted();
}

function reworded({ message }) {
  return IN_THE_PAGES_WORDS.reduce((words, [theirs, ours]) => words.replace(theirs, ours), message);
}

async function send(path, options) {
  const signals = [options.signal, options.patience && AbortSignal.timeout(options.patience)].filter(Boolean);
  let endWait = beginWait();
  const onProgress = (sent, total) => {
    endWait();
    endWait = beginWait();
    options.onProgress(sent, total);
  };
  try {
    const signal = AbortSignal.any(signals);
    return await (options.onProgress ? upload : fetch)(path, { ...options, signal, onProgress });
  } catch (failure) {
    options.signal?.throwIfAborted();
    const ofFiles = options.body ? ', and add again any file that has changed on disk' : '';
    throw new Error(`The server did not answer. Check that it is running${ofFiles}.`, { cause: failure });
  } finally {
    endWait();
  }
}

/** Gives the function that ends it. */
function beginWait() {
  const timer = setTimeout(() => {
    overdue.add(timer);
    showWaiting(true);
  }, OVERDUE);
  return () => {
    clearTimeout(timer);
    if (overdue.delete(timer) && overdue.size === 0) {
      showWaiting(false);
    }
  };
}

/** As `fetch`, which cannot tell how much it has sent. */
function upload(path, { method, body, headers, signal, onProgress }) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, path);
    Object.entries(headers).forEach(([name, value]) => request.setRequestHeader(name, value));
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded, total);
    request.onload = () => resolve(new Response(request.response, { status: request.status }));
    request.onerror = request.onabort = reject;
    signal.addEventListener('abort', () => request.abort());
    request.send(body);
  });
}

async function hasBetterKey(refused) {
  const reason = refused ? 'The server did not accept that key.' : 'Ask whoever runs it for one.';
  return currentKey() !== refused || askForKey(reason);
}
