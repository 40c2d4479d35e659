// The page's job as a curl command. Names may come from a stranger, so they are quoted for curl and then for the shell.

import { byId, button, fill } from './dom.js';
import { save } from './download.js';
import { pipelineText } from './editor.js';
import { uploads } from './files.js';
import { variablesText } from './forms.js';
import { currentKey } from './key.js';

export async function copyAsCurl(plan) {
  const command = curlCommand(plan, location.origin, uploads(), variablesText(), Boolean(currentKey()));
  const notOnDisk = [
    new File([pipelineText()], 'pipeline.yaml'),
    ...uploads().filter(({ origin }) => origin !== 'own').map(({ file }) => file),
  ];
  fill(byId('curl-files'), notOnDisk.map((file) => button(file.name, () => save(file, file.name), 'link')));
  byId('curl').textContent = command;
  byId('curl-copied').textContent = '';
  byId('curl-dialog').showModal();
  try {
    await navigator.clipboard.writeText(command);
    byId('curl-copied').textContent = 'Copied to the clipboard';
  } catch {
    getSelection().selectAllChildren(byId('curl'));
    byId('curl-copied').textContent = 'The browser keeps its clipboard from this page: copy the selection';
  }
}

/** The key is left to the environment, and so out of the clipboard and the shell's history. */
function curlCommand(plan, origin, sent, variables, needsKey) {
  const curl = `curl -sS --globoff${needsKey ? ' -H "Authorization: Bearer $CLINKER_KEY"' : ''}`;
  const keepsRejects = plan.strategy === 'continue';
  const submit = [
    `${curl} --fail-with-body ${quote(`${origin}/jobs?wait=true${keepsRejects ? '&rejects=allow' : ''}`)}`,
    '-F pipeline=@pipeline.yaml',
    ...sent.map(({ part, file }) => `-F ${quote(field(part, file.name))}`),
    variables.trim() && `--form-string ${quote(`vars=${variables}`)}`,
  ].filter(Boolean).join(' \\\n    ');
  const collect = [
    `job=${quote(`${origin}/jobs/`)}$(printf %s "$answer" | cut -d'"' -f4)`,
    keepsRejects && `${curl} --fail -o rejects.ndjson "$job/rejects"`,
    plan.outputs.length > 0 && `${curl} --fail -o outputs.zip "$job/outputs.zip"`,
    plan.outputs.length > 0 && 'unzip -o outputs.zip -d outputs',
  ].filter(Boolean).join(' &&\n  ');
  return `if answer=$(${submit})\nthen\n  ${collect}\nelse\n  printf '%s\\n' "$answer" >&2; false\nfi`;
}

/** curl ends a part's name at the first `=` and would read the rest as a file's, so such a source goes by file name. */
function field(part, fileName) {
  const file = /^\w[\w.-]*$/.test(fileName) ? fileName : `"./${fileName.replace(/["\\]/g, '\\$&')}"`;
  return `${part.includes('=') ? 'files' : part}=@${file}`;
}

/** A terminal acts on a pasted control character even between quotes, and fish on a backslash: those are spelt out. */
function quote(word) {
  if (/^\w[\w@=.-]*$/.test(word)) {
    return word;
  }
  if (!/[\\\x00-\x1f\x7f]/.test(word)) {
    return `'${word.replaceAll("'", "'\\''")}'`;
  }
  const spell = (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `$'${word.replace(/['\\\x00-\x1f\x7f]/g, spell)}'`;
}
