/** One comment, quotation or signature on the page, and what is known about it. */

import { isHidden } from "./read/reader.js";
import { TextMap } from "./read/text-map.js";

/** @import { Analysis, Edit } from "../../shared/types.js" */
/** @import { Context } from "./find/context.js" */
/** @import { Mark } from "./marks/painter.js" */

export class Passage {
  map = new TextMap();
  /** @type {Analysis | null} */
  analysis = null;
  /** A quotation or a signature, which is nobody's comment. */
  isAside = false;
  /** @type {Mark[]} */
  marks = [];
  /** The stretches that are shown rephrased. */
  /** @type {Edit[]} */
  replacements = [];
  /** The user asked to see what the mode hides. */
  revealed = false;
  /** @type {AbortController | undefined} */
  #version;
  /** @type {CSSStyleDeclaration | undefined} */
  #style;

  /**
   * @param {number} id
   * @param {Context} context
   */
  constructor(id, context) {
    this.id = id;
    this.context = context;
    this.element = context.owner;
  }

  get length() {
    return this.map.text.length;
  }

  get isComment() {
    return !this.isAside && this.map.text !== "" && this.element.isConnected;
  }

  /** Every count asks this. The style is live, and in Chrome a new one each time piles up into a long garbage collection. */
  get isHidden() {
    return isHidden(this.element, (this.#style ??= getComputedStyle(this.element)));
  }

  /** Aborted when the text changes or goes, so that nothing drawn for it outlives it. */
  get signal() {
    return (this.#version ??= new AbortController()).signal;
  }

  expire() {
    this.#version?.abort();
    this.#version = undefined;
  }

  /**
   * Take a new reading of the page. What is known about a text is kept for as long as the text is the same.
   * @param {{map: TextMap, isAside: boolean}} reading
   */
  update({ map, isAside }) {
    if (map.text !== this.map.text) {
      this.analysis = null;
      this.revealed = false;
      this.expire();
    }
    this.map = map;
    this.isAside = isAside;
  }
}
