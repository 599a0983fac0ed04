/**
 * Divides a page's text into passages. Each text node has one owner, the element whose passage it is in, and
 * that follows from its ancestors alone, so any part of a page can be looked at again by itself.
 */

import { isElement, isText, lineage } from "../tree.js";
import { roleOf } from "./names.js";
import { SITE_RULES } from "./site-rules.js";
import { looksLikeDate } from "./wording.js";

/**
 * @typedef {object} Context
 * @property {Element} owner
 * @property {"rule" | "aside" | "body" | "text" | "item" | "list" | "plain"} kind Why the owner is one.
 * @property {boolean} furniture In a byline, a menu or the like, where only a named comment counts.
 * @property {boolean} link
 * @property {boolean} certain Inside something named as a comment or a list of them.
 * @property {boolean} inBody Inside something named as the text of a post.
 * @property {boolean} editorial
 * @property {Element | null} item The nearest element that may be one whole post.
 */

/** @param {string} words */
const setOf = (words) => new Set(words.split(" "));

const IGNORED_TAGS = setOf(
  "head script style noscript template svg math canvas video audio iframe object textarea input select button " +
    "nav menu code kbd samp rt",
);
const IGNORED_ROLES = setOf("navigation menu menubar toolbar tablist search textbox searchbox combobox code");
const FURNITURE_TAGS = setOf("header footer aside time cite address label legend figcaption th dt summary");
const FURNITURE_ROLES = setOf("banner contentinfo complementary grid listbox alert status tooltip");
const CONTAINER_TAGS = setOf("div td section article main body form fieldset details dialog center dd");
const HEADING = /^h[1-6]$/;
/** How older forums open a quotation and a signature that have no name. */
const QUOTE_LABEL = /^\s*(quote|zitat|citation|cita|цитата):?\s*$/i;
const SIGNATURE_RULE = /^\s*_{10,}\s*$/;
const MOST_SIBLINGS = 8;

/** A wrapper that is misnamed, such as "layout-sidebar" around a whole page, gives itself away by its size. */
const MOST_ELEMENTS = { detail: 60, navigation: 400, aside: 400, code: 5000 };

/** @param {"body" | "quote" | "skip"} part */
const selectorFor = (part) => SITE_RULES.flatMap((rule) => rule[part] ?? []).join(", ") || ":not(*)";
const [RULE_BODY, RULE_QUOTE, RULE_SKIP] = [selectorFor("body"), selectorFor("quote"), selectorFor("skip")];

/** @type {(element: Element, limit: number) => boolean} */
const isSmall = (element, limit) => !element.getElementsByTagName("*")[limit];

/** @type {(node: Node | null) => boolean} */
const isWords = (node) => node !== null && isText(node) && /\S/.test(node.data);

/** @param {Element} element */
function isIgnored(element) {
  const editable = element.getAttribute("contenteditable");
  return (
    IGNORED_TAGS.has(element.localName) ||
    IGNORED_ROLES.has(element.getAttribute("role") ?? "") ||
    (editable !== null && editable !== "false") ||
    element.localName.startsWith("unbarb-")
  );
}

/**
 * Guestbooks print bylines and comments as one long run of paragraphs.
 * @param {Element} paragraph
 */
function followsByline(paragraph) {
  if (!paragraph.parentElement?.children[MOST_SIBLINGS]) return false;
  let sibling = paragraph.previousElementSibling;
  for (let count = 0; sibling?.localName === "p" && count < 3; count++, sibling = sibling.previousElementSibling) {
    if (sibling.firstElementChild && looksLikeDate(sibling.textContent ?? "")) return true;
  }
  return false;
}

/**
 * Feeds make a whole post a link. With a heading, it is an article's teaser.
 * @param {Element} link
 */
const isLinkedPost = (link) =>
  link.childElementCount > 1 && Boolean(link.querySelector("time") && !link.querySelector("h1, h2, h3, h4"));

/**
 * Whether an element with no telling name sets its text apart from its parent's.
 * @param {Element} element
 * @param {Context} parent
 */
function isContainer(element, parent) {
  const tag = element.localName;
  const named = element.hasAttribute("class") || element.hasAttribute("id");
  if (parent.kind === "body" && !named) return false;
  if (tag === "li") {
    return parent.kind === "list" || named || element.querySelector(parent.inBody ? "time" : "div, p, time") !== null;
  }
  if (tag === "p") return parent.kind === "list" || (parent.kind === "plain" && followsByline(element));
  if (tag.includes("-")) return !isWords(element.previousSibling) && !isWords(element.nextSibling);
  return CONTAINER_TAGS.has(tag);
}

/** @param {Element} element */
function opensAsAside(element) {
  const first = element.firstChild;
  if (element.localName !== "div" || !first) return false;
  if (isWords(first)) return SIGNATURE_RULE.test(/** @type {Text} */ (first).data);
  const label = element.firstElementChild;
  // A comment that merely begins with a quotation goes on after it.
  const holdsOneBlock = label?.nextElementSibling === element.lastElementChild && !isWords(element.lastChild);
  return holdsOneBlock && !label?.firstElementChild && QUOTE_LABEL.test(label?.textContent ?? "");
}

/**
 * Whether nothing beside an element could be the comment's text, which must then be inside it.
 * @param {Element} element
 */
function wrapsTheText(element) {
  const parent = element.parentNode;
  if (!parent || parent.children[MOST_SIBLINGS] || !element.querySelector("p, div")) return false;
  return ![...parent.childNodes].some((node) => {
    if (!isElement(node)) return isWords(node);
    if (node === element || isIgnored(node) || node.matches("a, ul, ol, h3, h4, h5, h6, header, footer")) return false;
    const role = roleOf(node);
    return !role.detail && !role.list && !role.item && /\S/.test(node.textContent ?? "");
  });
}

/**
 * @param {Element} element
 * @param {ReturnType<typeof roleOf>} role
 * @param {Context} parent
 */
function isFurniture(element, role, parent) {
  if (isWords(element.previousSibling) && element.localName !== "time") return false; // Part of a sentence.
  if (HEADING.test(element.localName)) return parent.kind !== "body" && parent.kind !== "text";
  return Boolean(
    FURNITURE_TAGS.has(element.localName) ||
      FURNITURE_ROLES.has(element.getAttribute("role") ?? "") ||
      (role.detail && isSmall(element, MOST_ELEMENTS.detail) && !(role.vague && wrapsTheText(element))) ||
      (role.navigation && isSmall(element, MOST_ELEMENTS.navigation)),
  );
}

/**
 * The context inside an element, or null when nothing in it is ever read.
 * @param {Context} parent
 * @param {Element} element
 * @returns {Context | null}
 */
export function enter(parent, element) {
  if (isIgnored(element)) return null;
  const tag = element.localName;
  if (tag === "body") return { ...parent, owner: element };
  const role = roleOf(element);
  if (tag === "pre" ? !role.body : role.code && isSmall(element, MOST_ELEMENTS.code)) return null;

  /** @type {(kind: Context["kind"], changes?: Partial<Context>) => Context} */
  const own = (kind, changes) => ({ ...parent, owner: element, kind, ...changes });
  if (parent.kind === "aside" && !(role.item && role.certain)) return parent;
  if (element.hasAttributes() && element.matches(RULE_BODY)) {
    return own("rule", { furniture: false, link: false, certain: true });
  }
  const quoted = (tag === "blockquote" || tag === "q") && !role.body && !role.item && !role.list;
  if (quoted || (role.aside && isSmall(element, MOST_ELEMENTS.aside))) return own("aside", { link: false });
  if (parent.kind === "rule") {
    if (element.matches(RULE_QUOTE)) return own("aside");
    return element.matches(RULE_SKIP) ? null : parent;
  }

  if (tag === "a") return !parent.item && isLinkedPost(element) ? own("plain") : { ...parent, link: true };
  const inSentence = !CONTAINER_TAGS.has(tag) && isWords(element.previousSibling);
  if ((role.body || role.item || role.list) && !inSentence) {
    const certain = Boolean(role.certain);
    return own(role.body ? "body" : role.item ? "item" : "list", {
      certain: parent.certain || certain,
      furniture: parent.furniture && !certain && isSmall(parent.owner, MOST_ELEMENTS.detail),
      link: parent.link && !(certain && role.body),
      inBody: Boolean(role.body) || (parent.inBody && !role.item && !role.list),
      editorial: Boolean(role.editorial) || (parent.editorial && !role.item),
      item: role.item ? element : parent.item,
    });
  }
  if (parent.furniture) return parent;
  if (isFurniture(element, role, parent)) return own("plain", { furniture: true });
  if (opensAsAside(element)) return own("aside", { link: false });
  if (role.editorial) return own("plain", { editorial: true });
  if (tag === "article" || element.getAttribute("role") === "article") return own("plain", { item: element });
  // Sites give every paragraph of a body a class such as "text"; they are still one comment.
  if (role.text && !inSentence && !(tag === "p" && parent.kind === "body")) {
    return own("text", { inBody: parent.inBody || (parent.item !== null && Boolean(roleOf(parent.item).item)) });
  }
  return isContainer(element, parent) ? own("plain") : parent;
}

/**
 * The context inside any element of the page.
 * @param {Element} element
 */
export function contextOf(element) {
  const [root, ...rest] = lineage(element).reverse();
  if (document.designMode === "on") return null;
  /** @type {Context | null} */
  let context = {
    owner: root,
    kind: "plain",
    furniture: false,
    link: false,
    certain: false,
    inBody: false,
    editorial: false,
    item: null,
  };
  for (const step of rest) context &&= enter(context, step);
  return context;
}
