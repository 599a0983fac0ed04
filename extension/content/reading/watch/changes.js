/** Follows a page as it changes, and has the finder look at only what is new. */

import { isLarge } from "../../tree.js";
import { Finder } from "../find/finder.js";
import { LateShadowRoots } from "./late-shadow-roots.js";
import { Mutations } from "./mutations.js";
import { elementsOnScreen, guessOnScreen, splitByScreen } from "./screen.js";
import { CAN_WAIT, PRESSING } from "./worker.js";

/** @import { Context } from "../find/context.js" */
/** @import { Blanket } from "../veil/blanket.js" */
/** @import { SlicedWorker } from "./worker.js" */

const WATCHED = { childList: true, characterData: true, subtree: true };
/** It may take a few comments to show that they are comments, so parts are uncovered this many at a time. */
const PARTS_AT_A_TIME = 20;

/** A change like this is a new page, where what is on screen should go first. */
const isMuch = (/** @type {Element[]} */ elements) => elements.length > 50 || elements.some(isLarge);

/**
 * @typedef {object} Options
 * @property {SlicedWorker} worker
 * @property {Blanket} blanket
 * @property {(context: Context) => void} onPassage A passage is new, or may have changed.
 * @property {(element: Element) => void} onEdit Something inside an element has changed or gone.
 * @property {(elements: Element[]) => void} onScreenSearched These are on screen, and their passages have been reported.
 * @property {() => Generator<void>} onRemoval Something has left the page.
 * @property {AbortSignal} signal
 */

export class PageWatcher {
  /** @type {{records: MutationRecord[], searched: boolean}[]} */
  #backlog = [];
  /** Undefined while the tab is hidden and nothing is listened to. */
  /** @type {AbortController | undefined} */
  #listening;
  #scrolls = 0;
  #observer = new MutationObserver((records) => this.#changed(records));
  #options;
  #finder;
  #lateRoots;

  /** @param {Options} options */
  constructor(options) {
    const { worker, onPassage, onEdit, signal } = (this.#options = options);
    this.#lateRoots = new LateShadowRoots((hosts) => this.#coverAndSearch(hosts), worker, signal);
    this.#finder = new Finder({
      passage: onPassage,
      passedOver: onEdit,
      shadowRoot: (root) => this.#observer.observe(root, WATCHED),
      possibleHost: (element) => this.#lateRoots.expect(element),
    });
    document.addEventListener("visibilitychange", () => this.#listening || document.hidden || this.#begin(), { signal });
    // What was judged while the page was still arriving was judged on half the evidence.
    document.addEventListener("DOMContentLoaded", () => worker.add(this.#search([document.documentElement])), { signal });
    signal.addEventListener("abort", () => this.#stopListening());
    options.blanket.onClosed = () => this.#scrolled();
    this.#begin();
  }

  #begin() {
    const { signal } = (this.#listening = new AbortController());
    this.#observer.observe(document, WATCHED);
    addEventListener("scroll", () => this.#scrolled(), { capture: true, passive: true, signal });
    this.#coverAndSearch([document.body ?? document.documentElement]);
    this.#options.worker.add(this.#forgetRemoved());
  }

  #stopListening() {
    this.#observer.disconnect();
    this.#listening?.abort();
    this.#listening = undefined;
  }

  /** @param {MutationRecord[]} records */
  #changed(records) {
    const { blanket, worker } = this.#options;
    if (document.hidden) {
      // The whole page is looked at when it is next shown.
      if (document.body) blanket.cover([document.body]);
      return this.#stopListening();
    }
    if (blanket.inUse) {
      const mutations = new Mutations();
      for (const record of records) mutations.note(record);
      this.#coverAndSearch(mutations.fresh);
    }
    if (this.#backlog.push({ records, searched: blanket.inUse }) === 1) worker.add(this.#catchUp());
  }

  /** @param {Element[]} elements */
  #coverAndSearch(elements) {
    if (elements.length === 0) return;
    const { blanket, worker } = this.#options;
    const parts = blanket.cover(elements);
    // A small change is searched before it is drawn, so that a menu or a clock does not blink.
    if (blanket.inUse && !isMuch(parts)) worker.hurry(this.#search(parts));
    else worker.addAfterLayout(this.#search(parts));
    const large = parts.find(isLarge);
    if (large) worker.beforePaint(this.#searchAhead(large));
  }

  /**
   * Sets the server to work while the browser finishes a long page's first frame. It is a guess, so it uncovers nothing.
   * @param {Element} large
   */
  *#searchAhead(large) {
    yield* this.#searchPieces(guessOnScreen(large));
  }

  /** @param {Element[]} parts */
  *#search(parts) {
    try {
      yield* this.#searchInTurn(parts);
    } catch (error) {
      // Nothing else would uncover them, and an odd page would stay blank for good.
      for (const part of parts) this.#options.blanket.lifter(part)();
      throw error;
    }
  }

  /** @param {Element[]} parts */
  *#searchInTurn(parts) {
    if (isMuch(parts)) {
      parts = (yield* splitByScreen(parts)).flat();
      yield* this.#searchScreen();
    }
    for (let from = 0; from < parts.length; from += PARTS_AT_A_TIME) {
      yield* this.#searchAndUncover(parts.slice(from, from + PARTS_AT_A_TIME));
    }
  }

  /** @param {Element[]} parts */
  *#searchAndUncover(parts) {
    const lifts = [];
    for (const part of parts) {
      lifts.push(this.#options.blanket.lifter(part));
      if (isLarge(part)) yield CAN_WAIT;
      yield* this.#finder.search(part);
      yield;
    }
    for (const lift of lifts) lift();
  }

  /** Everything is measured before anything is veiled, which would make the browser lay the page out again. */
  *#searchScreen() {
    this.#scrolls++; // This search serves every scroll so far.
    const { blanket } = this.#options;
    const review = (/** @type {Element} */ large) => this.#finder.review(large);
    if (blanket.coversMuch) return yield* blanket.openOnScreen((pieces) => this.#searchPieces(pieces), review);
    const elements = new Set();
    for (const element of elementsOnScreen()) yield void elements.add(element);
    yield* this.#searchPieces([...elements]);
  }

  /** @param {Element[]} pieces On screen or near it. */
  *#searchPieces(pieces) {
    const [onScreen, near] = yield* splitByScreen(pieces);
    yield PRESSING;
    for (const piece of onScreen) yield* this.#finder.search(piece);
    this.#options.onScreenSearched(onScreen);
    for (const piece of near) yield* this.#finder.search(piece);
  }

  /** The reader may scroll ahead of a long search. Each scroll is a new job, since only the newest goes first. */
  #scrolled() {
    if (this.#options.worker.busy) this.#options.worker.add(this.#followScroll(++this.#scrolls));
  }

  /** @param {number} scroll */
  *#followScroll(scroll) {
    if (scroll === this.#scrolls) yield* this.#searchScreen();
  }

  *#catchUp() {
    const [all, unsearched] = [new Mutations(), new Mutations()];
    for (const { records, searched } of this.#backlog.splice(0)) {
      for (const record of records) {
        if (!searched) unsearched.note(record);
        yield all.note(record);
      }
    }
    yield* this.#search(unsearched.added);
    for (const element of all.edited) yield this.#options.onEdit(element);
    for (const element of unsearched.reworded) {
      yield* this.#finder.review(element);
      yield;
    }
    if (all.removed) yield* this.#forgetRemoved();
  }

  *#forgetRemoved() {
    yield* this.#options.onRemoval();
    yield* this.#lateRoots.look();
  }
}
