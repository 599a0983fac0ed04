/** The first-run page. It sends a sample thread the way that a forum's comments go, and shows what comes back. */

import { askBackground } from "../shared/messages.js";
import { onChoice, showChoices } from "../shared/views/choices.js";
import { build, byId, commandLine, inputById, redraw } from "../shared/views/elements.js";
import { ServerStatus } from "../shared/views/server-status.js";
import { shortcutOf } from "../shared/views/shortcuts.js";
import { languageList } from "../shared/languages.js";
import { commandFor } from "../shared/server-state.js";
import { DEFAULTS } from "../shared/settings.js";
import { updateSettings, watchSettings } from "../shared/settings-store.js";
import { SampleComment } from "./sample-comment.js";

const SAMPLES = [
  ["cyclist", "The new bike lane has cut my commute by ten minutes."],
  ["driver", "You idiot, it doubles the traffic on every side street."],
  ["neighbour", "I disagree with the plan, but the traffic counts were useful."],
  ["passer-by", "This stupid plan ignores the people who take the bus."],
];

const tab = await chrome.tabs.getCurrent();
let settings = DEFAULTS;
/** @type {SampleComment[]} */
const comments = [];

const server = new ServerStatus((state) => {
  const { status, startedByBrowser = false, languages } = state;
  const autostart = commandFor(state, "autostart on");
  redraw(byId("autostart"), autostart, () => [commandLine(autostart)]);
  byId("starts-itself").hidden = !startedByBrowser;
  byId("needs-starting").hidden = startedByBrowser;
  redraw(byId("languages"), languages ?? null, () => (languages ? [`Your server reads ${languageList(languages)}.`] : []));
  byId("other-port").hidden = status === "up";
  if (status === "up") void checkComments();
  else redraw(byId("outcome"), null, () => []);
});

/**
 * @param {string} author
 * @param {string} text
 */
function addComment(author, text) {
  const comment = new SampleComment(author, text, () => settings);
  comments.push(comment);
  byId("thread").append(comment.element);
}

async function checkComments() {
  const waiting = comments.filter((comment) => !comment.analysis);
  if (waiting.length > 0) {
    const { port, sensitivity } = settings;
    const analyses = await askBackground("analyze", { port, sensitivity, texts: waiting.map(({ text }) => text) }).catch(
      (error) => showOutcome("bad", "The comments could not be checked", error.message),
    );
    if (!analyses) return;
    for (const [index, comment] of waiting.entries()) {
      comment.analysis = analyses[index];
      comment.draw();
    }
  }
  const toxic = comments.filter((comment) => comment.analysis?.toxic).length;
  const result = `Your server checked these ${comments.length} comments just now, and marked ${toxic}.`;
  const doctor = server.state && commandFor(server.state, "doctor");
  if (toxic > 0) showOutcome("good", "It works", result);
  else showOutcome("warning", "The server missed the insults", `${result} Raise the sensitivity, or run: ${doctor}`);
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} detail
 */
function showOutcome(tone, title, detail) {
  redraw(byId("outcome"), detail, () => [
    build("div", { class: "notice", "data-tone": tone }, build("strong", {}, title), build("p", {}, detail)),
  ]);
}

for (const [author, text] of SAMPLES) addComment(author, text);
onChoice((changes) => updateSettings(tab, () => changes));
byId("reply").addEventListener("submit", (event) => {
  event.preventDefault();
  const draft = inputById("draft");
  if (draft.value.trim()) addComment("you", draft.value.trim());
  draft.value = "";
  void server.check();
});

await watchSettings(tab, (current) => {
  const modeChanged = current.mode !== settings.mode;
  settings = current;
  showChoices(settings);
  if (modeChanged) for (const comment of comments) comment.draw();
  server.watch(settings.port);
});
byId("shortcut").textContent = await shortcutOf("next-comment");
byId("shortcut-hint").hidden = !byId("shortcut").textContent;
