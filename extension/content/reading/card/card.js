/** The card that opens on a highlight: why it is marked, a civil version, and ways to disagree. */

import { categoryLabel } from "../../../shared/categories.js";
import { UNCHECKED } from "../../../shared/languages.js";
import { focusedElement } from "../../ui/ancestry.js";
import { copyButton } from "../../ui/copy.js";
import { createDialog } from "../../ui/dialog.js";
import { build, button, symbolButton } from "../../ui/elements.js";
import { createOverlay } from "../../ui/overlay.js";
import { follow, intersection, placeBeside, unclippedPart, viewport } from "../../ui/placement.js";
import { civilVersions } from "../../ui/rephrasing.js";
import { SUGGESTIONS_CSS, Suggestions } from "../../ui/suggestions.js";
import { changedSentences, withAddresses } from "./replacements.js";

/** @import { Analysis, Checker, Edit, Span } from "../../../shared/types.js" */
/** @import { Fixture } from "./replacements.js" */

/**
 * @typedef {object} CardOptions
 * @property {Range} range What the card points at.
 * @property {string} text The comment's own text, or the selection.
 * @property {Analysis | null} analysis Null when the check failed.
 * @property {string} [error] Why it failed.
 * @property {Span | null} [span] The words that were clicked.
 * @property {Fixture[]} [fixtures] The links and code in `text`.
 * @property {AbortSignal} [signal] Aborted when the comment is edited, removed or no longer marked.
 * @property {Checker} checker
 * @property {(replacements: Edit[], previousFocus: HTMLElement | null) => void} [onShowInPlace]
 * @property {() => void} [onDismiss]
 * @property {(word: string) => void} [onAllowWord]
 */

const CARD_CSS = `${SUGGESTIONS_CSS}
.footer { margin: 0 -14px -6px; padding: 6px 8px 0; gap: 4px; border-top: 1px solid var(--line); }
.footer .clipped { flex: initial; }
`;

/** @type {AbortController | undefined} */
let openedCard;

export function closeCard() {
  openedCard?.abort();
  openedCard = undefined;
}

/** @param {CardOptions} options */
export function openCard(options) {
  closeCard();
  if (options.signal?.aborted) return;
  openedCard = new AbortController();
  const { signal } = openedCard;
  options.signal?.addEventListener("abort", closeCard, { signal });

  const near = elementAround(options.range);
  const { host, layer } = createOverlay({ near, signal, css: CARD_CSS });
  const previousFocus = /** @type {HTMLElement | null} */ (focusedElement());
  const leave = () => {
    closeCard();
    previousFocus?.focus({ preventScroll: true });
  };

  const offer = isMarked(options) ? createOffer(options, signal, previousFocus) : null;
  const onArrow = (/** @type {number} */ step) => offer?.suggestions.turn(step);
  const card = createDialog({ name: "unbarb", layer, signal, onEscape: leave, onArrow });
  const close = symbolButton("×", "Close", leave);
  close.classList.add("push");
  card.append(build("div", { class: "row" }, ...heading(options), close));
  if (offer) card.append(offer.suggestions.element, offer.actions, ...footer(options, leave));
  else card.append(verdict(options));

  /** @param {PointerEvent} event */
  const closeIfOutside = (event) => {
    if (event.target !== host && !card.matches(":hover")) closeCard();
  };
  window.addEventListener("pointerdown", closeIfOutside, { capture: true, signal });
  keepBeside(card, options.range, near, signal);
  card.focus({ preventScroll: true });
  void offer?.suggestions.load();
}

/** @param {CardOptions} options */
function isMarked({ analysis }) {
  return analysis !== null && (analysis.toxic || analysis.spans.length > 0);
}

/** @param {CardOptions} options */
function heading(options) {
  const { analysis, span } = options;
  if (!analysis || !isMarked(options)) return [build("h2", { class: "title" }, "unbarb")];
  const words = (span ? [span] : analysis.spans).map(({ text }) => `“${text}”`).join(", ");
  return [
    build("h2", { class: "title tag" }, categoryLabel(span?.category ?? analysis.category)),
    build("span", { class: "note clipped", lang: words ? analysis.language : "en" }, words || "The text as a whole"),
  ];
}

/**
 * What to say of a selection that has nothing to rephrase.
 * @param {CardOptions} options
 */
function verdict({ analysis, error }) {
  if (!analysis) return build("p", { class: "note alert", role: "alert" }, error ?? "The text could not be checked.");
  return build("p", { class: "note", role: "status" }, analysis.checked ? "Nothing toxic found." : UNCHECKED);
}

/**
 * @param {CardOptions} options
 * @param {AbortSignal} signal
 * @param {HTMLElement | null} previousFocus
 */
function createOffer(options, signal, previousFocus) {
  const { text, analysis, span, fixtures = [], checker, onShowInPlace } = options;
  const actions = build("div", { class: "row wrap", hidden: "" });
  const suggestions = new Suggestions({
    original: text,
    request: () => civilVersions(checker, text, (span ?? analysis?.spans[0])?.start ?? 0, analysis),
    onChange: () => (actions.hidden = suggestions.current === null),
    signal,
  });

  if (onShowInPlace) {
    const show = () => {
      closeCard();
      onShowInPlace(changedSentences(text, suggestions.edits, fixtures), previousFocus);
    };
    actions.append(button("Show in place", show, { class: "primary" }));
  }
  suggestions.pager.classList.add("push");
  actions.append(copyButton("Copy", () => withAddresses(text, suggestions.edits, fixtures)), suggestions.pager);
  return { suggestions, actions };
}

/**
 * @param {CardOptions} options
 * @param {() => void} leave
 */
function footer({ span, onDismiss, onAllowWord }, leave) {
  /**
   * @param {string} label
   * @param {string} title
   * @param {() => void} action
   */
  const choice = (label, title, action) => {
    const choose = () => {
      leave();
      action();
    };
    return button(label, choose, { class: "quiet", title });
  };
  const choices = [];
  if (onDismiss) choices.push(choice("Dismiss this comment", "It is not toxic: remove its marks", onDismiss));
  if (onAllowWord && span) {
    const allow = choice(`Allow “${span.text}”`, "Never mark this, on any site", () => onAllowWord(span.text));
    allow.classList.add("clipped");
    choices.push(allow);
  }
  return choices.length ? [build("div", { class: "row footer" }, ...choices)] : [];
}

/**
 * Follows the words, and closes the card once they have left the page or been scrolled away.
 * @param {HTMLElement} card
 * @param {Range} range
 * @param {Element} near
 * @param {AbortSignal} signal
 */
function keepBeside(card, range, near, signal) {
  // A jump from the popup opens the card while the words are still on their way into view.
  let seen = false;
  const update = () => {
    // A selection inside a text box has no box of its own.
    const anchor = (range.getClientRects().length ? range : near).getBoundingClientRect();
    const { width, height } = intersection(unclippedPart(near, anchor), viewport());
    const inView = width > 0 && height > 0;
    if (!near.isConnected || (seen && !inView)) closeCard();
    else placeBeside(card, anchor);
    seen ||= inView;
  };
  follow(near, update, signal, [card]);
}

/** @param {Range} range */
function elementAround({ commonAncestorContainer: node }) {
  if (node.nodeType === Node.ELEMENT_NODE) return /** @type {Element} */ (node);
  return node.parentElement ?? /** @type {ShadowRoot} */ (node.getRootNode()).host ?? document.documentElement;
}
