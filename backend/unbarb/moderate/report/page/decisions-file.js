/* global FORMULA, byId, counted, make, number */
/* exported setUpDecisionsFile */

const EXPORTED_COLUMNS = "decision row line id author url score categories text key decided_at date file".split(" ");
const NOT_DECISIONS = "This file holds no decisions. Choose a CSV file made by Export decisions.";

/**
 * @param {string} name Of the scanned file.
 * @param {ScannedComment[]} comments
 * @param {Decisions} decisions
 */
function setUpDecisionsFile(name, comments, decisions) {
  byId("export").addEventListener("click", () => {
    const stem = name.replace(/(\.\w+)?(\.(gz|zst|bz2|xz))?$/, "");
    download(`${stem}-decisions.csv`, decisionsAsCsv(comments, decisions));
  });
  const picker = byId("import-file");
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    if (!file) return;
    const text = await file.text();
    // Otherwise choosing the same file again would do nothing.
    picker.value = "";
    Object.assign(byId("imported"), { hidden: false, textContent: importDecisions(text, comments, decisions) });
  });
}

/**
 * @param {ScannedComment[]} comments
 * @param {Decisions} decisions
 */
function decisionsAsCsv(comments, decisions) {
  const rows = [EXPORTED_COLUMNS];
  for (const comment of comments) {
    const [decision, time] = decisions.entryOf(comment) ?? ["open", 0];
    if (decision === "open") continue;
    /** @type {Record<string, unknown>} */
    const values = { ...comment, decision, categories: comment.category };
    if (time) values.decided_at = new Date(time).toISOString();
    rows.push(EXPORTED_COLUMNS.map((column) => String(values[column] ?? "")));
  }
  // The byte-order mark tells Excel that this is UTF-8.
  return `\ufeff${rows.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("")}`;
}

/** @param {string} value */
function csvCell(value) {
  return `"${FORMULA.test(value) ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

/**
 * @param {string} csv
 * @param {ScannedComment[]} comments
 * @param {Decisions} decisions
 * @returns {string} What happened, for the moderator.
 */
function importDecisions(csv, comments, decisions) {
  const rows = readCsv(csv).filter((row) => row.decision);
  if (rows.length === 0) return NOT_DECISIONS;
  if (!rows.every((row) => /^(keep|remove)$/i.test(row.decision))) {
    return "Nothing was imported: a decision in this file is neither keep nor remove. Correct it and import again.";
  }
  const find = keyFinder(comments);
  /** @type {[string, Entry][]} */
  const entries = rows.flatMap((row) => {
    const choice = /** @type {Decision} */ (row.decision.toLowerCase());
    const key = row.key || find(row);
    return key ? [[key, [choice, Date.parse(row.decided_at) || 0]]] : [];
  });
  decisions.merge(entries, true);

  const listed = new Set(comments.map(({ key }) => key));
  const here = entries.filter(([key]) => listed.has(key));
  const taken = here.filter(([key, [choice]]) => decisions.of({ key }) === choice).length;
  const parts = [`Imported ${counted(taken, "decision")}.`];
  if (here.length > taken) parts.push(`Decided otherwise here since: ${number(here.length - taken)}.`);
  if (rows.length > here.length) parts.push(`Edited, or not in this report: ${number(rows.length - here.length)}.`);
  return parts.join(" ");
}

/**
 * The files of format 1 have no keys, so their comments are found by text, and by id or author.
 * @param {ScannedComment[]} comments
 * @returns {(row: Record<string, string>) => string | undefined}
 */
function keyFinder(comments) {
  const plain = (text = "") => text.replace(/^'/, "").trim().replace(/\s+/g, " ");
  const byText = Map.groupBy(comments, ({ text }) => plain(text));
  return (row) => {
    const alike = byText.get(plain(row.text)) ?? [];
    const index = alike.findIndex(({ id, author }) =>
      row.id && id ? plain(row.id) === id : !row.author || plain(row.author) === plain(author),
    );
    return index < 0 ? undefined : alike.splice(index, 1)[0].key;
  };
}

/**
 * With whichever separator follows the first column's name, as a spreadsheet may have saved it again.
 * @param {string} csv
 * @returns {Record<string, string>[]}
 */
function readCsv(csv) {
  const separator = /[,;\t]/.exec(csv)?.[0] ?? ",";
  const cell = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|([^${separator}\\r\\n]*))(${separator}|[\\r\\n]+|$)`, "gy");
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, quoted, bare, end] of csv.matchAll(cell)) {
    rows[rows.length - 1].push((quoted?.replaceAll('""', '"') ?? bare).trim());
    if (end !== separator) rows.push([]);
  }
  const [header, ...rest] = rows;
  return rest.map((cells) => Object.fromEntries(header.map((name, index) => [name.toLowerCase(), cells[index] ?? ""])));
}

/**
 * @param {string} name
 * @param {string} csv
 */
function download(name, csv) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv;charset=utf-8" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
