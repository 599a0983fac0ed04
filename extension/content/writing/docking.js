/** Keeps the chip or the panel by its editor, where it hides least: never the Post button if it can be helped. */

import { OVERLAY_TAG } from "../ui/overlay.js";
import { follow, intersection, unclippedPart, viewport } from "../ui/placement.js";

/** @typedef {(editor: DOMRect, ours: DOMRect) => [number, number]} Spot Gives the top left corner. */

const GAP = 6;
const CONTROLS = "button, input, select, textarea, label, summary, iframe, [role=button]";
const COST = { control: 30, draft: 2, link: 1 };

/** @type {Spot[]} In order of preference. */
const SPOTS = [
  (editor) => [editor.left, editor.bottom + GAP],
  (editor, ours) => [editor.right - ours.width, editor.bottom + GAP],
  (editor, ours) => [editor.right - ours.width, editor.top - GAP - ours.height],
  (editor, ours) => [editor.left, editor.top - GAP - ours.height],
  (editor) => [editor.right + GAP, editor.top],
  (editor, ours) => [editor.right - ours.width - 3 * GAP, editor.bottom - ours.height - GAP],
  // Under the row of buttons that usually follows an editor.
  (editor) => [editor.left, editor.bottom + 10 * GAP],
];

/**
 * @param {HTMLElement} ours
 * @param {HTMLElement} editor
 * @param {AbortSignal} signal
 * @param {(inView: boolean) => void} onMove Called before each placing.
 */
export function dock(ours, editor, signal, onMove) {
  let spot = SPOTS[0];
  let chosenFor = "";
  const update = () => {
    const whole = editor.getBoundingClientRect();
    const visible = intersection(unclippedPart(editor, whole), viewport());
    onMove(visible.width > 0 && visible.height > 0);
    const size = ours.getBoundingClientRect();
    if (signal.aborted || !size.width) return;

    const boxAt = (/** @type {Spot} */ candidate) => insideWindow(candidate(visible, size), size);
    // Scrolling that carries both along changes nothing about what is hidden.
    const layout = () => {
      const { x, y } = boxAt(spot);
      return [x - whole.x, y - whole.y, size.width, size.height, whole.width, whole.height].map(Math.round).join();
    };
    if (layout() !== chosenFor) {
      spot = cheapest([spot, ...SPOTS], (candidate) => costOfHiding(boxAt(candidate), editor));
      chosenFor = layout();
    }
    const { x, y } = boxAt(spot);
    Object.assign(ours.style, { left: `${x}px`, top: `${y}px` });
  };
  follow(editor, update, signal, [ours]);
}

/**
 * @param {Spot[]} spots
 * @param {(spot: Spot) => number} costOf
 */
function cheapest(spots, costOf) {
  let best = { spot: spots[0], cost: Infinity };
  for (const spot of new Set(spots)) {
    const cost = costOf(spot);
    if (cost < best.cost) best = { spot, cost };
    if (cost === 0) break;
  }
  return best.spot;
}

/**
 * @param {[number, number]} corner
 * @param {DOMRect} size
 */
function insideWindow([left, top], { width, height }) {
  const view = viewport();
  const clamp = (/** @type {number} */ value, /** @type {number} */ most) => Math.max(GAP, Math.min(value, most - GAP));
  return new DOMRect(clamp(left, view.width - width), clamp(top, view.height - height), width, height);
}

/**
 * Samples what lies under `box`, closely enough to meet any button.
 * @param {DOMRect} box
 * @param {HTMLElement} editor
 */
function costOfHiding(box, editor) {
  const root = /** @type {Document | ShadowRoot} */ (editor.getRootNode());
  const [columns, rows] = [Math.ceil(box.width / 36), Math.ceil(box.height / 20)];
  let cost = 0;
  for (let column = 0; column <= columns; column++) {
    for (let row = 0; row <= rows; row++) {
      const hidden = pageElementAt(root, box.x + (box.width * column) / columns, box.y + (box.height * row) / rows);
      if (!hidden) continue;
      if (editor.contains(hidden)) cost += COST.draft;
      else if (hidden.closest(CONTROLS)) cost += COST.control;
      else if (hidden.closest("a[href]:not([href^='#'], [href^='javascript:'])")) cost += COST.link;
      else if (getComputedStyle(hidden).cursor === "pointer") cost += COST.control;
    }
  }
  return cost;
}

/**
 * @param {Document | ShadowRoot} root
 * @param {number} x
 * @param {number} y
 * @returns {Element | undefined}
 */
function pageElementAt(root, x, y) {
  const found = root.elementsFromPoint(x, y).find((element) => element.localName !== OVERLAY_TAG);
  const inner = found?.shadowRoot?.elementFromPoint(x, y);
  return inner ?? found;
}
