/** Keeps a label on each covered comment that is on screen. The text itself is hidden by a highlight. */

import { afterNextFrame } from "../watch/next-frame.js";
import { CoverLabel, coverOf } from "./cover-label.js";

/** @import { Passage } from "../passage.js" */

/** @typedef {{passage: Passage, label?: CoverLabel, isOutdated?: boolean}} Cover */

export class CoverLabels {
  /** @type {Map<Element, Cover>} */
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
      for (const { target, isIntersecting } of entries) this.#show(target, isIntersecting);
    });
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#rest() : this.#wake()), { signal });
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
      this.#covered.set(element, { passage, label, isOutdated: true });
      if (!document.hidden) this.#screen.observe(element);
    } else {
      label?.remove();
      this.#covered.delete(element);
    }
  }

  #rest() {
    this.#screen.disconnect();
    for (const { label } of this.#covered.values()) label?.rest();
  }

  #wake() {
    for (const element of this.#covered.keys()) this.#screen.observe(element);
  }

  /**
   * @param {Element} element
   * @param {boolean} isOnScreen
   */
  #show(element, isOnScreen) {
    const cover = this.#covered.get(element);
    if (!cover) return;
    const { passage, label: old, isOutdated } = cover;
    const label = isOnScreen ? (old && !isOutdated ? old : this.#draw(passage, old)) : undefined;
    if (label !== old) old?.remove();
    label?.follow();
    this.#covered.set(element, { passage, label });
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
