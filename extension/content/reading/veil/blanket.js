/** Hides the parts of a page that have not been searched yet, since any of them may hold a comment. */

import { boxAround, isLarge } from "../../tree.js";
import { bandOnScreen, canOpen, hasOwnWords, survey } from "./band.js";
import { Cloak, hasNoBox } from "./cloak.js";

/** What the user types must never blink. */
const NEVER_HIDDEN = "[contenteditable]:not([contenteditable=false]), textarea, head, svg, unbarb-overlay";
const WORDLESS = /^(script|style|link|meta|img|br|hr|input|video|canvas|iframe)$/;
/** Hiding more new elements than this one by one would be felt. */
const MOST_AT_ONCE = 400;

/** @param {Element} element */
const isOftenBoxless = (element) => element.localName.includes("-") || element.matches("slot, .contents, [style*=contents]");

/**
 * @typedef {object} Covering
 * @property {(() => void)[]} inner Lifts the covers that go with it.
 * @property {number} opening Which opening chose its band.
 * @property {ResizeObserver} [sizes]
 */

export class Blanket {
  #cloak = new Cloak();
  /** Each part's latest covering. A part that changes while it is searched has to be searched again. */
  /** @type {Map<Element, Covering>} */
  #parts = new Map();
  /** @type {Set<Element>} */
  #unmeasured = new Set();
  /** @type {Set<Element>} */
  #large = new Set();
  #openings = 0;
  inUse = false;
  /** Called when what is on screen has had to be hidden again. */
  onClosed = () => {};

  get coversMuch() {
    return this.#large.size > 0;
  }

  /**
   * Looks at no style, so that it is quick and can run before the page is next drawn.
   * @param {Element[]} elements
   * @returns {Element[]} What has to be searched in their place.
   */
  cover(elements) {
    const many = elements.length > MOST_AT_ONCE;
    const parts = many ? [...new Set(elements.map((element) => element.parentElement ?? element))] : elements;
    if (parts.length > MOST_AT_ONCE) return this.cover([document.body ?? document.documentElement]);
    const hidden = parts.filter((part) => this.#hide(part));
    // Asking for a style just after much has arrived would make a long task of styling it all.
    for (const part of hidden.some(isLarge) ? hidden.filter(isOftenBoxless) : hidden) {
      if (this.#unmeasured.size === 0) requestAnimationFrame(() => this.#coverBoxless());
      this.#unmeasured.add(part);
    }
    return parts;
  }

  /**
   * Uncovers what is on screen of the large parts, which may take seconds to search whole.
   * @param {(pieces: Element[]) => Generator<unknown>} search
   * @param {(element: Element) => Generator<void>} reviewOwnWords
   */
  *openOnScreen(search, reviewOwnWords) {
    for (const part of this.#large) {
      const covering = this.#parts.get(part);
      this.#widenIfBoxless(part);
      if (!covering || !part.isConnected || !canOpen(part)) continue;
      const [band, opening] = [bandOnScreen(part), ++this.#openings];
      const { pieces, containers, scrolled } = yield* survey(part, band);
      const place = () => (pieces.at(-1) ?? part).getBoundingClientRect().top - part.getBoundingClientRect().top;
      const before = place();
      yield* search(pieces);
      for (const container of containers) if (hasOwnWords(container)) yield* reviewOwnWords(container);
      // After a scroll, the search of the new screen overtakes this one.
      if (this.#parts.get(part) !== covering || covering.opening > opening) continue;
      covering.opening = opening;
      for (const inner of scrolled) if (!this.#parts.has(inner) && this.#hide(inner)) covering.inner.push(this.lifter(inner));
      this.#cloak.open(part, band);
      this.#closeIfShifted(part, covering, containers, () => Math.abs(place() - before));
    }
  }

  /**
   * When pictures load, say, what has not been searched may be pushed into the open band.
   * @param {Element} part
   * @param {Covering} covering
   * @param {Element[]} containers
   * @param {() => number} shift
   */
  #closeIfShifted(part, covering, containers, shift) {
    covering.sizes?.disconnect();
    covering.sizes = new ResizeObserver(() => {
      if (shift() < innerHeight / 4) return;
      covering.sizes?.disconnect();
      this.#cloak.open(part);
      this.onClosed();
    });
    for (const container of containers) covering.sizes.observe(container);
  }

  /**
   * Call this before searching a part, and the result after.
   * @param {Element} part
   */
  lifter(part) {
    const covering = this.#parts.get(part);
    return () => {
      if (!covering || this.#parts.get(part) !== covering) return;
      covering.sizes?.disconnect();
      for (const lift of covering.inner) lift();
      for (const held of [this.#parts, this.#large, this.#cloak]) held.delete(part);
    };
  }

  clear() {
    for (const part of this.#parts.keys()) this.lifter(part)();
  }

  /** @param {Element} part */
  #hide(part) {
    if (!this.inUse || document.designMode === "on") return false;
    if (WORDLESS.test(part.localName) || part.closest(NEVER_HIDDEN)) return false;
    const earlier = this.#parts.get(part);
    earlier?.sizes?.disconnect();
    this.#parts.set(part, { inner: earlier?.inner ?? [], opening: 0 });
    if (isLarge(part)) this.#large.add(part);
    this.#cloak.add(part);
    if (this.#large.has(part)) this.#cloak.open(part);
    return true;
  }

  #coverBoxless() {
    for (const part of this.#unmeasured) this.#widenIfBoxless(part);
    this.#unmeasured.clear();
  }

  /** @param {Element} part */
  #widenIfBoxless(part) {
    if (!this.#parts.has(part) || !hasNoBox(part)) return;
    this.#cloak.delete(part);
    this.#cloak.add(boxAround(part), part);
  }
}
