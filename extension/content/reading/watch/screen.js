/** Which part of a long page the reader is looking at. */

import { elementAtPoint, isLarge } from "../../tree.js";
import { lineage } from "../../ui/ancestry.js";

/** A guess measures no more of an element's children than this. */
const MOST_MEASURED = 100;

/** The largest elements, none much taller than the screen, that between them fill it. */
export function* elementsOnScreen() {
  for (const down of [0.02, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9, 0.98]) {
    for (const across of [0.25, 0.55]) {
      const fitting = lineage(elementAtPoint(innerWidth * across, innerHeight * down)).filter(
        (element) => element.getBoundingClientRect().height < innerHeight * 2,
      );
      const largest = fitting.at(-1);
      // Its neighbours too, as the points may have fallen either side of a short comment.
      for (const element of [largest?.previousElementSibling, largest, largest?.nextElementSibling]) {
        if (element && !isLarge(element)) yield element;
      }
    }
  }
}

/**
 * The small elements on screen within one, if its long lists run down the page. Unlike asking what is at a point, this
 * also works where the veil clips the page.
 * @param {Element} element
 * @returns {Element[]}
 */
export function guessOnScreen(element) {
  const { top, bottom } = element.getBoundingClientRect();
  if (bottom <= 0 || top >= innerHeight) return [];
  if (!isLarge(element)) return [element];
  const { children } = element;
  let [from, to] = [0, children.length];
  while (to - from > MOST_MEASURED / 2) {
    const middle = (from + to) >> 1;
    if (children[middle].getBoundingClientRect().bottom <= 0) from = middle;
    else to = middle;
  }
  const length = Math.min(MOST_MEASURED, children.length - from);
  return Array.from({ length }, (_, index) => children[from + index]).flatMap(guessOnScreen);
}

/**
 * Sets the small elements that are on screen apart from the rest, and keeps the order of both.
 * @param {Element[]} elements
 * @returns {Generator<void, [Element[], Element[]]>}
 */
export function* splitByScreen(elements) {
  /** @type {[Element[], Element[]]} */
  const [onScreen, rest] = [[], []];
  for (const element of elements) {
    const { top, bottom } = element.getBoundingClientRect();
    (bottom > 0 && top < innerHeight && !isLarge(element) ? onScreen : rest).push(element);
    yield;
  }
  return [onScreen, rest];
}
