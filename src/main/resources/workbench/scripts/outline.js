// The structure of a pipeline's YAML, with the offsets of its parts. The server is the judge of what is valid: this
// reads text that is half typed, and never fails.
//
// A map has `entries`, each a `key` and a `value`; a list has `items`; a scalar has `text`. All have `start` and `end`.

/** Stands for the cursor in the text that `contextAt` parses. */
const CURSOR = '\uE000';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'`;
const BLANK = /(?:\s+|#.*|^---(?=\s))*/my;
const SPACES_AND_ANCHOR = /[ \t]*(?:&\S+[ \t]*)?/y;
const LINE_END = /#|$/my;
const REST_OF_LINE = /.*/y;
const DASH = /-(?=\s|$)/y;
const COLON = /[ \t]*:/y;
const KEY = new RegExp(
  String.raw`(?:${QUOTED}|[^\s"'[{#|>](?:(?! #).)*?)(?=[ \t]*:(?:\s|$))|\w*${CURSOR}\w*(?= *$)`, 'my');
const SCALAR = new RegExp(String.raw`${QUOTED}|(?:(?![ \t]+(?:#|$)).)*`, 'my');
const FLOW_SCALAR = new RegExp(String.raw`${QUOTED}|(?:(?![ \t]*(?:[,[\]{}]|:\s|$)| #).)*`, 'my');

export const parse = (text) => new Parser(text).block(-1);

export const member = (map, key) => map?.entries?.find((entry) => entry.key.text === key)?.value;

/** Each with its `name`, its `type` and its `tree`. */
export function nodesOf(text) {
  return (member(parse(text), 'nodes')?.items ?? [])
    .map((tree) => ({ name: member(tree, 'name')?.text, type: member(tree, 'type')?.text, tree }));
}

export function freeName(wanted, taken) {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) {
    name = `${wanted}_${number}`;
  }
  return name;
}

/**
 * What surrounds an offset, or null in a comment.
 *
 * @returns `steps`, from the top down, each a collection (`within`) and the `key` or index taken in it; and, if the
 *   offset is in a key, that `key` and its `map`
 */
export function contextAt(text, offset) {
  return search(parse(text.slice(0, offset) + CURSOR + text.slice(offset)), []);
}

function search(tree, steps) {
  if (tree.text !== undefined) {
    return tree.text.includes(CURSOR) ? { steps } : null;
  }
  const typed = tree.entries?.find(({ key }) => key.text.includes(CURSOR));
  if (typed) {
    return { steps, map: tree, key: typed.key.text.replace(CURSOR, '') };
  }
  const children = tree.entries?.map(({ key, value }) => [key.text, value]) ?? tree.items.entries();
  for (const [key, child] of children) {
    const found = search(child, [...steps, { within: tree, key }]);
    if (found) {
      return found;
    }
  }
  return null;
}

class Parser {
  at = 0;

  constructor(text) {
    this.text = text;
  }

  /** The value that starts here or on a later line, indented by more than `outer`. */
  block(outer, listMayAlign = false) {
    const before = this.at;
    this.take(BLANK);
    const indent = this.column();
    if (this.sees(DASH) && (indent > outer || (listMayAlign && indent === outer))) {
      return this.list(indent);
    }
    if (indent <= outer) {
      this.at = before;
      return this.nothing();
    }
    return this.sees(KEY) ? this.map(indent) : this.inline(outer);
  }

  list(indent) {
    const list = { items: [], start: this.at, indent };
    do {
      this.take(DASH);
      this.take(SPACES_AND_ANCHOR);
      list.items.push(this.block(indent));
      list.end = this.at;
    } while (this.goesOn(indent, DASH));
    return list;
  }

  map(indent) {
    const map = { entries: [], start: this.at, indent };
    do {
      const key = this.scalar(KEY);
      const value = this.take(COLON) ? this.valueOfKey(indent) : this.nothing();
      map.entries.push({ key, value });
      map.end = this.at;
    } while (this.goesOn(indent, KEY, DASH));
    return map;
  }

  valueOfKey(indent) {
    this.take(SPACES_AND_ANCHOR);
    return this.sees(LINE_END) ? this.block(indent, true) : this.inline(indent);
  }

  /** Moves to the collection's next entry, past lines that make no sense; or stays, if there is none. */
  goesOn(indent, opener, unless) {
    const before = this.at;
    for (this.take(BLANK); this.column() > indent; this.take(BLANK)) {
      this.take(REST_OF_LINE);
    }
    const found = this.column() === indent && this.sees(opener) && !(unless && this.sees(unless));
    this.at = found ? this.at : before;
    return found;
  }

  inline(outer) {
    if (this.sees(/[[{]/y)) {
      return this.flow();
    }
    const deeperLines = new RegExp(String.raw`(?:(?:[ \t]*\r?\n)+ {${outer + 1},}\S.*)*`, 'y');
    const isBlock = this.sees(/[|>]/y);
    const scalar = this.scalar(isBlock ? REST_OF_LINE : SCALAR);
    if (isBlock) {
      scalar.text = this.take(deeperLines);
      scalar.end = this.at;
    }
    return scalar;
  }

  flow() {
    const start = this.at;
    const opener = this.take(/[[{]/y);
    if (!opener) {
      return this.scalar(FLOW_SCALAR);
    }
    const entries = [];
    do {
      this.take(BLANK);
      if (!this.sees(/[\]}]/y)) {
        const key = opener === '{' ? this.scalar(FLOW_SCALAR) : null;
        const hasValue = !key || this.take(/[ \t]*:\s*/y);
        entries.push({ key, value: hasValue ? this.flow() : this.nothing() });
        this.take(BLANK);
      }
    } while (this.take(/,/y));
    this.take(/[\]}]/y);
    const content = opener === '{' ? { entries } : { items: entries.map(({ value }) => value) };
    return { ...content, start, end: this.at, flow: true };
  }

  scalar(pattern) {
    const start = this.at;
    return { text: this.take(pattern).replace(/^(["'])(.*)\1$/s, '$2'), start, end: this.at };
  }

  nothing() {
    return { text: '', start: this.at, end: this.at };
  }

  /** -1 at the end of the text, which thereby closes every collection. */
  column() {
    const lineStart = this.at === 0 ? 0 : this.text.lastIndexOf('\n', this.at - 1) + 1;
    return this.at < this.text.length ? this.at - lineStart : -1;
  }

  sees(pattern) {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  take(pattern) {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0] ?? '';
    this.at += taken.length;
    return taken;
  }
}
