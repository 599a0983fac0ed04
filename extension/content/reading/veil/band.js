/** What of a large element lies in the band of the page that is on screen. */

import { isLarge, isText, shadowRootOf } from "../../tree.js";

/**
 * @typedef {object} Survey
 * @property {Element[]} pieces Small elements that between them fill the band.
 * @property {Element[]} containers The large elements around those.
 * @property {Element[]} scrolled Large elements that can be scrolled into the band at any moment.
 */

/** A scrolling box with more children than this is not taken apart. */
const MOST_CHILDREN = 100;
const MEASURED_AT_A_TIME = 50;

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

/**
 * The screen, with a margin for small shifts of the layout, in pixels from an element's top.
 * @param {Element} large
 */
export function bandOnScreen(large) {
  const origin = topOf(large);
  return { top: -innerHeight / 4 - origin, bottom: innerHeight * 1.25 - origin };
}

/** @param {Element} element */
const scrolls = (element) =>
  element.scrollHeight > element.clientHeight && /auto|scroll/.test(getComputedStyle(element).overflowY);

/** @param {Element} element */
export const canOpen = (element) => !scrolls(element) || element.childElementCount <= MOST_CHILDREN;

/** @param {Element} element */
export const hasOwnWords = (element) => [...element.childNodes].some((node) => isText(node) && node.data.trim());

/**
 * @param {Element} large
 * @param {{top: number, bottom: number}} band From its top, since the page may scroll between two steps.
 * @returns {Generator<void, Survey>}
 */
export function* survey(large, band) {
  /** @type {Survey} */
  const found = { pieces: [], containers: [large], scrolled: [] };
  for (const container of found.containers) {
    const isScroller = scrolls(container);
    const children = [...(shadowRootOf(container)?.children ?? []), ...container.children];
    for (const child of isScroller ? children : yield* inBand(children, large, band)) {
      yield;
      if (!isLarge(child)) found.pieces.push(child);
      else (isScroller || !canOpen(child) ? found.scrolled : found.containers).push(child);
    }
  }
  return found;
}

/**
 * @param {Element[]} elements
 * @param {Element} large
 * @param {{top: number, bottom: number}} band
 * @returns {Generator<void, Element[]>}
 */
function* inBand(elements, large, band) {
  const found = [];
  for (let from = 0; from < elements.length; from += MEASURED_AT_A_TIME) {
    const origin = topOf(large);
    for (const element of elements.slice(from, from + MEASURED_AT_A_TIME)) {
      const { top, bottom, height } = element.getBoundingClientRect();
      // An element with no height may hold others that are placed anywhere.
      if (height === 0 || (bottom - origin >= band.top && top - origin <= band.bottom)) found.push(element);
    }
    yield;
  }
  return found;
}
