// Says why the last thing that was asked for did not happen, or has not yet.

import { byId, fill, note } from './dom.js';

export function showNotice(message) {
  fill(byId('notice'), note('error', message));
}

export function clearNotice() {
  fill(byId('notice'));
}

export function showWaiting(isWaiting) {
  fill(byId('waiting'), isWaiting && note('warning', 'The server has not answered yet. The page keeps waiting.'));
}

/** Wraps what a control does, so that no failure goes unseen. */
export function reporting(action) {
  return async (...values) => {
    clearNotice();
    try {
      await action(...values);
    } catch (failure) {
      if (failure.name !== 'AbortError') {
        showNotice(failure.message);
        byId('notice').scrollIntoView({ block: 'nearest' });
      }
    }
  };
}

/** Has a button do something, once at a time. It is never `disabled` meanwhile, which would lose the focus. */
export function onPress(button, action) {
  button.addEventListener('click', async () => {
    if (button.ariaDisabled !== 'true') {
      button.ariaDisabled = 'true';
      await reporting(action)();
      button.ariaDisabled = null;
    }
  });
  return button;
}
