// Completion and help in the editor. Keys, columns and functions are those that the compiler declares.

import { get, json } from './api.js';
import { latestPlan } from './check.js';
import { element, manualLink, prose } from './dom.js';
import { editor, offsetOf, onHover, pipelineText } from './editor.js';
import { declaredAt, loadKeys } from './keys.js';
import { contextAt, member, nodesOf } from './outline.js';
import { helpLink, wordsOf } from './problems.js';

const WIRING = ['input', 'inputs', 'body', 'header', 'trailer'];
const PLAIN_NAME = /^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/;

/** The lines after a new node's name, as an Ace snippet. `INPUT` is the node above it. */
const SKELETONS = {
  source: ['config:', '  type: ${2:csv}', '  schema:', '    - {name: ${3:id}, type: ${4:string}}'],
  transform: ['input: INPUT', 'config:', '  cxl: |', '    emit ${3:column} = ${4:1}'],
  route: ['input: INPUT', 'config:', '  conditions:', '    ${3:chosen}: ${4:true}', '  default: ${5:others}'],
  merge: ['inputs: [INPUT, ${3:other}]'],
  aggregate: ['input: INPUT', 'config:', '  group_by: [${3}]', '  cxl: |', '    emit ${4:records} = ${5:count(*)}'],
  combine: ['input: {a: INPUT, b: ${3:other}}', 'config:', '  where: a.${4:id} == b.${4:id}', '  cxl: |',
    '    emit ${4:id} = a.${4:id}'],
  reshape: ['input: INPUT', 'config:', '  partition_by: [${3:id}]', '  rules:', '    - name: ${4:rule}',
    '      when: ${5:true}', '      mutate:', '        set: {${6:column}: ${7:value}}'],
  cull: ['input: INPUT', 'config:', '  partition_by: [${3:id}]', '  removed_to: ${4:removed}', '  rules:',
    '    - name: ${5:rule}', '      drop_group_when: ${6:count(*) > 1}'],
  check: ['input: {a: INPUT}', 'config:', '  rules:', '    - {name: ${3:rule}, unique: [a.${4:id}]}'],
  envelope: ['body: INPUT', 'config:', '  strategy: ${3:concat}'],
  composition: ['use: ${3:shared}.comp.yaml', 'input: INPUT'],
  output: ['input: INPUT', 'config:', '  type: ${3:csv}'],
};

let functions = [];

export async function assistEditor() {
  onHover(describe);
  [functions] = await Promise.all([json(get('/workbench/functions.json')), loadKeys()]);
  editor.setOptions({ enableBasicAutocompletion: true, enableLiveAutocompletion: true, enableSnippets: true });
  editor.completers = [{
    identifierRegexps: [/[\p{L}\p{N}_$]/u],
    triggerCharacters: ['.'],
    getCompletions: (_, session, position, prefix, done) => done(null, completionsAt(position, prefix)),
  }];
  // So that Enter starts a new line unless a suggestion was chosen.
  ace.require('ace/autocomplete').Autocomplete.for(editor).autoSelect = false;
}

function completionsAt(position, prefix) {
  const context = contextAt(pipelineText(), offsetOf(position));
  if (!context) {
    return [];
  }
  const { steps, map } = context;
  const before = editor.session.getLine(position.row).slice(0, position.column - prefix.length);
  const { keys, words } = declaredAt(steps, map);
  const path = steps.map(({ key }) => key);
  const inNodes = path[0] === 'nodes';
  if (map && inNodes && path.length <= 2 && map.entries.length === 1 && /^ *- $/.test(before)) {
    return skeletons(nodesOf(pipelineText())[path[1] - 1]?.name);
  }
  if (map && keys.size > 0) {
    return [...keys].filter(([name]) => !member(map, name))
      .map(([name, doc]) => ({ caption: name, value: `${name}: `, meta: 'key', docText: doc }));
  }
  if (words.length > 0) {
    return words.map((value) => ({ value, meta: 'value' }));
  }
  const node = inNodes && steps[2]?.within;
  if (node && WIRING.includes(path[2])) {
    return nodeNames(node, before);
  }
  return node && path[2] === 'config' && path.length > 3 ? namesWithin(node, steps, before) : [];
}

function skeletons(above = 'input') {
  const input = `\${2:${above.replace(/[$}\\]/g, '\\$&')}}`;
  return Object.entries(SKELETONS).map(([type, lines]) => {
    const snippet = [`type: ${type}`, `name: \${1:${type}}`, ...lines].join('\n  ').replace('INPUT', () => input);
    return { caption: type, snippet, meta: 'new node' };
  });
}

function nodeNames(node, before) {
  const qualifier = qualifierOf(before);
  if (qualifier) {
    return (planned(qualifier)?.ports ?? []).map((value) => ({ value, meta: 'port' }));
  }
  return nodesOf(pipelineText())
    .filter(({ name, type }) => name && type !== 'output' && name !== member(node, 'name')?.text)
    .map(({ name, type }) => ({ value: name, meta: type }));
}

/** The columns that reach the node, as of the last text that compiled; and in CXL, its functions. */
function namesWithin(node, steps, before) {
  const type = member(node, 'type')?.text;
  const last = steps.at(-1).key;
  if (type === 'source' || last === 'path' || (last === 'name' && type !== 'output')) {
    return [];
  }
  const isCxl = type !== 'output' && typeof last === 'string' && last !== 'field';
  const wiring = WIRING.map((key) => member(node, key)).find(Boolean);
  const aliases = wiring?.entries?.map(({ key }) => key.text) ?? [];
  const qualifier = qualifierOf(before);
  if (aliases.includes(qualifier)) {
    return columnsOf(member(wiring, qualifier), isCxl);
  }
  if (before.endsWith('.')) {
    return isCxl ? functionsOf(qualifier === '$window' ? 'window' : 'method') : [];
  }
  const hasGroups = ['aggregate', 'check', 'cull', 'envelope'].includes(type);
  return [
    ...aliases.map((value) => ({ value, meta: 'input', score: 2 })),
    ...(aliases.length > 0 ? [] : columnsOf(wiring?.items?.[0] ?? wiring, isCxl)),
    ...(isCxl && hasGroups ? functionsOf('aggregate') : []),
  ];
}

const qualifierOf = (before) => /([\p{L}\p{N}_$]+)\.$/u.exec(before)?.[1];

const planned = (reference) => latestPlan()?.nodes.find(({ name }) => name === reference?.split('.')[0]);

function columnsOf(input, isCxl) {
  return (planned(input?.text)?.columns ?? []).map(({ name, type }) =>
    ({ caption: name, value: isCxl && !PLAIN_NAME.test(name) ? `\`${name}\`` : name, meta: type, score: 1 }));
}

function functionsOf(wanted) {
  return functions.filter(({ kind }) => kind === wanted).map(({ signature, receiver, doc }) => ({
    caption: signature,
    snippet: signature.replace(/\((.*)\).*/, (call, parameters) => (parameters ? '($1)' : '()')),
    meta: receiver ?? wanted,
    docText: doc,
  }));
}

/** What is wrong under the pointer, or else what the key there means. */
function describe(diagnostics, offset) {
  if (diagnostics.length > 0) {
    return element('div', {}, diagnostics.map((one) => element('p', {}, wordsOf(one), helpLink(one))));
  }
  const context = contextAt(pipelineText(), offset);
  const doc = context?.map && declaredAt(context.steps, context.map).keys.get(context.key);
  return doc && element('p', {}, prose(doc), ' ', manualLink(`keys.md#${sectionOf(context)}`));
}

function sectionOf({ steps }) {
  const [top, , inNode, inConfig] = steps;
  if (top?.key !== 'nodes') {
    return 'the-document';
  }
  if (!inNode) {
    return 'every-node';
  }
  return inConfig?.key === 'options'
    ? `${member(inConfig.within, 'type')?.text}-format`
    : `${member(inNode.within, 'type')?.text}-node`;
}
