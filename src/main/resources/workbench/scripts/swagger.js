// Runs in Swagger UI, not in the workbench, and makes up for two things that it lacks.

import { nodesOf } from './outline.js';

const FORM = ['requestBody', 'content', 'multipart/form-data', 'schema', 'properties'];
const SOURCE_FIELD = { type: 'string', format: 'binary', description: 'The file of this source, whatever its name.' };

const sourceFields = new Set();

// It decodes any CSV, XML or JSON as UTF-8 before it offers the download, which damages other bytes.
const fetchAsItIs = window.fetch;
window.fetch = async (address, options) => {
  if (options?.body instanceof FormData) {
    // It would send a source's field that was left empty, as text.
    [...sourceFields].filter((name) => typeof options.body.get(name) === 'string')
      .forEach((name) => options.body.delete(name));
  }
  const response = await fetchAsItIs(address, options);
  if (response.headers.get('Content-Disposition')?.startsWith('attachment')) {
    response.text = response.blob;
  }
  return response;
};

// A form has only the fields that the API names. Choosing a pipeline adds one for each of its sources.
document.addEventListener('change', async ({ target }) => {
  const path = target.closest('.opblock')?.querySelector('[data-path]').dataset.path;
  if (target.closest('tr[data-property-name=pipeline]') && target.files?.length > 0) {
    const sources = nodesOf(await target.files[0].text()).filter(({ type }) => type === 'source');
    addFields(['paths', path, 'post'], sources.map(({ name }) => name));
  }
});

function addFields(place, names) {
  const operation = window.ui.specSelectors.specResolvedSubtree(place).toJS();
  const fields = FORM.reduce((parent, key) => parent[key], operation);
  Object.keys(fields).filter((name) => fields[name].description === SOURCE_FIELD.description)
    .forEach((name) => delete fields[name]);
  for (const name of names.filter((one) => !Object.hasOwn(fields, one))) {
    fields[name] = SOURCE_FIELD;
    sourceFields.add(name);
  }
  window.ui.specActions.updateResolvedSubtree(place, operation);
}
