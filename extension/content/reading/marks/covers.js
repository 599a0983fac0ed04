/** Keeps a label on each covered comment that is on screen. The text itself is hidden by a highlight. */

import { afterNextFrame } from "../watch/next-frame.js";
import { CoverLabel, coverOf } from "./cover-label.js";

/** @import { Passage } from "../passage.js" */

export class CoverLabels {
  /** @type {Map<Element, {passage: Passage, label?: CoverLabel}>} */
  #covered = new Map();
  /** @type {Set<CoverLabel>} */
  #moved = new Set();
  #screen;
  #onShow;

  /**
   * @param {(passage: Passage) => void} onShow
   * @param {AbortSignal} signal
   */
  constructor(onShow, signal) {
    this.#onShow = onShow;
    this.#screen = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        const cover = this.#covered.get(target);
        if (!cover) continue;
        const old = cover.label;
        cover.label = isIntersecting ? this.#draw(cover.passage, old) : undefined;
        old?.remove();
      }
    });
    signal.addEventListener("abort", () => {
      this.#screen.disconnect();
      for (const { label } of this.#covered.values()) label?.remove();
    });
  }

  /** @param {Passage} passage Its marks have changed. */
  update(passage) {
    const { element } = passage;
    const reason = coverOf(passage) && passage.analysis;
    if (!reason && !this.#covered.has(element)) return;
    const label = this.#covered.get(element)?.label;
    this.#screen.unobserve(element);
    if (reason) {
      // The old label stays until the observer has the new one drawn, so that it does not blink.
      this.#covered.set(element, { passage, label });
      this.#screen.observe(element);
    } else {
      label?.remove();
      this.#covered.delete(element);
    }
  }

  /**
   * @param {Passage} passage
   * @param {CoverLabel | undefined} old
   */
  #draw(passage, old) {
    const label = new CoverLabel(passage, () => this.#onShow(passage), (moved) => this.#placeSoon(moved));
    label.moveTo(old?.place ?? null);
    return label;
  }

  /** @param {CoverLabel} label */
  #placeSoon(label) {
    if (this.#moved.size === 0) afterNextFrame(() => this.#placeMoved());
    this.#moved.add(label);
  }

  /** All are measured before any is moved, or the browser would lay the page out again for each. */
  #placeMoved() {
    const labels = [...this.#moved];
    this.#moved.clear();
    const places = labels.map((label) => label.measure());
    for (const [index, label] of labels.entries()) label.moveTo(places[index]);
  }
}
