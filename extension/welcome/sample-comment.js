/** One comment of the sample thread. Its marks and its rephrase are the server's own answers. */

import { askBackground } from "../shared/messages.js";
import { build, button } from "../shared/views/elements.js";
import { categoryTag, markedText } from "../shared/views/marked-text.js";

/** @import { Settings } from "../shared/settings.js" */
/** @import { Analysis } from "../shared/types.js" */

export class SampleComment {
  /** Undefined until the server has answered. */
  /** @type {Analysis | undefined} */
  analysis;
  #verdict = build("span", { class: "row" });
  #body = build("p", { dir: "auto", tabindex: "-1" });
  #civil = build("p", { class: "civil", role: "status" });
  #rephraseButton = button({ class: "small push", hidden: "" }, () => this.#rephrase(), "Rephrase");
  #settings;

  /**
   * @param {string} author
   * @param {string} text
   * @param {() => Settings} settings
   */
  constructor(author, text, settings) {
    this.text = text;
    this.#settings = settings;
    const avatar = build("span", { class: "avatar", "aria-hidden": "true" }, author[0].toUpperCase());
    const byline = build("div", { class: "row" }, build("b", {}, author), this.#verdict, this.#rephraseButton);
    this.element = build("li", {}, avatar, byline, this.#body, this.#civil);
    this.draw();
  }

  /** @param {Settings["mode"]} mode */
  draw(mode = this.#settings().mode) {
    const { analysis, text } = this;
    this.#body.lang = analysis?.language ?? "en";
    this.#rephraseButton.hidden = !analysis?.toxic;
    if (!analysis?.toxic) {
      const answer = analysis?.checked ? "nothing toxic" : "not checked: unbarb does not read this language";
      const verdict = analysis ? answer : "not checked yet";
      this.#verdict.replaceChildren(build("span", { class: "muted" }, verdict));
      return this.#body.replaceChildren(text);
    }
    const { category } = analysis;
    this.#verdict.replaceChildren(categoryTag(category));
    const marked = markedText({ text, spans: analysis.spans, category }, mode);
    if (mode === "highlight") return this.#body.replaceChildren(...marked);
    const reveal = () => {
      this.draw("highlight");
      this.#body.focus();
    };
    this.#body.replaceChildren(button({ class: "reveal", title: "Show" }, reveal, ...marked));
  }

  async #rephrase() {
    this.#civil.replaceChildren("Rephrasing…");
    try {
      const { suggestions, notice } = await askBackground("rephrase", { text: this.text, port: this.#settings().port });
      if (suggestions.length === 0) this.#civil.replaceChildren(notice ?? "unbarb found no civil way to say this.");
      else this.#civil.replaceChildren(build("b", {}, "A civil version"), suggestions[0].text);
    } catch (error) {
      this.#civil.replaceChildren(build("span", { class: "error" }, /** @type {Error} */ (error).message));
    }
  }
}
