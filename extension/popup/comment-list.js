/** The page's toxic comments, worst first. Each is a button that jumps to it. */

import { LISTED } from "../shared/categories.js";
import { build, button, byId, redraw } from "../shared/views/elements.js";
import { categoryTag, markedText } from "../shared/views/marked-text.js";

/** @import { Settings } from "../shared/settings.js" */
/** @import { TabComment } from "../shared/tab.js" */

const AT_A_TIME = 50;

/** @param {TabComment} comment */
const keyOf = ({ frameId, id }) => `${frameId}-${id}`;

export class CommentList {
  #list = byId("comments");
  #limit = AT_A_TIME;
  /** @type {TabComment[]} */
  #comments = [];
  /** @type {Settings["mode"]} */
  #mode = "highlight";
  #onJump;

  /** @param {(comment: TabComment) => void} onJump */
  constructor(onJump) {
    this.#onJump = onJump;
    byId("more").addEventListener("click", () => {
      const firstNew = this.#limit;
      this.#limit += AT_A_TIME;
      this.#draw();
      this.#buttons[firstNew]?.focus();
    });
    this.#list.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /**
   * @param {TabComment[]} comments
   * @param {Settings["mode"]} mode
   */
  show(comments, mode) {
    [this.#comments, this.#mode] = [comments.toSorted((a, b) => b.severity - a.severity), mode];
    this.#draw();
  }

  scrollToCurrent() {
    this.#list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }

  get #buttons() {
    return [...this.#list.querySelectorAll("button")];
  }

  #draw() {
    const shown = this.#comments.slice(0, this.#limit);
    const content = shown.map((comment) => [keyOf(comment), comment.text, comment.spans, comment.category, comment.score]);
    redraw(this.#list, [content, this.#mode], () => shown.map((comment) => this.#item(comment)));

    const latest = this.#comments.reduce((time, { visitedAt }) => Math.max(time, visitedAt), 0);
    for (const [index, item] of this.#buttons.entries()) {
      item.ariaCurrent = latest > 0 && shown[index].visitedAt === latest ? "true" : null;
    }
    // The list is one stop for Tab, and the arrow keys move within it.
    if (!this.#list.querySelector("[tabindex='0']")) this.#buttons[0]?.setAttribute("tabindex", "0");

    const left = this.#comments.length - shown.length;
    byId("more").hidden = left === 0;
    byId("more").textContent = `Show more (${left} left)`;
  }

  /** @param {TabComment} comment */
  #item(comment) {
    const heading = build("span", { class: "row" }, categoryTag(comment.category));
    // A word from the user's own list is no judgement of the model's.
    if (comment.category !== LISTED) {
      const title = "How likely the comment is to be toxic";
      heading.append(build("span", { class: "muted push", title }, `${Math.round(comment.score * 100)}%`));
    }
    const excerpt = build("span", { class: "excerpt", dir: "auto", lang: comment.language }, ...markedText(comment, this.#mode));
    const attributes = { class: "comment", tabindex: "-1", "data-key": keyOf(comment) };
    const item = button(attributes, () => this.#onJump(comment), heading, excerpt);
    item.addEventListener("focus", () => {
      for (const other of this.#buttons) other.tabIndex = other === item ? 0 : -1;
    });
    return build("li", {}, item);
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const buttons = this.#buttons;
    const at = buttons.findIndex((item) => item === event.target);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    buttons[to]?.focus();
  }
}
