/* global CATEGORY_NAMES, Decisions, Finder, Queue, byId, decisionsAsCsv, make, number, readScan, showOverview */

function startReport() {
  const { summary, comments } = readScan();
  const decisions = new Decisions(summary.identity);
  for (const [name, label] of Object.entries(CATEGORY_NAMES)) byId("category").append(new Option(label, name));
  byId("category-label").hidden = !Object.keys(summary.categories).length;

  const queue = new Queue(new Finder(comments, decisions, summary.histogram.length), decisions);
  showOverview(summary, comments, (filter) => queue.narrow(filter));
  showProgress(comments, decisions);
  decisions.addEventListener("change", () => showProgress(comments, decisions));
  listenForKeys(queue);

  const applyBlur = () => document.body.classList.toggle("blurred", byId("blur").checked);
  byId("blur").addEventListener("change", applyBlur);
  addEventListener("pageshow", applyBlur);
  byId("export").addEventListener("click", () => {
    download(`${summary.name.replace(/(\.\w+)?(\.gz)?$/, "")}-decisions.csv`, decisionsAsCsv(comments, decisions));
  });
  document.querySelector("main")?.removeAttribute("hidden");
}

/**
 * @param {ScannedComment[]} comments
 * @param {Decisions} decisions
 */
function showProgress(comments, decisions) {
  const tally = { flagged: 0, done: 0, keep: 0, remove: 0 };
  for (const comment of comments) {
    const decision = decisions.of(comment);
    if (decision) tally[decision]++;
    if (comment.toxic) tally.flagged++;
    if (comment.toxic && decision) tally.done++;
  }
  Object.assign(byId("progress"), { max: tally.flagged || 1, value: tally.done });
  byId("decided").textContent =
    `${number(tally.done)} of ${number(tally.flagged)} flagged decided · ` +
    `${number(tally.keep)} to keep, ${number(tally.remove)} to remove`;
  byId("export").disabled = !tally.keep && !tally.remove;
  byId("unsaved").hidden = decisions.saved;
}

/** @param {Queue} queue */
function listenForKeys(queue) {
  /** @type {Record<string, () => void>} */
  const keys = {
    j: () => queue.move(1),
    k: () => queue.move(-1),
    1: () => queue.decideFocused("keep"),
    2: () => queue.decideFocused("remove"),
    "/": () => byId("search").focus(),
  };
  addEventListener("keydown", (event) => {
    const action = keys[event.key.toLowerCase()];
    const typing = event.target === byId("search") || event.target instanceof HTMLSelectElement;
    if (!action || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    // A key that is held down must not decide comments that nobody has read.
    if (!(event.repeat && /\d/.test(event.key))) action();
  });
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

startReport();
