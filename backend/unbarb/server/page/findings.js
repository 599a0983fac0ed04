import { languageName, UNCHECKED } from "./languages.js";
import { byId, decorated, element } from "./nodes.js";

/** @typedef {{start: number, end: number, text: string, category: string | null}} Span */
/**
 * @typedef {object} Analysis
 * @property {number} score
 * @property {boolean} toxic
 * @property {string} language
 * @property {boolean} checked
 * @property {string | null} category
 * @property {Record<string, number>} categories
 * @property {Span[]} spans
 * @property {Span[]} quoted
 */

/** @type {Record<string, string>} */
const LABELS = {
  insult: "Insult",
  profanity: "Swearing",
  identity_attack: "Attack on identity",
  threat: "Threat",
  sexual: "Sexual harassment",
  other: "Other",
};

/** @type {Span[]} */
let shownSpans = [];

/**
 * Lays `text` under the textarea, keeping the marks that the typing has not moved.
 * @param {string} text
 */
export function showText(text) {
  const spans = shownSpans.filter((span) => text.slice(span.start, span.end) === span.text);
  byId("marks").replaceChildren(decorated(text, spans, (words) => [element("mark", {}, words)]));
}

/**
 * @param {string} text
 * @param {Analysis} analysis
 */
export function showAnalysis(text, analysis) {
  shownSpans = analysis.spans;
  showText(text);
  const { toxic, checked, language } = analysis;
  if (toxic) showVerdict("Toxic", "toxic");
  else if (checked) showVerdict("Not toxic", "civil");
  else showVerdict("Not checked", "");
  // Low scores for what no model read would pass for a clean result.
  const isScored = toxic || checked;
  const facts = [isScored && `toxicity ${percent(analysis.score)}`, language !== "en" && languageName(language)];
  byId("score").textContent = facts.filter(Boolean).join(" · ");
  byId("category").textContent = labelOf(analysis.category);
  byId("remark").textContent = remarkOn(analysis);
  byId("words").replaceChildren(...analysis.spans.map((span) => wordTag(span, language)));
  byId("categories").replaceChildren(...Object.entries(isScored ? analysis.categories : {}).map(categoryBar));
}

/**
 * @param {string} text
 * @param {string} reason
 */
export function showNoAnalysis(text, reason) {
  shownSpans = [];
  showText(text);
  showVerdict("Not checked", "");
  for (const id of ["score", "category", "words", "categories"]) byId(id).replaceChildren();
  byId("remark").textContent = reason;
}

/**
 * @param {string} words
 * @param {string} className
 */
function showVerdict(words, className) {
  Object.assign(byId("verdict"), { textContent: words, className });
}

/** @param {Analysis} analysis */
function remarkOn({ toxic, checked, spans, quoted }) {
  if (!checked) return UNCHECKED;
  if (!toxic && quoted.length > 0) {
    const words = [...new Set(quoted.map(({ text }) => `“${text}”`))].join(", ");
    return `The only abuse is quoted, so it is not held against the writer: ${words}`;
  }
  return toxic && spans.length === 0 ? "No particular words stand out: it is the comment as a whole." : "";
}

/**
 * @param {Span} span
 * @param {string} lang
 */
function wordTag({ text, category }, lang) {
  const label = labelOf(category);
  return element("li", {}, element("b", { lang }, text), label && ` · ${label}`);
}

/**
 * Empty for a category that tells a reader nothing.
 * @param {string | null} category
 */
function labelOf(category) {
  return category && category !== "other" ? (LABELS[category] ?? category) : "";
}

/** @param {[string, number]} entry */
function categoryBar([name, value]) {
  const bar = element("progress", { value });
  return element("label", {}, LABELS[name] ?? name, bar, element("span", {}, percent(value)));
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(share * 100)}%`;
}
