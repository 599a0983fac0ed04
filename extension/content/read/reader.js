/** Reads one passage off the page: what is shown, and not what is hidden, code, or another passage's. */

import { enter } from "../find/context.js";
import { isElement, isText, lineage, shadowRootOf } from "../tree.js";
import { Transcript } from "./transcript.js";

/** @import { Context } from "../find/context.js" */

const BLOCK_TAGS = /^(div|p|pre|blockquote|ul|ol|li|table|aside|header|footer|section|article|h\d)$/;
const EMOJI = /^\p{Extended_Pictographic}\P{L}{0,12}$/u;

/**
 * Whether an element, and so all that is in it, is kept from the eye.
 * @param {Element} element
 * @returns {boolean}
 */
function isCollapsed(element) {
  const style = getComputedStyle(element);
  if (style.display === "contents") return lineage(element).slice(1, 2).some(isCollapsed);
  const forScreenReaders = style.position === "absolute" && (style.clip !== "auto" || style.clipPath === "inset(50%)");
  return forScreenReaders || !element.checkVisibility();
}

/**
 * Sites hide a custom element until its script arrives. Nothing announces that, so its text is read at once.
 * @param {Element} element
 */
function awaitsItsScript(element) {
  const undefinedElement = element.closest(":not(:defined)");
  return undefinedElement !== null && getComputedStyle(undefinedElement).visibility !== "visible";
}

/** @type {(element: Element, style: CSSStyleDeclaration) => boolean} */
const hidesText = (element, style) =>
  (style.visibility !== "visible" && !awaitsItsScript(element)) || style.fontSize === "0px";

/** @param {Element} element */
export const isHidden = (element) => isCollapsed(element) || hidesText(element, getComputedStyle(element));

/**
 * @param {Context} context
 * @returns {{own: import("./text-map.js").TextMap, quoted: import("./text-map.js").TextMap, hidden: Element[]}}
 */
export function readPassage(context) {
  const transcript = new Transcript();
  /** @type {Element[]} */
  const hidden = [];

  /** @type {(element: Element) => void} */
  const passOver = (element) => {
    transcript.interrupt();
    const code = element.localName === "code" ? (element.textContent ?? "").trim() : "";
    if (code && !/[\n`]/.test(code) && getComputedStyle(element).display === "inline") {
      transcript.writeUnmarkable(`\`${code}\``);
    } else if (BLOCK_TAGS.test(element.localName)) transcript.breakLine();
    else transcript.space();
  };

  /** @type {(element: Element, around: Context) => void} */
  const read = (element, around) => {
    if (isCollapsed(element)) {
      if (element.firstChild || element === context.owner) hidden.push(element);
      return transcript.interrupt();
    }
    if (element.localName === "br") return transcript.breakLine();
    if (element.localName === "img") {
      const alt = element.getAttribute("alt") ?? "";
      return EMOJI.test(alt) ? transcript.writeUnmarkable(alt) : transcript.space();
    }
    const style = getComputedStyle(element);
    const { display } = style;
    const edge = () => {
      if (display.startsWith("inline-") || display === "table-cell") transcript.space();
      else if (display !== "inline" && display !== "contents") transcript.breakLine();
    };
    const textIsHidden = hidesText(element, style);
    if (textIsHidden) hidden.push(element);

    edge();
    const shadow = shadowRootOf(element);
    for (const parent of shadow ? [shadow, element] : [element]) {
      if (shadow) transcript.interrupt();
      for (let node = parent.firstChild; node; node = node.nextSibling) {
        if (isText(node)) {
          if (textIsHidden) transcript.interrupt();
          else transcript.write(node, node.data.includes("\n") && style.whiteSpaceCollapse !== "collapse");
        } else if (isElement(node)) {
          const inner = enter(around, node);
          if (inner?.owner === context.owner) read(node, inner);
          else passOver(node);
        }
      }
    }
    if (shadow) transcript.interrupt();
    edge();
  };

  if (!(/** @type {HTMLElement} */ (context.owner).isContentEditable)) read(context.owner, context);
  return { own: transcript.own, quoted: transcript.quoted, hidden };
}
