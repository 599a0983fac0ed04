/**
 * Holds back verdicts on comments that are off screen, so that many are drawn together. For any change to the marks,
 * Chrome works them all out again: a batch at a time, that keeps a long page busy and ends in a long garbage collection.
 */

import { CAN_WAIT } from "./watch/worker.js";

/** @import { Passage } from "./passage.js" */
/** @import { SlicedWorker } from "./watch/worker.js" */

const PAUSE_MS = 2000;

export class OffScreenVerdicts {
  /** @type {Map<Element, Passage>} */
  #held = new Map();
  /** @type {number | undefined} */
  #timer;
  #screen;
  #draw;
  #worker;

  /**
   * @param {(passage: Passage) => void} draw
   * @param {SlicedWorker} worker
   * @param {AbortSignal} signal
   */
  constructor(draw, worker, signal) {
    this.#draw = draw;
    this.#worker = worker;
    /** @param {IntersectionObserverEntry[]} entries */
    const drawNear = (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) this.#release(target);
    };
    this.#screen = new IntersectionObserver(drawNear, { rootMargin: "100% 0px" });
    signal.addEventListener("abort", () => {
      this.#screen.disconnect();
      this.#held.clear();
    });
  }

  get busy() {
    return this.#held.size > 0;
  }

  /** @param {Passage} passage */
  hold(passage) {
    this.#held.set(passage.element, passage);
    this.#screen.observe(passage.element);
    this.#timer ??= setTimeout(() => this.releaseAll(), PAUSE_MS);
  }

  releaseAll() {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#worker.add(this.#releaseEach([...this.#held.keys()]));
  }

  /** @param {Element[]} elements */
  *#releaseEach(elements) {
    yield CAN_WAIT;
    for (const element of elements) yield this.#release(element);
  }

  /** @param {Element} element */
  #release(element) {
    const passage = this.#held.get(element);
    if (!passage) return;
    this.#held.delete(element);
    this.#screen.unobserve(element);
    this.#draw(passage);
  }
}
