// Cuts an HL7, X12, EDIFACT or SWIFT file into segments and items, and gives each item the path of a column that
// reads it. This only proposes paths: the values in the rows always come from the server's own readers.

/** The segments whose first element says which of several they are. */
const QUALIFIED = {
  x12: ['N1', 'NM1', 'N9', 'REF', 'DTM', 'DTP', 'PER', 'AMT', 'QTY', 'CAS', 'G62'],
  edifact: ['NAD', 'DTM', 'RFF', 'MOA', 'QTY', 'PRI', 'LOC', 'FTX', 'CTA', 'PIA', 'CNT'],
};

/** For a segment that opens a loop, those after it that make sense only as its own. */
const FOLLOWERS = {
  N1: ['N2', 'N3', 'N4', 'PER'],
  NM1: ['N2', 'N3', 'N4', 'PER', 'DMG'],
  NAD: ['RFF', 'CTA', 'COM', 'FII'],
  TDS: ['SAC', 'TXI', 'AMT'],
  UNS: ['MOA', 'TAX', 'ALC'],
};

/** The readers check these themselves, and no path reaches them. */
const TRAILERS = ['SE', 'GE', 'IEA', 'UNT', 'UNE', 'UNZ', 'BTS', 'FTS'];

const CUTTERS = { hl7: cutHl7, x12: cutX12, edifact: cutEdifact, swift: cutSwift };

export const isMessageFormat = (format) => Object.hasOwn(CUTTERS, format);

/**
 * @param record the id of the segment that makes a row, which needs no filter
 * @returns each segment's `text` and `items`, each a `path` and a `value`
 */
export function segmentsOf(format, text, record) {
  let anchor = null;
  return CUTTERS[format](text).map(({ id, text: written, elements }) => {
    const address = id + (id === record ? '' : filterOf(format, id, elements));
    const follows = FOLLOWERS[anchor?.id]?.includes(id);
    const start = follows && id !== record && anchor.id !== record ? `${anchor.address}/${address}` : address;
    anchor = follows ? anchor : { id, address };
    return { text: written, items: TRAILERS.includes(id) ? [] : itemsOf(format, start, elements) };
  });
}

function filterOf(format, id, elements) {
  const [item, code] = id === 'OBX' ? ['3-1=', elements[2]?.[0][0]] : ['', elements[0]?.[0][0]];
  const isQualified = id === 'OBX' || QUALIFIED[format]?.includes(id);
  return isQualified && /^[\w.-]+$/.test(code ?? '') ? `[${item}${code}]` : '';
}

/** An element is a list of repetitions, and each of those a list of components. */
function itemsOf(format, start, elements) {
  const steps = { hl7: (number) => `-${number}`, swift: () => '' };
  const step = steps[format] ?? ((number) => String(number).padStart(2, '0'));
  return elements.flatMap((repetitions, element) => repetitions.flatMap((components, repetition) =>
    components.map((value, component) => ({
      path: start + step(element + 1) + (repetition > 0 ? `[${repetition + 1}]` : '')
        + (components.length > 1 ? `-${component + 1}` : ''),
      value,
    })))).filter(({ value }) => value.trim());
}

function cutHl7(text) {
  const [, field, component, repetition] = /(?:MSH|FHS|BHS)(.)(.)(.)/.exec(text) ?? [];
  const lines = field ? text.split(/[\r\n\v\x1c]+/).filter(Boolean) : [];
  return lines.map((line) => {
    const [id, ...fields] = line.split(field);
    const elements = fields.map((one) => one.split(repetition).map((each) => each.split(component)));
    // A header's first two fields are the separators themselves.
    return { id, text: line, elements: /^(MSH|FHS|BHS)$/.test(id) ? [[['']], [['']], ...elements.slice(1)] : elements };
  });
}

function cutX12(whole) {
  const text = whole.slice(Math.max(0, whole.indexOf('ISA')));
  const header = text.startsWith('ISA') ? text.split(text[3], 17) : [];
  if (header.length < 17) {
    return [];
  }
  const [component, terminator] = header[16];
  // Before version 00402, ISA11 is a letter and nothing repeats.
  const repetition = /\w/.test(header[11]) ? undefined : header[11];
  return text.split(terminator).map((line) => line.trim()).filter(Boolean).map((line) => {
    const [id, ...fields] = line.split(text[3]);
    const cut = (one) => (id === 'ISA' ? [[one]] : one.split(repetition).map((each) => each.split(component)));
    return { id, text: line, elements: fields.map(cut) };
  });
}

function cutEdifact(text) {
  const [advice, component, element, , release, , terminator] =
    /^\s*UNA(.)(.)(.)(.)(.)(.)/s.exec(text) ?? ['', ...":+.? '"];
  const cut = (part, separator) => splitUnlessReleased(part, separator, release.trim());
  return cut(text.slice(advice.length), terminator).map((line) => line.trim()).filter(Boolean).map((line) => {
    const [id, ...fields] = cut(line, element);
    return { id, text: line, elements: fields.map((one) => [cut(one, component)]) };
  });
}

function splitUnlessReleased(text, separator, release) {
  const pieces = [''];
  let released = false;
  for (const character of text) {
    if (character === separator && !released) {
      pieces.push('');
    } else {
      pieces[pieces.length - 1] += character;
    }
    released = !released && character === release;
  }
  return pieces;
}

function cutSwift(text) {
  const fields = text.matchAll(/^:(\d\d[A-Z]?):(.*(?:\r?\n(?!:\d\d[A-Z]?:|-\}|-$|\{|$).*)*)/gm);
  return [...fields].map(([written, id, value]) => ({ id, text: written, elements: [[[value]]] }));
}
