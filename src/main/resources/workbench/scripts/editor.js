// The pipeline's text, in Ace.

const { Range } = ace.require('ace/range');
const { HoverTooltip } = ace.require('ace/tooltip');

const mode = new (ace.require('ace/mode/yaml').Mode)();
mode.getNextLineIndent = indentAfter;

ace.config.set('basePath', '/workbench/vendor/ace');

export const editor = ace.edit('editor', {
  // Before the mode, which would otherwise start a checker of its own.
  useWorker: false,
  mode,
  tabSize: 2,
  useSoftTabs: true,
  wrap: true,
  showPrintMargin: false,
  showFoldWidgets: false,
  displayIndentGuides: false,
  // Escape leaves the text, after which Tab moves on instead of indenting.
  enableKeyboardAccessibility: true,
  textInputAriaLabel: 'Pipeline YAML',
});
const { session } = editor;

// The colours are in editor.css, where they follow the page's.
editor.setTheme({ cssClass: 'workbench-theme', cssText: '', padding: 8 });
editor.renderer.setScrollMargin(8, 8);
new ResizeObserver(() => editor.resize()).observe(editor.container);

// Browsers make whatever scrolls a stop for Tab, but the cursor keys already scroll the text.
editor.container.querySelectorAll('.ace_scrollbar').forEach((bar) => (bar.tabIndex = -1));

let underlines = [];

export const pipelineText = () => editor.getValue();

export const onEdit = (listener) => editor.on('change', listener);

/** Undo brings the old text back. */
export function replacePipeline(text) {
  underline([]);
  editor.setValue(text, -1);
  session.setScrollTop(-Infinity);
}

export const offsetOf = (position) => session.doc.positionToIndex(position);

/** Replaces the text between two offsets, and scrolls there. */
export function edit(start, end, text) {
  const range = Range.fromPoints(session.doc.indexToPosition(start), session.doc.indexToPosition(end));
  editor.scrollToLine(session.replace(range, text).row, true);
}

/** Puts lines after the one on which a part of the outline ends. */
export function addLines({ end }, lines) {
  const lineEnd = end + pipelineText().slice(end).search(/$/m);
  edit(lineEnd, lineEnd, `\n${lines}`);
}

/** The text between two offsets, as the server would give its place. */
export function spanOf(start, end) {
  const [[line, column], [endLine, endColumn]] = [start, end].map((offset) => {
    const { row, column: units } = session.doc.indexToPosition(offset);
    return [row + 1, [...session.getLine(row).slice(0, units)].length + 1];
  });
  return { line, column, endLine, endColumn };
}

/** @param describe is given the diagnostics under the pointer and its offset, and gives an element to show, or none */
export function onHover(describe) {
  const tooltip = new HoverTooltip();
  tooltip.setDataProvider((event) => {
    const { row, column } = event.getDocumentPosition();
    const here = underlines.filter(({ range }) => range.contains(row, column));
    const content = describe(here.map(({ diagnostic }) => diagnostic), offsetOf({ row, column }));
    if (content) {
      tooltip.showForRange(editor, here[0]?.range ?? session.getWordRange(row, column), content, event);
    }
  });
  tooltip.addToEditor(editor);
}

export function underline(diagnostics) {
  const own = diagnostics.filter(({ span }) => !span.file);
  underlines.forEach(({ marker }) => session.removeMarker(marker));
  underlines = own.map((diagnostic) => {
    const range = widened(rangeOf(diagnostic.span));
    return { diagnostic, range, marker: session.addMarker(range, `underline ${diagnostic.severity}`, 'text', true) };
  });
  session.setAnnotations(own.map(({ span, severity, message, help }) =>
    ({ row: span.line - 1, type: severity, text: help ? `${message}\n${help}` : message })));
}

/** So that typing replaces it. */
export function select(span) {
  editor.selection.setRange(rangeOf(span));
  editor.scrollToLine(span.line - 1, true);
  editor.container.scrollIntoView({ block: 'nearest' });
  editor.focus();
}

/** Under the keys of a list's item, and one step further after a key whose value is still to come. */
function indentAfter(state, line, step) {
  const depth = /^ *(- +(?=[\w"']+:))?/.exec(line)[0].length;
  const opens = /^[^#]*(:|: +[|>][+-]?|[[{]) *(#.*)?$/.test(line);
  return ' '.repeat(depth) + (opens ? step : '');
}

function rangeOf({ line, column, endLine, endColumn }) {
  return Range.fromPoints(positionOf(line, column), positionOf(endLine, endColumn));
}

/** The server counts code points from 1, and Ace counts UTF-16 units from 0. */
function positionOf(line, column) {
  const before = [...session.getLine(line - 1)].slice(0, column - 1);
  return { row: line - 1, column: before.join('').length };
}

/** A place between two characters still needs something to see. */
function widened(range) {
  const { row, column } = range.start;
  return range.isEmpty() ? new Range(row, Math.max(0, column - 1), row, column + 1) : range;
}
