// What the compiler declares about the keys at a place in the pipeline, read from its JSON Schema.

import { get, json } from './api.js';
import { member } from './outline.js';

let root = {};

export async function loadKeys() {
  root = await json(get('/plans/schema.json'));
}

/**
 * @param steps those of `contextAt`
 * @param tree what is written there so far, whose `type` decides which other keys it has
 * @returns the `keys` that may stand there, each with its doc; the `words` that may; and its own `doc`
 */
export function declaredAt(steps, tree) {
  const reached = steps.reduce((schemas, { within, key }) =>
    applying(schemas, within).flatMap((schema) => childOf(schema, key)), [root]);
  const schemas = applying(reached, tree);
  const properties = schemas.flatMap((schema) => Object.entries(schema.properties ?? {}));
  const barred = new Set(properties.filter(([, schema]) => schema === false).map(([name]) => name));
  const documented = properties.filter(([name, schema]) => schema.description && !barred.has(name) && name !== '<<');
  const words = schemas.flatMap((schema) => schema.enum ?? (schema.type === 'boolean' ? [true, false] : []));
  return {
    keys: new Map(documented.map(([name, schema]) => [name, schema.description])),
    words: [...new Set(words.map(String))],
    doc: schemas.findLast(({ description }) => description)?.description,
  };
}

function childOf(schema, key) {
  const child = typeof key === 'number' ? schema.items : schema.properties?.[key] ?? schema.additionalProperties;
  return typeof child === 'object' ? [child] : [];
}

/** The schemas themselves, with those that they refer to and the variants that the tree has chosen. */
function applying(schemas, tree) {
  const holds = (test) =>
    Object.entries(test.properties ?? {}).every(([key, { enum: words }]) => words?.includes(member(tree, key)?.text));
  return schemas.flatMap((schema) => [schema, ...applying([
    schema.$ref && root.$defs[schema.$ref.split('/').pop()],
    schema.if && holds(schema.if) && schema.then,
    ...[schema.allOf, schema.anyOf, schema.oneOf].flat(),
  ].filter(Boolean), tree)]);
}
