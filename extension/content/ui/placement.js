/** Keeps what we draw next to the page element that it is about, without polling. */

import { lineage } from "./ancestry.js";

const MARGIN = 8;
const GAP = 6;

/**
 * Calls `update` now, and again whenever `element` may have moved, changed size or left the page.
 * @param {Element} element
 * @param {() => void} update
 * @param {AbortSignal} signal
 * @param {Element[]} [ours] Our own elements whose size matters too.
 */
export function follow(element, update, signal, ours = []) {
  let frame = 0;
  const soon = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (!signal.aborted) update();
    });
  };
  watchMoves(element, soon, signal, ours);
  update();
}

/**
 * Calls `onMove` at each sign that `element` has moved, which may be many times in a frame.
 * @param {Element} element
 * @param {() => void} onMove
 * @param {AbortSignal} signal
 * @param {Element[]} [ours]
 */
export function watchMoves(element, onMove, signal, ours = []) {
  // Whatever pushes an element along nearly always resizes one of its ancestors.
  const sizes = new ResizeObserver(onMove);
  const ancestors = lineage(element);
  for (const watched of [...ancestors, ...ours]) sizes.observe(watched);
  for (const target of [...ancestors, window]) {
    /** @param {Event} event */
    const listener = (event) => {
      if (event.target === target || target === window) onMove();
    };
    const types = target === window ? ["scroll", "resize"] : ["scroll", "transitionend", "animationend"];
    for (const type of types) target.addEventListener(type, listener, { passive: true, signal });
  }
  // A list that is sorted anew changes no size.
  const moves = new MutationObserver(onMove);
  for (const ancestor of ancestors) moves.observe(ancestor, { childList: true, attributeFilter: ["class", "style"] });
  for (const observer of [sizes, moves]) signal.addEventListener("abort", () => observer.disconnect(), { once: true });
}

/**
 * Puts a fixed panel under `anchor`, or over it where there is more room, and always inside the window.
 * @param {HTMLElement} panel
 * @param {DOMRect} anchor
 */
export function placeBeside(panel, anchor) {
  const view = viewport();
  const { width, height } = panel.getBoundingClientRect();
  const roomBelow = view.height - anchor.bottom - GAP - MARGIN;
  const roomAbove = anchor.top - GAP - MARGIN;
  const top = height <= roomBelow || roomBelow >= roomAbove ? anchor.bottom + GAP : anchor.top - GAP - height;
  panel.style.left = `${Math.max(MARGIN, Math.min(anchor.left, view.width - width - MARGIN))}px`;
  panel.style.top = `${Math.max(MARGIN, Math.min(top, view.height - height - MARGIN))}px`;
}

/** The window, less its scroll bars. */
export function viewport() {
  return new DOMRect(0, 0, visualViewport?.width ?? innerWidth, visualViewport?.height ?? innerHeight);
}

/**
 * The part of `box` that the scrolling and clipping ancestors of `element` let through. It may be empty.
 * @param {Element} element
 * @param {DOMRect} box
 */
export function unclippedPart(element, box) {
  let part = box;
  for (const ancestor of lineage(element)) {
    if (ancestor === document.body || ancestor === document.documentElement) break;
    const { overflow, position, display } = getComputedStyle(ancestor);
    const clips = ancestor !== element && overflow !== "visible" && !["contents", "inline"].includes(display);
    if (clips) part = intersection(part, ancestor.getBoundingClientRect());
    if (position === "fixed") break;
  }
  return part;
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
export function intersection(a, b) {
  const left = Math.max(a.left, b.left);
  const top = Math.max(a.top, b.top);
  const width = Math.max(0, Math.min(a.right, b.right) - left);
  return new DOMRect(left, top, width, Math.max(0, Math.min(a.bottom, b.bottom) - top));
}
