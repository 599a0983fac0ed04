/* global CATEGORY_NAMES, byId, counted, languageName, make, makeButton, number, percent */
/* exported showOverview */

/** @typedef {(filter: Partial<ReviewFilter>) => void} Narrow */

const TOP_AUTHORS = 5;

/**
 * Every figure is a button that lists the comments behind it.
 * @param {ScanSummary} summary
 * @param {ScannedComment[]} comments
 * @param {Narrow} narrow
 */
function showOverview(summary, comments, narrow) {
  const when = new Date(summary.scannedAt).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  byId("about").textContent = `Scanned ${when} at ${summary.sensitivity} sensitivity, with the model ${summary.model}`;
  showTotals(summary, narrow);
  showNotices(summary, comments.length);
  showHistogram(summary, narrow);

  const categories = Object.entries(summary.categories).sort((a, b) => b[1] - a[1]);
  showRanking("categories", categories, (name) => CATEGORY_NAMES[name] ?? name, (category) => narrow({ category }));
  showRanking("authors", mostFlagged(comments), (name) => name, (author) => narrow({ author }));
}

/**
 * @param {ScanSummary} summary
 * @param {Narrow} narrow
 */
function showTotals({ totals, categories }, narrow) {
  /** @type {(count: number, label: string, filter: Partial<ReviewFilter>, alarming?: boolean) => void} */
  const add = (count, label, filter, alarming) => {
    const look = alarming && count ? "total alarming" : "total";
    byId("totals").append(makeButton(look, () => narrow(filter), make("strong", "", number(count)), " ", label));
  };
  const share = ((100 * totals.toxic) / (totals.scanned || 1)).toFixed(1);
  add(totals.scanned, totals.scanned === 1 ? "comment" : "comments", { show: "all" });
  add(totals.toxic, `flagged (${share}%)`, {}, true);
  // An engine with no categories cannot say that there are no threats.
  if (Object.keys(categories).length) {
    const threats = categories.threat ?? 0;
    add(threats, threats === 1 ? "possible threat" : "possible threats", { category: "threat" }, true);
  }
  if (totals.quoting) add(totals.quoting, "quoting abuse", { show: "quoting" });
  if (totals.not_english) add(totals.not_english, "not in English", { show: "foreign" });
  add(totals.unchecked, "not checked", { show: "unchecked" });
}

/**
 * @param {ScanSummary} summary
 * @param {number} listed
 */
function showNotices({ totals, problems, notes, absent, fallback, languages }, listed) {
  if (totals.unreadable) {
    const items = problems.map((problem) => make("li", "", problem));
    const more = totals.unreadable - problems.length;
    if (more) items.push(make("li", "", `And ${number(more)} more, which the command listed.`));
    const heading = make("summary", "", `${counted(totals.unreadable, "row")} could not be scanned`);
    byId("notices").append(make("details", "notice", heading, make("ul", "", ...items)));
  }
  const messages = [];
  if (fallback) messages.push(`The less accurate fallback was used: ${fallback}`);
  if (absent) messages.push(`The export mentions ${counted(absent, "more comment")} that it does not hold.`);
  if (totals.unchecked) {
    const read = new Intl.ListFormat("en-GB").format(languages.map(languageName));
    messages.push(`The scan read ${read}. Text in any other language was not checked, and may hold abuse.`);
  }
  if (listed < totals.scanned) {
    const unlisted = number(totals.scanned - listed);
    messages.push(`To keep this page quick, the last unflagged comments are counted but not listed: ${unlisted}.`);
  }
  if (messages.length) byId("notices").append(make("p", "notice", messages.join(" ")));
  if (notes.length) {
    const list = make("ul", "", ...notes.map((note) => make("li", "", note)));
    byId("notices").append(make("details", "notice calm", make("summary", "", "How it was read"), list));
  }
}

/**
 * @param {ScanSummary} summary
 * @param {Narrow} narrow
 */
function showHistogram({ histogram, threshold }, narrow) {
  const tallest = Math.max(1, ...histogram.map(([unflagged, flagged]) => unflagged + flagged));
  histogram.forEach(([unflagged, flagged], bin) => {
    const count = unflagged + flagged;
    const column = makeButton("plain", () => narrow({ show: "all", bin }));
    // Most comments score near zero, and on a linear scale nothing else would show.
    const height = (100 * Math.log1p(count)) / Math.log1p(tallest);
    for (const [className, part] of Object.entries({ flagged, unflagged })) {
      const bar = column.appendChild(make("span", className));
      bar.style.height = `${(height * part) / (count || 1)}%`;
    }
    const range = `${percent(bin / histogram.length)} to ${percent((bin + 1) / histogram.length)}`;
    column.title = column.ariaLabel = `${range}: ${counted(count, "comment")}`;
    column.disabled = !count;
    byId("histogram").append(column);
  });
  byId("histogram-key").textContent = `Flagged from ${percent(threshold)}. Heights are logarithmic.`;
}

/**
 * @param {string} id
 * @param {[string, number][]} counts Largest first.
 * @param {(key: string) => string} labelOf
 * @param {(key: string) => void} onPick
 */
function showRanking(id, counts, labelOf, onPick) {
  byId(`${id}-panel`).hidden = !counts.length;
  for (const [key, count] of counts) {
    const bar = make("i", "");
    bar.style.width = `${(100 * count) / counts[0][1]}%`;
    const label = make("bdi", "", labelOf(key));
    byId(id).append(makeButton("plain ranked", () => onPick(key), label, make("span", "", number(count)), bar));
  }
}

/** @param {ScannedComment[]} comments */
function mostFlagged(comments) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { author, toxic } of comments) {
    if (author && toxic) counts.set(author, (counts.get(author) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]).slice(0, TOP_AUTHORS);
}
