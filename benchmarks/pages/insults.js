/** Runs in a saved page: adds an insult to every comment, and reads back what the extension marked. */

(() => {
  const INSULT = "idiot";
  const FORMS = {
    plain: "You are an idiot.",
    "after emoji": "👩‍👩‍👧 🎉 𝒜 You are an idiot.",
    "across tags": "You are an <b>id</b><i>i</i>ot.",
  };

  /** @param {Element} body */
  const lastOwnParagraph = (body) =>
    [...body.querySelectorAll("p")].findLast((p) => !body.contains(p.closest("blockquote, aside, details, pre")));

  /** @type {Record<string, (body: Element, nodes: Node[]) => void>} */
  const PLACES = {
    "at the end": (body, nodes) => body.append(...nodes),
    "at the start": (body, nodes) => body.prepend(...nodes),
    "in a new paragraph": (body, nodes) => body.appendChild(document.createElement("p")).append(...nodes),
    "in the last paragraph": (body, nodes) => (lastOwnParagraph(body) ?? body).append(...nodes),
  };

  /** @type {{form: string, place: string, sentence: Range, word: Range}[]} */
  const added = [];

  /**
   * A range over some of the characters of a run of nodes.
   * @param {Text[]} texts
   * @param {number} start
   * @param {number} end
   */
  function rangeOver(texts, start, end) {
    const range = new Range();
    let offset = 0;
    for (const text of texts) {
      if (offset <= start && start < offset + text.length) range.setStart(text, start - offset);
      if (offset < end && end <= offset + text.length) range.setEnd(text, end - offset);
      offset += text.length;
    }
    return range;
  }

  /**
   * Forms and places take turns, so that any twelve comments in a row have every pairing.
   * @param {string} selector
   * @param {number} shift Gives each comment another pairing.
   */
  function add(selector, shift) {
    for (const [index, body] of document.querySelectorAll(selector).entries()) {
      const [form, html] = Object.entries(FORMS)[(index + shift) % Object.keys(FORMS).length];
      const [place, insert] = Object.entries(PLACES)[(index + shift) % Object.keys(PLACES).length];
      const nodes = [...new Range().createContextualFragment(` ${html} `).childNodes];
      insert(body, nodes);
      const texts = nodes.map((node) => /** @type {Text} */ (node.firstChild ?? node));
      const said = texts.map((text) => text.data).join("");
      const start = said.indexOf(INSULT);
      const [sentence, word] = [rangeOver(texts, 0, said.length), rangeOver(texts, start, start + INSULT.length)];
      added.push({ form, place, sentence, word });
    }
  }

  const marks = () =>
    [...CSS.highlights].flatMap(([name, ranges]) => (name.startsWith("unbarb-") ? /** @type {Range[]} */ ([...ranges]) : []));

  /** @type {(a: Range, b: Range) => boolean} */
  const overlap = (a, b) =>
    a.startContainer.getRootNode() === b.startContainer.getRootNode() &&
    a.compareBoundaryPoints(Range.END_TO_START, b) < 0 &&
    a.compareBoundaryPoints(Range.START_TO_END, b) > 0;

  /** An insult is exact when one mark lies on its characters, and no other mark touches its sentence. */
  function outcomes() {
    const all = marks();
    return added.map(({ form, place, sentence, word }) => {
      const near = all.filter((mark) => overlap(mark, sentence));
      const exact = near.length === 1 && overlap(near[0], word) && near[0].toString() === INSULT;
      const shown = Boolean(word.startContainer.parentElement?.checkVisibility({ visibilityProperty: true }));
      return { form, place, exact, shown, marked: near.map(String) };
    });
  }

  /**
   * Every comment with its marks, and the marks that are in none.
   * @param {string} selector
   */
  function marksByComment(selector) {
    const bodies = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
    const all = marks();
    /** @param {Range} mark */
    const bodyOf = (mark) => bodies.findLast((body) => body.contains(mark.startContainer));
    return {
      comments: bodies.map((body) => {
        const marked = all.filter((mark) => bodyOf(mark) === body).map(String);
        return { marked, text: marked.length > 0 ? body.innerText : "" };
      }),
      elsewhere: all
        .filter((mark) => !bodyOf(mark))
        .map((mark) => ({ marked: [String(mark)], text: mark.startContainer.parentElement?.innerText ?? "" })),
    };
  }

  Object.assign(window, { insults: { add, outcomes, marksByComment } });
})();
