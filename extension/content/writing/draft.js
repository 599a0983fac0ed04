/** A draft as the checker sees it: the writer's own prose, and where each piece of it came from. */

/**
 * @typedef {object} Piece
 * @property {number} start Into the draft's text.
 * @property {number} end
 * @property {"prose" | "break" | "wall" | "fixed"} kind A break between lines may be deleted. A wall (a quotation,
 *   an image, the edge of a list) stays, and is edited around. Fixed text (code, a mention) cannot be edited.
 * @property {number} offset Where prose starts in its text node, or in the textarea's value.
 * @property {Text} [node]
 * @property {Element | null} [link] The link that the prose is in.
 */

/** @typedef {{start: number, end: number, prose: Piece[]}} Run Prose that one selection can safely span. */

export class Draft {
  text = "";
  /** @type {Piece[]} */
  pieces = [];

  /**
   * @param {Piece["kind"]} kind
   * @param {string} text
   * @param {Partial<Piece>} [source]
   */
  add(kind, text, source = {}) {
    this.pieces.push({ offset: 0, ...source, kind, start: this.text.length, end: this.text.length + text.length });
    this.text += text;
  }

  /** @returns {Run[]} */
  runs() {
    /** @type {Piece[][]} */
    const groups = [[]];
    for (const piece of this.pieces) {
      if (piece.kind === "prose") groups[groups.length - 1].push(piece);
      else if (piece.kind !== "break") groups.push([]);
    }
    return groups
      .filter((prose) => prose.length)
      .map((prose) => ({ start: prose[0].start, end: prose[prose.length - 1].end, prose }));
  }

  /**
   * Where a stretch of one run starts and ends in the editor; null if an end is not in prose.
   * @param {number} start
   * @param {number} end
   */
  locate(start, end) {
    const prose = this.runs().find((run) => run.start <= start && end <= run.end)?.prose ?? [];
    const touching = (/** @type {number} */ at) => prose.filter((piece) => piece.start <= at && at <= piece.end);
    const [starts, ends] = [touching(start), touching(end)];
    // Words added at the edge of a link belong outside it.
    const last = (start === end && ends.find((piece) => !piece.link)) || ends[0];
    const first = start === end ? last : starts.at(-1);
    if (!first || !last) return null;
    return {
      from: { node: first.node, offset: first.offset + start - first.start },
      to: { node: last.node, offset: last.offset + end - last.start },
    };
  }

  /**
   * @param {{start: number, end: number}} stretch
   * @returns {Piece | undefined}
   */
  fixedWithin({ start, end }) {
    return this.pieces.find((piece) => piece.kind === "fixed" && piece.start < end && start < piece.end);
  }
}
