/** The part that the card and the writing panel share: fetch suggestions, page through them, or say why not. */

import { UNCHECKED } from "../../shared/languages.js";
import { diffWords } from "./diff.js";
import { DIFFERENCE_CSS, drawDifference } from "./difference.js";
import { build, button, symbolButton } from "./elements.js";

/** @import { Edit } from "../../shared/types.js" */
/** @import { Offer } from "./rephrasing.js" */

/** @type {Record<string, string>} */
const REASONS = {
  not_toxic: "This already reads as civil, so there is nothing to rephrase.",
  unchecked: UNCHECKED,
  not_english: "unbarb rephrases only English, unless its server is started with a language model of your own (--rewriter).",
  no_civil_version: "No civil version found. The harm may be in the message itself, not in its wording.",
};

export const SUGGESTIONS_CSS = `${DIFFERENCE_CSS}
.suggestions { display: flex; flex-direction: column; gap: 8px; }
.suggestions > button { align-self: start; }
.pager { flex: none; gap: 0; color: var(--muted); font-size: 13px; font-variant-numeric: tabular-nums; }
`;

export class Suggestions {
  #status = build("p", { class: "note" });
  #difference = build("p", { class: "difference", dir: "auto", hidden: "" });
  #retry = button("Try again", () => this.load(), { hidden: "" });
  #count = build("span");
  /** @type {string[]} */
  #versions = [];
  /** @type {Map<string, Edit[]> | undefined} */
  #edits;
  #notice = "";
  #index = 0;
  #options;

  element = build("div", { class: "suggestions", "aria-live": "polite" }, this.#status, this.#difference, this.#retry);
  pager = build(
    "div",
    { class: "row pager", hidden: "" },
    symbolButton("‹", "Previous suggestion", () => this.turn(-1)),
    this.#count,
    symbolButton("›", "Next suggestion", () => this.turn(1)),
  );

  /**
   * @param {object} options
   * @param {string} options.original
   * @param {() => Promise<Offer>} options.request
   * @param {() => void} options.onChange Called when another suggestion, or none, is on show.
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    this.#options = options;
  }

  /** The whole text as the suggestion on show would have it. */
  get current() {
    return this.#versions.at(this.#index) ?? null;
  }

  /** What the suggestion on show changes. Only a wording that the server did not make has to be compared. */
  get edits() {
    const { original } = this.#options;
    return this.#edits?.get(this.current ?? original) ?? diffWords(original, this.current ?? original);
  }

  async load() {
    // The focus would otherwise fall to the page along with the hidden button.
    if (this.#retry.matches(":focus")) /** @type {HTMLElement | null} */ (this.element.closest(".panel"))?.focus();
    this.#say("Finding a civil way to say it…");
    const { request, onChange, signal } = this.#options;
    try {
      const { versions, edits, language = "en", reason, notice } = await request();
      this.#difference.lang = language;
      [this.#versions, this.#edits, this.#notice] = [versions, edits, notice ?? ""];
      if (versions.length) this.#draw();
      else this.#say(notice ?? REASONS[reason ?? ""] ?? "There is no suggestion for this text.");
    } catch (error) {
      this.#say(/** @type {Error} */ (error).message, { failed: true });
    }
    if (!signal.aborted) onChange();
  }

  /** @param {number} step */
  turn(step) {
    if (this.#versions.length < 2) return;
    this.#index = (this.#index + step + this.#versions.length) % this.#versions.length;
    this.#draw();
    this.#options.onChange();
  }

  /** @param {string} text The writer's own wording, in place of the suggestion on show. */
  revise(text) {
    this.#versions[this.#index] = text;
    this.element.setAttribute("aria-live", "off");
    this.#draw();
  }

  /**
   * @param {string} message
   * @param {{failed?: boolean}} [options]
   */
  #say(message, { failed = false } = {}) {
    this.#status.textContent = message;
    this.#status.classList.toggle("alert", failed);
    this.#retry.hidden = !failed;
  }

  #draw() {
    this.#status.textContent = this.#notice;
    this.#status.hidden = !this.#notice;
    this.#difference.hidden = false;
    this.#difference.replaceChildren(...drawDifference(this.#options.original, this.edits));
    this.#count.textContent = `${this.#index + 1} of ${this.#versions.length}`;
    this.pager.hidden = this.#versions.length < 2;
  }
}
