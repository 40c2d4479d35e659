// The API key: asked for when the server wants one, and kept for as long as the tab.

import { byId } from './dom.js';

const STORED_AS = 'clinker-key';

let asking = null;
let changed = () => {};

export const currentKey = () => sessionStorage.getItem(STORED_AS);

/** Resolves to whether one was given. Calls that are refused together share one question. */
export function askForKey(reason) {
  asking ??= ask(reason).finally(() => (asking = null));
  return asking;
}

/** The listener is told whether there was a key before, whose owner's results must then leave the page. */
export function onKeyChanged(listener) {
  changed = listener;
  byId('change-key').hidden = !currentKey();
  byId('change-key').addEventListener('click', () =>
    askForKey('Enter another key, or go without to have this tab forget yours.'));
}

async function ask(reason) {
  const dialog = byId('key-dialog');
  const before = currentKey();
  byId('change-key').hidden = false;
  byId('key-reason').textContent = reason;
  dialog.returnValue = '';
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener('close', closed, { once: true }));

  if (dialog.returnValue === 'use') {
    sessionStorage.setItem(STORED_AS, byId('key').value.trim());
  } else if (dialog.returnValue === 'none') {
    sessionStorage.removeItem(STORED_AS);
  }
  byId('key').value = '';
  if (currentKey() !== before) {
    changed(before !== null);
  }
  return dialog.returnValue === 'use';
}
