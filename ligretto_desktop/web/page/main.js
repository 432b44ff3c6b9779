// The page has two sides: the handheld, and at #bot the editor. The game goes on behind that.
import { element } from './dom.js';
import { Editor } from './editor.js';
import { Handheld } from './handheld.js';

const editor = new Editor();
new Handheld(() => editor.text).switchOn();

function turn() {
  const editing = location.hash === '#bot';
  element('handheld', HTMLElement).hidden = editing;
  element('editor', HTMLElement).hidden = !editing;
  if (!editing) editor.stop();
}

addEventListener('hashchange', turn);
turn();
