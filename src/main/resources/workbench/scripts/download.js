// Saves files on the user's disk.

import { get } from './api.js';
import { element } from './dom.js';
import { currentKey } from './key.js';
import { reporting } from './notice.js';

const TIME_TO_START_SAVING = 60_000;

export function downloadLink(href, path, label = path) {
  const name = path.split('/').pop();
  const click = reporting(async (event) => {
    event.preventDefault();
    link.ariaBusy = 'true';
    try {
      await download(href, name);
    } catch (failure) {
      throw failure.name === 'AbortError' ? failure : new Error(`\`${name}\` was not downloaded: ${failure.message}`);
    } finally {
      link.ariaBusy = null;
    }
  });
  const link = element('a', { href, download: name, click }, label);
  return link;
}

/**
 * A link cannot send a key, so with one the page takes in the whole file. Without one the browser saves it as it
 * comes, but would keep a refusal to itself: so the page asks first.
 */
async function download(href, name) {
  const response = await get(href);
  if (currentKey()) {
    save(await response.blob(), name);
  } else {
    await response.body.cancel();
    element('a', { href, download: name }).click();
  }
}

export function save(blob, name) {
  const href = URL.createObjectURL(new Blob([blob], { type: 'application/octet-stream' }));
  element('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIME_TO_START_SAVING);
}
