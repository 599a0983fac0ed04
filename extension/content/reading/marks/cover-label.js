/** The label on a covered comment: why it is covered, and a button that shows it. */

import { categoryLabel } from "../../../shared/categories.js";
import { elementAtPoint } from "../../tree.js";
import { lineage } from "../../ui/ancestry.js";
import { build, button } from "../../ui/elements.js";
import { createOverlay } from "../../ui/overlay.js";
import { watchMoves } from "../../ui/placement.js";

/** @import { Passage } from "../passage.js" */

/** @typedef {{left: number, top: number} | null} Place Null where the comment's first line cannot be seen. */

/** The label leaves this much of the line free, and there the page is asked what is on top. */
const INDENT = 4;

const STYLE = `
.cover {
  position: absolute; z-index: 2147483646; display: flex; gap: 8px; align-items: center; translate: ${INDENT}px -50%;
  min-height: 0; padding: 1px 10px; border-radius: 999px; font-size: 12.5px; white-space: nowrap;
  box-shadow: 0 1px 3px rgb(0 0 0 / 0.2);
}
.cover b { color: var(--accent); font-weight: 600; }
`;

/** @param {Passage} passage */
export const coverOf = (passage) => passage.marks.find((mark) => mark.look === "covered")?.range;

export class CoverLabel {
  /** @type {Place} */
  place = null;
  #life = new AbortController();
  /** @type {AbortController | undefined} */
  #watching;
  #passage;
  #onMove;
  #layer;
  #button;

  /**
   * @param {Passage} passage
   * @param {() => void} onShow
   * @param {(label: CoverLabel) => void} onMove It has to be placed, for the first time or again.
   */
  constructor(passage, onShow, onMove) {
    const { signal } = this.#life;
    this.#passage = passage;
    this.#onMove = () => onMove(this);
    this.#button = button(`Covered: ${categoryLabel(passage.analysis?.category).toLowerCase()}`, onShow, { class: "cover" });
    this.#button.append(build("b", {}, "Show"));
    this.#layer = createOverlay({ near: passage.element, signal, css: STYLE, onTop: false }).layer;
    this.#layer.append(this.#button);
  }

  /** @returns {Place} */
  measure() {
    const line = [...(coverOf(this.#passage)?.getClientRects() ?? [])].find((box) => box.width > 0);
    if (!line || this.#life.signal.aborted) return null;
    const middle = line.top + line.height / 2;
    // It must not float over a sticky header, or outside a scrolling box, that hides the comment.
    if (!lineage(elementAtPoint(line.left + INDENT / 2, middle)).includes(this.#passage.element)) return null;
    const origin = this.#layer.getBoundingClientRect();
    return { left: line.left - origin.left, top: middle - origin.top };
  }

  /** @param {Place} place */
  moveTo(place) {
    this.place = place;
    this.#button.hidden = !place;
    if (place) Object.assign(this.#button.style, { left: `${place.left}px`, top: `${place.top}px` });
  }

  remove() {
    this.rest();
    this.#life.abort();
  }

  /** Has it placed now, and again whenever its comment may have moved. */
  follow() {
    this.rest();
    this.#watching = new AbortController();
    watchMoves(this.#passage.element, this.#onMove, this.#watching.signal);
    this.#onMove();
  }

  rest() {
    this.#watching?.abort();
  }
}
