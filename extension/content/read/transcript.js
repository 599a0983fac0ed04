/** Writes text nodes down as they are shown, with the author's own lines apart from those quoted with ">". */

import { TextMap } from "./text-map.js";

/** Words with single spaces between them, a line break, or any other white space. */
const PIECES = /(\S+(?:[ \u00a0]\S+)*)|(\n)|[^\S\n]+/g;
const QUOTE_MARK = /^>(?![_.:]\S?<|:)[> ]*/;

export class Transcript {
  own = new TextMap();
  quoted = new TextMap();
  #line = this.own;
  #lineIsEmpty = true;

  /**
   * @param {Text} node
   * @param {boolean} keepsLineBreaks
   */
  write(node, keepsLineBreaks) {
    for (const { 1: words, 2: lineBreak, index } of node.data.matchAll(PIECES)) {
      if (words) this.#writeWords(words, node, index);
      else if (lineBreak && keepsLineBreaks) this.breakLine();
      else this.space();
    }
  }

  /**
   * Text that gives the sentence its sense but is never marked.
   * @param {string} text
   */
  writeUnmarkable(text) {
    this.#line.append(text);
    this.#lineIsEmpty = false;
  }

  space() {
    this.#line.separate(" ");
  }

  breakLine() {
    this.#line.separate("\n");
    this.#line = this.own;
    this.#lineIsEmpty = true;
  }

  interrupt() {
    this.own.interrupt();
    this.quoted.interrupt();
  }

  /**
   * @param {string} words
   * @param {Text} node
   * @param {number} offset
   */
  #writeWords(words, node, offset) {
    const mark = (this.#lineIsEmpty && QUOTE_MARK.exec(words)?.[0]) || "";
    if (mark) {
      this.interrupt();
      this.#line = this.quoted;
    }
    this.#lineIsEmpty = false;
    if (words !== mark) this.#line.append(words.slice(mark.length), { node, offset: offset + mark.length });
  }
}
