// A textarea, over a coloured and numbered copy of its text.
import { element } from './dom.js';

const INDENT = '    ';
const KEYWORDS = 'and|break|class|continue|def|elif|else|for|from|global|if|import|in|is|not|or|pass|return|while';
const TOKENS = new RegExp(
  `(#.*)|(""".*|"[^"]*"|'[^']*')|\\b(${KEYWORDS})\\b|\\b([A-Z]{4,}|True|False|None|\\d+)\\b|\\w+|[^\\w#"']+|.`,
  'gsu',
);
const KINDS = ['', 'comment', 'text', 'keyword', 'constant'];

export class CodeBox {
  #area = element('code', HTMLTextAreaElement);
  #copy = element('coloured', HTMLElement);

  /** @param {(text: string) => void} changed */
  constructor(changed) {
    this.#area.oninput = () => {
      this.#colour();
      changed(this.text);
    };
    this.#area.onkeydown = (event) => this.#indent(event);
  }

  get text() {
    return this.#area.value.replaceAll('\u00a0', ' '); // as web pages and slides indent
  }

  set text(text) {
    this.#area.value = text;
    this.#colour();
  }

  /** @param {number} line counted from 1 */
  mark(line) {
    this.#copy.children[line - 1]?.classList.add('wrong');
  }

  unmark() {
    this.#colour();
  }

  #colour() {
    const rows = new DocumentFragment();
    for (const line of this.text.split('\n')) {
      const row = rows.appendChild(document.createElement('div'));
      for (const token of line.matchAll(TOKENS)) {
        const word = row.appendChild(document.createElement('span'));
        word.className = KINDS.find((_, group) => group && token[group]) ?? '';
        word.textContent = token[0];
      }
    }
    this.#copy.replaceChildren(rows);
  }

  /** @param {KeyboardEvent} event */
  #indent(event) {
    const { selectionStart: at, selectionEnd: end } = this.#area;
    if (event.key === 'Escape') this.#area.blur();
    if (event.shiftKey || event.isComposing || at !== end) return;
    const before = this.text.slice(0, at).replace(/.*\n/s, '');
    const indent = before.replace(/\S.*/s, '');
    const deeper = /^[^#]*:\s*(#.*)?$/.test(before) ? INDENT : '';
    const typed = { Tab: INDENT, Enter: `\n${indent}${deeper}` }[event.key];
    if (typed) {
      event.preventDefault();
      document.execCommand('insertText', false, typed); // the one way to type that can be undone
    } else if (event.key === 'Backspace' && before === indent && before.endsWith(INDENT)) {
      this.#area.selectionStart = at - INDENT.length;
    }
  }
}
