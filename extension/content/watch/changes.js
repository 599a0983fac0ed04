/** Follows a page as it changes, and has the finder look at only what is new. */

import { Finder } from "../find/finder.js";
import { elementAt, elementAtPoint, isElement, lineage } from "../tree.js";
import { LateShadowRoots } from "./late-shadow-roots.js";

/** @import { Context } from "../find/context.js" */
/** @import { SlicedWorker } from "./worker.js" */

const WATCHED = { childList: true, characterData: true, subtree: true };
/** More new elements than this at once is a new page, where what is on screen should go first. */
const MANY_ELEMENTS = 1000;

/** The largest elements, none much taller than the screen, that between them fill it. */
function elementsOnScreen() {
  /** @type {Set<Element>} */
  const elements = new Set();
  for (const down of [0.02, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 0.98]) {
    for (const across of [0.25, 0.55]) {
      const fitting = lineage(elementAtPoint(innerWidth * across, innerHeight * down)).filter(
        (element) => element.getBoundingClientRect().height < innerHeight * 2,
      );
      const largest = fitting.at(-1);
      // Its neighbours too, as the points may have fallen either side of a short comment.
      for (const element of [largest?.previousElementSibling, largest, largest?.nextElementSibling]) {
        if (element && !element.getElementsByTagName("*")[MANY_ELEMENTS]) elements.add(element);
      }
    }
  }
  return elements;
}

/**
 * @param {object} options
 * @param {SlicedWorker} options.worker
 * @param {(context: Context) => void} options.onPassage A passage is new, or may have changed.
 * @param {(element: Element) => void} options.onEdit Something inside an element has changed or gone.
 * @param {() => Generator<void>} options.onRemoval Something has left the page.
 * @param {AbortSignal} options.signal
 */
export function watchPage({ worker, onPassage, onEdit, onRemoval, signal }) {
  /** @type {MutationRecord[][]} */
  const backlog = [];
  let stale = false;

  const observer = new MutationObserver((records) => {
    if (document.hidden) {
      // Stop listening altogether, and look at the whole page when it is next shown.
      stale = true;
      observer.disconnect();
    } else if (backlog.push(records) === 1) worker.add(catchUp());
  });
  const lateRoots = new LateShadowRoots((host) => finder.search(host), worker, signal);
  const finder = new Finder({
    passage: onPassage,
    shadowRoot: (root) => observer.observe(root, WATCHED),
    possibleHost: (element) => lateRoots.expect(element),
  });

  function* searchScreen() {
    for (const element of elementsOnScreen()) yield* finder.search(element);
  }

  function* catchUp() {
    /** @type {Set<Element>[]} */
    const [added, edited] = [new Set(), new Set()];
    let removed = false;
    for (const record of backlog.splice(0).flat()) {
      const target = elementAt(record.target);
      if (target) edited.add(target);
      for (const node of record.addedNodes) if (isElement(node)) added.add(node);
      removed ||= [...record.removedNodes].some(isElement);
      yield;
    }
    if (added.size > 50 || [...added].some((element) => element.getElementsByTagName("*")[MANY_ELEMENTS])) {
      yield* searchScreen();
    }
    for (const element of added) {
      if (!lineage(element).some((above) => above !== element && added.has(above))) yield* finder.search(element);
      yield;
    }
    for (const element of edited) {
      onEdit(element);
      yield* finder.review(element);
      yield;
    }
    if (removed) yield* forgetRemoved();
  }

  function* forgetRemoved() {
    yield* onRemoval();
    yield* lateRoots.look();
  }

  function* searchPage() {
    yield* searchScreen();
    yield* forgetRemoved();
    yield* finder.search(document.documentElement);
  }

  function begin() {
    stale = false;
    observer.observe(document, WATCHED);
    worker.add(searchPage());
  }

  document.addEventListener("visibilitychange", () => stale && !document.hidden && begin(), { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  begin();
}
