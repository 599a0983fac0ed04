/* global DEFAULT_FILTER, byId, counted, make, makeButton, makeCard, number, percent, showDecision */
/* exported Queue */

const PAGE_SIZE = 50;
const FILTER_CONTROLS = /** @type {const} */ (["search", "show", "category", "decision", "order"]);

/** The list under review. Only one page of it is in the document, which keeps a large scan quick. */
class Queue {
  #filter = DEFAULT_FILTER;
  /**
   * Fixed until the filter changes, so that a decision never moves a comment from under the pointer.
   * @type {ScannedComment[]}
   */
  #matches = [];
  #page = 0;
  /** @type {HTMLElement[]} */
  #cards = [];
  /** @type {ScannedComment[]} */
  #decidedInBulk = [];

  /**
   * @param {Finder} finder
   * @param {Decisions} decisions
   */
  constructor(finder, decisions) {
    this.finder = finder;
    this.decisions = decisions;
    decisions.addEventListener("change", () => this.#showDecisions());
    byId("filters").addEventListener("submit", (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#focus(0);
    });
    for (const name of FILTER_CONTROLS) {
      byId(name).addEventListener("input", () => this.#apply({ ...this.#filter, [name]: byId(name).value }));
    }
    const clicks = {
      widen: () => this.#apply({ ...DEFAULT_FILTER, search: this.#filter.search, show: "all" }),
      previous: () => this.#focus((this.#page - 1) * PAGE_SIZE),
      next: () => this.#focus((this.#page + 1) * PAGE_SIZE),
      "keep-rest": () => this.#decideRest("keep"),
      "remove-rest": () => this.#decideRest("remove"),
      "undo-rest": () => this.decisions.set(this.#decidedInBulk.splice(0), undefined),
    };
    for (const [id, action] of Object.entries(clicks)) byId(id).addEventListener("click", action);
    this.#apply(DEFAULT_FILTER);
  }

  /**
   * Lists just what `filter` asks for, and brings the list into view.
   * @param {Partial<ReviewFilter>} filter
   */
  narrow(filter) {
    this.#apply({ ...DEFAULT_FILTER, ...filter });
    byId("review").scrollIntoView();
  }

  /** @param {1 | -1} step */
  move(step) {
    const focused = this.#focused();
    this.#focus(focused === undefined ? this.#page * PAGE_SIZE : focused + step);
  }

  /** @param {Decision} decision */
  decideFocused(decision) {
    const focused = this.#focused();
    if (focused === undefined) return;
    this.decisions.set([this.#matches[focused]], decision);
    this.move(1);
  }

  #focused() {
    const index = this.#cards.findIndex((card) => card.contains(document.activeElement));
    return index < 0 ? undefined : this.#page * PAGE_SIZE + index;
  }

  /** @param {number} index Among all the matches. */
  #focus(index) {
    if (!this.#matches[index]) return;
    const page = Math.floor(index / PAGE_SIZE);
    if (page !== this.#page) this.#showPage(page);
    const card = this.#cards[index % PAGE_SIZE];
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
  }

  /** @param {ReviewFilter} filter */
  #apply(filter) {
    this.#filter = filter;
    this.#matches = this.finder.find(filter);
    this.#decidedInBulk = [];
    for (const name of FILTER_CONTROLS) {
      if (byId(name).value !== filter[name]) byId(name).value = filter[name];
    }
    byId("count").textContent = counted(this.#matches.length, "comment");
    byId("nothing").hidden = this.#matches.length > 0;
    byId("widen").hidden = filter.show === "all";
    this.#showChips();
    this.#showPage(0);
  }

  /** The filters that have no control of their own. */
  #showChips() {
    const { author, bin } = this.#filter;
    const { bins } = this.finder;
    const labels = {
      author: author !== undefined && `By ${author}`,
      bin: bin !== undefined && `Scored ${percent(bin / bins)} to ${percent((bin + 1) / bins)}`,
    };
    byId("narrowed").replaceChildren();
    for (const [name, label] of Object.entries(labels)) {
      if (!label) continue;
      const clear = () => this.#apply({ ...this.#filter, [name]: undefined });
      const chip = byId("narrowed").appendChild(makeButton("", clear, make("bdi", "", label), " ×"));
      chip.title = "Clear this filter";
    }
  }

  /** @param {number} page */
  #showPage(page) {
    this.#page = page;
    this.#cards = this.#matches.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map((comment) =>
      makeCard(comment, {
        decide: (decision) => {
          const takenBack = this.decisions.of(comment) === decision;
          this.decisions.set([comment], takenBack ? undefined : decision);
        },
        showAuthor: () => this.narrow({ show: "all", author: comment.author }),
      }),
    );
    byId("comments").replaceChildren(...this.#cards);
    const pages = Math.ceil(this.#matches.length / PAGE_SIZE);
    byId("pages").hidden = pages < 2;
    byId("page").textContent = `Page ${number(page + 1)} of ${number(pages)}`;
    byId("previous").disabled = page === 0;
    byId("next").disabled = page + 1 >= pages;
    this.#showDecisions();
  }

  #showDecisions() {
    this.#cards.forEach((card, index) => {
      showDecision(card, this.decisions.of(this.#matches[this.#page * PAGE_SIZE + index]));
    });
    const undecided = this.#undecided().length;
    const decided = this.#decidedInBulk.length;
    byId("bulk").hidden = !undecided && !decided;
    byId("bulk-label").textContent = decided
      ? `${counted(decided, "comment")} decided at once.`
      : `${number(undecided)} undecided in this list:`;
    byId("keep-rest").hidden = byId("remove-rest").hidden = decided > 0;
    byId("undo-rest").hidden = !decided;
  }

  #undecided() {
    return this.#matches.filter((comment) => !this.decisions.of(comment));
  }

  /** @param {Decision} decision */
  #decideRest(decision) {
    this.#decidedInBulk = this.#undecided();
    this.decisions.set(this.#decidedInBulk, decision);
    byId("undo-rest").focus();
  }
}
