/* global CATEGORY_NAMES, languageName, make, makeButton, makeMarkedText, percent, timeOf, withHits */
/* exported makeCard, showDecision */

/**
 * @param {ScannedComment} comment
 * @param {RegExp[]} terms What is searched for.
 * @param {{decide: (decision: Decision) => void, showAuthor: () => void}} actions
 */
function makeCard(comment, terms, actions) {
  const body = make("div", "", makeFacts(comment, terms, actions.showAuthor));
  if (comment.answers) body.append(makeParent(comment.answers));
  body.append(makeMarkedText(comment, terms));
  if (comment.rephrased) {
    const wording = Object.assign(make("span", "", comment.rephrased), { lang: comment.language ?? "en" });
    body.append(make("p", "rephrased", make("span", "muted", "Rephrased: "), wording));
  }
  if (comment.notice) body.append(make("p", "rephrased muted", comment.notice));

  const keep = makeButton("", () => actions.decide("keep"), "Keep");
  const remove = makeButton("", () => actions.decide("remove"), "Remove");
  keep.value = "keep";
  remove.value = "remove";

  // A low score for what no model read would pass for a clean result.
  const isUnknown = comment.unchecked && !comment.toxic;
  const score = make("span", "score", isUnknown ? "?" : percent(comment.score));
  score.title = isUnknown ? "Not checked" : "How likely it is to be toxic";
  const card = make("li", "comment", score, body, make("div", "choices", keep, remove));
  card.classList.toggle("flagged", Boolean(comment.toxic));
  card.tabIndex = -1;
  return card;
}

/**
 * @param {HTMLElement} card
 * @param {Decision | undefined} decision
 */
function showDecision(card, decision) {
  if (decision) card.dataset.decision = decision;
  else delete card.dataset.decision;
  for (const button of card.querySelectorAll(".choices button")) {
    button.setAttribute("aria-pressed", String(button.getAttribute("value") === decision));
  }
}

/**
 * @param {ScannedComment} comment
 * @param {RegExp[]} terms
 * @param {() => void} showAuthor
 */
function makeFacts(comment, terms, showAuthor) {
  const { id, author, category, quoted, edited, language, unchecked, file, line, url } = comment;
  const facts = make("div", "facts");
  if (author) {
    const button = facts.appendChild(makeButton("plain author", showAuthor, make("bdi", "", ...withHits(author, terms))));
    button.title = "Show everything by this author";
  }
  if (comment.date) facts.append(make("bdi", "date", dateLabel(comment)));
  if (category) facts.append(make("span", `tag ${category}`, CATEGORY_NAMES[category] ?? category));
  if (quoted) facts.append(make("span", "tag", "Quotes abuse"));
  if (edited) facts.append(make("span", "tag edited", "Edited since it was decided"));
  if (language) facts.append(make("span", "tag", languageName(language)));
  if (unchecked) {
    const tag = facts.appendChild(make("span", "tag unchecked", comment.toxic ? "Not fully checked" : "Not checked"));
    tag.title = "Some or all of it is in a language that unbarb does not read";
  }
  if (id && terms.some((term) => term.test(id))) facts.append(make("bdi", "", "Id ", ...withHits(id, terms)));
  facts.append(make("bdi", "", file ? `Line ${line} of ${file}` : `Line ${line}`));
  if (url && URL.canParse(url)) {
    // The file supplied the address, so say where it leads.
    const link = facts.appendChild(make("a", "", `Open on ${new URL(url).hostname}`));
    Object.assign(link, { href: url, target: "_blank", rel: "noopener noreferrer" });
  }
  return facts;
}

/** @param {ScannedComment} comment */
function dateLabel(comment) {
  const time = timeOf(comment);
  return time ? new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" }) : (comment.date ?? "");
}

/**
 * One line of the comment that is answered, which opens to the whole.
 * @param {ScannedComment} parent
 */
function makeParent(parent) {
  const text = makeMarkedText(parent, []);
  text.className = "parent-text";
  const toggle = makeButton("plain", () => {
    toggle.ariaExpanded = String(context.classList.toggle("open"));
  });
  toggle.append("In reply to", ...(parent.author ? [" ", make("bdi", "", parent.author)] : []), ":");
  toggle.ariaExpanded = "false";
  toggle.title = "Show all of that comment";
  const context = make("div", "parent", toggle, text);
  return context;
}
