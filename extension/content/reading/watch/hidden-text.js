/** Notices when text that was hidden (a collapsed reply, a spoiler, "read more") is shown. */

import { isHidden } from "../read/reader.js";
import { lineage } from "../../ui/ancestry.js";

/** @import { SlicedWorker } from "./worker.js" */

/** A page that animates an ancestor changes its attributes on every frame. */
const PAUSE_MS = 150;

/** @template Passage */
export class HiddenText {
  /** @type {Map<Passage, Element[]>} */
  #hidden = new Map();
  #booked = false;
  #attributes;
  #screen;
  #onShown;

  /**
   * @param {(passage: Passage) => void} onShown
   * @param {SlicedWorker} worker
   * @param {AbortSignal} signal
   */
  constructor(onShown, worker, signal) {
    this.#onShown = onShown;
    const book = () => {
      if (this.#booked || this.#hidden.size === 0) return;
      this.#booked = true;
      setTimeout(() => worker.add(this.#look()), PAUSE_MS);
    };
    this.#attributes = new MutationObserver(book);
    // A style sheet or a checkbox can show text with no attribute changing.
    this.#screen = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && book());
    document.addEventListener("pointerover", book, { passive: true, signal });
    signal.addEventListener("abort", () => {
      this.#attributes.disconnect();
      this.#screen.disconnect();
    });
  }

  /**
   * @param {Passage} passage
   * @param {Element[]} elements Its hidden parts; none ends the watch.
   */
  watch(passage, elements) {
    for (const element of this.#hidden.get(passage) ?? []) this.#screen.unobserve(element);
    this.#hidden.delete(passage);
    if (elements.length > 0) this.#hidden.set(passage, elements);
    for (const element of elements) {
      this.#screen.observe(element);
      for (const above of lineage(element)) this.#attributes.observe(above, { attributes: true });
    }
  }

  *#look() {
    this.#booked = false;
    for (const [passage, elements] of [...this.#hidden]) {
      if (this.#hidden.has(passage) && !elements.every((element) => isHidden(element))) this.#onShown(passage);
      yield;
    }
  }
}
