// What is on the page, as the body of a request.

import { byId } from './dom.js';
import { pipelineText } from './editor.js';
import { isData, uploads } from './files.js';

/** A schema's file may be called anything. */
const SCHEMA_PATHS = /\bschema: *["']?([^\s"',}]+)/g;

export const variablesText = () => byId('variables').value;

/** The pipeline with its modules, compositions and schemas, but none of the data: this is sent as you type. */
export function planForm() {
  const schemas = [...pipelineText().matchAll(SCHEMA_PATHS)].map(([, path]) => path.split('/').pop());
  return formWith(uploads().filter(({ file }) => !isData(file) || schemas.includes(file.name)));
}

export function jobForm() {
  const form = formWith(uploads());
  if (variablesText().trim()) {
    form.append('vars', new Blob([variablesText()]));
  }
  return form;
}

/** Texts go as blobs, since a form would change a string's line ends. */
function formWith(sent) {
  const form = new FormData();
  form.append('pipeline', new Blob([pipelineText()]), 'pipeline.yaml');
  sent.forEach(({ part, file }) => form.append(part, file));
  return form;
}
