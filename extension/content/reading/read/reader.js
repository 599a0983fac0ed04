/** Reads one passage off the page: what is shown, and not what is hidden or another passage's. */

import { onlyQuotes } from "../../../shared/quoted-lines.js";
import { codeIn, saysMoreThan } from "../find/asides.js";
import { enter } from "../find/context.js";
import { isElement, isText, shadowRootOf } from "../../tree.js";
import { lineage } from "../../ui/ancestry.js";
import { TextMap } from "./text-map.js";
import { writeCode, writeText } from "./transcript.js";

/** @import { Context } from "../find/context.js" */

const BLOCK_TAGS = /^(div|p|pre|blockquote|ul|ol|li|table|aside|header|footer|section|article|h\d)$/;
const EMOJI = /^\p{Extended_Pictographic}\P{L}{0,12}$/u;

/**
 * Whether an element, and so all that is in it, is kept from the eye.
 * @param {Element} element
 * @param {CSSStyleDeclaration} [style]
 * @returns {boolean}
 */
function isCollapsed(element, style = getComputedStyle(element)) {
  if (style.display === "contents") return lineage(element).slice(1, 2).some((parent) => isCollapsed(parent));
  return isForScreenReaders(style) || !element.checkVisibility();
}

/** @param {CSSStyleDeclaration} style */
const isForScreenReaders = ({ position, clip, clipPath }) =>
  position === "absolute" && (clip !== "auto" || clipPath === "inset(50%)");

/**
 * Inside a comment's body, what is hidden is its writer's. Elsewhere it may be a menu or a message of the site's.
 * @param {Element} element
 * @param {Context} context
 */
function staysHidden(element, { owner, kind, inBody }) {
  const style = getComputedStyle(element);
  return element !== owner && (isForScreenReaders(style) || (style.display === "none" && kind !== "rule" && !inBody));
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

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} [style]
 */
export const isHidden = (element, style = getComputedStyle(element)) => isCollapsed(element, style) || hidesText(element, style);

/**
 * A comment may fall into several passages, of which one holds only the lines that it quotes.
 * @param {Context} context
 * @param {string} text
 */
function isAside({ kind, owner, whole }, text) {
  return kind === "aside" || (whole !== null && whole !== owner && onlyQuotes(text) && saysMoreThan(whole, owner));
}

/**
 * @param {Context} context
 * @param {{unfolded?: boolean}} [options] Unfolded, it is read as if every spoiler and collapsed part were open.
 * @returns {{map: TextMap, isAside: boolean, hidden: Element[]}}
 */
export function readPassage(context, { unfolded = false } = {}) {
  /** @param {Element} element */
  const isLeftOut = (element) => (unfolded ? staysHidden(element, context) : isCollapsed(element));
  const map = new TextMap();
  /** @type {Element[]} */
  const hidden = [];

  /** @type {(element: Element) => void} */
  const passOver = (element) => {
    map.interrupt();
    map.separate(BLOCK_TAGS.test(element.localName) ? "\n" : " ");
  };

  /** @type {(code: Element) => void} */
  const readCode = (code) => {
    if (!unfolded && isHidden(code)) hidden.push(code);
    else writeCode(map, code, getComputedStyle(code).display.startsWith("inline"));
  };

  /** @type {(element: Element, around: Context) => void} */
  const read = (element, around) => {
    if (isLeftOut(element)) {
      if (element.firstChild || element === context.owner) hidden.push(element);
      return map.interrupt();
    }
    if (element.localName === "br") return map.separate("\n");
    if (element.localName === "img") {
      const alt = element.getAttribute("alt") ?? "";
      return EMOJI.test(alt) ? map.append(alt) : map.separate(" ");
    }
    const style = getComputedStyle(element);
    const { display } = style;
    const edge = () => {
      if (display.startsWith("inline-") || display === "table-cell") map.separate(" ");
      else if (display !== "inline" && display !== "contents") map.separate("\n");
    };
    const textIsHidden = !unfolded && hidesText(element, style);
    if (textIsHidden) hidden.push(element);

    edge();
    const shadow = shadowRootOf(element);
    for (const parent of shadow ? [shadow, element] : [element]) {
      if (shadow) map.interrupt();
      for (let node = parent.firstChild; node; node = node.nextSibling) {
        if (isText(node)) {
          if (textIsHidden) map.interrupt();
          else writeText(map, node, node.data.includes("\n") && style.whiteSpaceCollapse !== "collapse");
        } else if (isElement(node)) {
          const code = codeIn(node);
          const inner = code ? null : enter(around, node);
          const { length } = map.text;
          if (code) readCode(code);
          else if (inner?.owner === context.owner) read(node, inner);
          else passOver(node);
          if (code || node.localName === "img") map.fixFrom(length);
          else if (node instanceof HTMLAnchorElement && node.href) map.fixFrom(length, node.href);
        }
      }
    }
    if (shadow) map.interrupt();
    edge();
  };

  if (!(/** @type {HTMLElement} */ (context.owner).isContentEditable)) read(context.owner, context);
  return { map, isAside: isAside(context, map.text), hidden };
}
