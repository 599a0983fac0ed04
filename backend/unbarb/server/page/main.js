import { showAnalysis, showNoAnalysis, showText } from "./findings.js";
import { languageList, UNCHECKED } from "./languages.js";
import { byId } from "./nodes.js";
import { OwnTexts } from "./own-texts.js";
import { call } from "./server.js";
import { setUpSteps } from "./steps.js";
import { showNote, showRephrasing } from "./suggestions.js";

const TYPING_PAUSE_MS = 150;

const comment = byId("comment");
const ownTexts = new OwnTexts();
/** Aborted when the text changes, so that no answer is shown against another text. */
let sameText = new AbortController();
let typingTimer = 0;

async function analyze() {
  const { signal } = sameText;
  const text = comment.value;
  if (!text.trim()) return showNoAnalysis(text, "Type a comment, or pick an example.");
  const sensitivity = byId("sensitivity").querySelector(":checked")?.getAttribute("value");
  try {
    showAnalysis(text, (await call("analyze", { texts: [text], sensitivity }, signal)).results[0]);
  } catch (error) {
    if (!signal.aborted) showNoAnalysis(text, /** @type {Error} */ (error).message);
  }
}

async function rephrase() {
  const { signal } = sameText;
  const text = comment.value;
  showNote("Looking for a civil version…");
  try {
    const rephrasing = await call("rephrase", { text }, signal);
    const isUnchecked =
      rephrasing.reason === "not_toxic" && !(await call("analyze", { texts: [text] }, signal)).results[0].checked;
    if (isUnchecked) showNote(UNCHECKED);
    else showRephrasing(text, rephrasing, replaceText);
  } catch (error) {
    if (!signal.aborted) showNote(/** @type {Error} */ (error).message);
  }
}

function startOver() {
  sameText.abort();
  sameText = new AbortController();
  showText(comment.value);
  byId("suggestions").replaceChildren();
  byId("rephrase").disabled = !comment.value.trim();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(analyze, TYPING_PAUSE_MS);
}

/**
 * Puts in an example or a suggestion, and offers the way back.
 * @param {string} text
 */
function replaceText(text) {
  if (text !== comment.value) ownTexts.setAside(comment.value);
  putIn(text);
}

/** @param {string} text */
function putIn(text) {
  byId("undo").hidden = !ownTexts.any;
  comment.value = text;
  comment.focus();
  startOver();
}

async function showHealth() {
  // The status chip already tells of a failure.
  const health = await call("health").catch(() => null);
  if (!health) return;
  byId("about").textContent = `unbarb ${health.version} · ${health.models.detector} on ${health.device}`;
  byId("languages").textContent = `This server reads ${languageList(health.languages)}.`;
  byId("spanish").hidden = !health.languages.includes("es");
  byId("fallback").hidden = !health.fallback_reason;
  byId("fallback").textContent = `The less accurate fallback engine is running. ${health.fallback_reason}`;
}

function reconnect() {
  showHealth();
  analyze();
}

comment.addEventListener("input", () => {
  ownTexts.noteTyping();
  startOver();
});
for (const example of byId("examples").querySelectorAll("button")) {
  example.addEventListener("click", () => replaceText(example.value));
}
byId("undo").addEventListener("click", () => putIn(ownTexts.takeBack(comment.value)));
byId("rephrase").addEventListener("click", rephrase);
byId("sensitivity").addEventListener("change", startOver);
byId("token")?.addEventListener("change", reconnect);
// Coming back from the terminal where the server was restarted.
addEventListener("focus", reconnect);
setUpSteps();
reconnect();
