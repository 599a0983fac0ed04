/** One comment, quotation or signature on the page, and what is known about it. */

import { TextMap } from "./read/text-map.js";

/** @import { Analysis } from "../shared/types.js" */
/** @import { Context } from "./find/context.js" */
/** @import { Mark } from "./marks/painter.js" */

/** @typedef {{map: TextMap, analysis: Analysis | null}} Part */

export class Passage {
  /** The author's own words. A quotation or a signature has none. */
  /** @type {Part} */
  own = { map: new TextMap(), analysis: null };
  /** @type {Part} */
  quoted = { map: new TextMap(), analysis: null };
  /** @type {Mark[]} */
  marks = [];
  /** The user asked to see what the mode hides. */
  revealed = false;
  /** @type {AbortController | undefined} */
  #version;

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
    return this.own.map.text.length + this.quoted.map.text.length;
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
   * @param {{own: TextMap, quoted: TextMap}} reading
   */
  update({ own, quoted }) {
    if (this.context.kind === "aside") [own, quoted] = [new TextMap(), own.text ? own : quoted];
    for (const [part, map] of /** @type {const} */ ([[this.own, own], [this.quoted, quoted]])) {
      if (part.map.text !== map.text) {
        part.analysis = null;
        this.revealed = false;
        this.expire();
      }
      part.map = map;
    }
  }
}
