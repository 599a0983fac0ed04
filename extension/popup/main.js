/** The popup: the server's state, the settings that change most, and the active tab's toxic comments. */

import { askFrame } from "../shared/messages.js";
import { onChoice, showChoices } from "../shared/views/choices.js";
import { download } from "../shared/views/download.js";
import { build, byId, commandLine, inputById, redraw } from "../shared/views/elements.js";
import { ServerStatus } from "../shared/views/server-status.js";
import { shortcutOf } from "../shared/views/shortcuts.js";
import { scanCommand } from "../shared/server-state.js";
import { covers, DEFAULTS, isOnFor, siteOf, switchSite } from "../shared/settings.js";
import { updateSettings, watchSettings } from "../shared/settings-store.js";
import { askFrames, jumpTo, step, tabCounts, toxicComments } from "../shared/tab.js";
import { CommentList } from "./comment-list.js";
import { counted, notRead, summarize } from "./summary.js";
import { threadCsv, threadFileName } from "./thread-file.js";

/** @import { TabComment } from "../shared/tab.js" */
/** @import { Page } from "./summary.js" */

/** A popup is open for moments, so it simply asks again instead of tracking what may have changed. */
const REFRESH_MS = 600;

const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
const tabId = tab.id ?? chrome.tabs.TAB_ID_NONE;

let settings = DEFAULTS;
/** Undefined until the tab has been asked. */
/** @type {(Page & {comments: TabComment[]}) | null | undefined} */
let page;

const list = new CommentList((comment) => jumpTo(tabId, comment).then(refresh));
const server = new ServerStatus(({ status }) => {
  if (status === "up") void askFrame(tabId, undefined, "retry");
  draw();
});

async function readPage() {
  // The tab's address would take a permission; its content script knows the host without one.
  const host = await askFrame(tabId, 0, "host");
  if (host === undefined) return null;
  const [isMail, isBusy, counts, comments] = await Promise.all([
    askFrame(tabId, 0, "is-mail"),
    askFrame(tabId, 0, "is-busy"),
    tabCounts(tabId),
    toxicComments(tabId),
  ]);
  return { site: siteOf(host), isMail: isMail ?? false, isBusy, counts, comments };
}

async function refresh() {
  const problem = page?.counts.problem;
  page = await readPage();
  if (page?.counts.problem && !problem) void server.check();
  draw();
}

function draw() {
  if (page === undefined) return;
  const on = page !== null && isOnFor(settings, page.site);
  byId("site-row").hidden = !page?.site;
  byId("mail-row").hidden = !on || !page?.isMail;
  redraw(byId("site"), page?.site ?? "", () => [page?.site ?? ""]);

  const { status = "up", languages } = server.state ?? {};
  const state = { on, serverUp: status === "up", languages };
  const { tone, title, detail } = summarize(page && { ...page, isMail: page.isMail && !saidNotMail() }, state);
  redraw(byId("summary"), [title, detail], () => [
    build("div", { class: "summary", "data-tone": tone }, build("h2", {}, title), build("p", {}, detail)),
  ]);

  const reading = on ? page : null;
  const comments = reading?.comments ?? [];
  const unread = reading?.counts.unread ? notRead(reading.counts, languages) : "";
  const language = unread === detail ? "" : unread;
  redraw(byId("language"), language, () =>
    language ? [build("p", { class: "notice", "data-tone": "warning" }, language)] : [],
  );
  list.show(comments, settings.mode);
  byId("actions").hidden = !reading?.counts.found;
  for (const id of ["previous", "next"]) byId(id).toggleAttribute("disabled", comments.length === 0);
}

const saidNotMail = () => settings.notMailSites.some((entry) => covers(entry, page?.site ?? ""));

/** Apart from `draw`, which could put the switch back in the moment between a click and its saving. */
function showSiteSwitch() {
  inputById("site-switch").checked = isOnFor(settings, page?.site ?? "");
  inputById("mail-switch").checked = saidNotMail();
}

/** @param {1 | -1} direction */
async function goToNeighbour(direction) {
  await step(tabId, direction);
  await refresh();
  list.scrollToCurrent();
}

async function exportThread() {
  const rows = (await askFrames(tabId, "rows")).flatMap(({ reply }) => reply);
  if (rows.length === 0) return byId("exported").replaceChildren("The comments have left the page. Nothing was saved.");
  if (!server.state) await server.check();
  const name = threadFileName(page?.site ?? "", new Date());
  download(name, "text/csv", threadCsv(rows));
  byId("exported").replaceChildren(
    build("p", {}, `Exported ${counted(rows.length, "comment")}. For a report to review them in:`),
    commandLine(scanCommand(server.state, name)),
  );
}

async function showShortcuts() {
  const [previous, next] = await Promise.all([shortcutOf("previous-comment"), shortcutOf("next-comment")]);
  byId("previous").title = `Previous toxic comment ${previous && `(${previous})`}`;
  byId("next").title = `Next toxic comment ${next && `(${next})`}`;
  byId("shortcuts").textContent = `${previous}\n${next}`.trim();
}

async function keepFresh() {
  const site = page?.site;
  await refresh().finally(() => setTimeout(keepFresh, REFRESH_MS));
  if (page?.site !== site) showSiteSwitch();
}

onChoice((changes) => updateSettings(tab, () => changes));
byId("site-switch").addEventListener("change", () => {
  const [site, on] = [page?.site, inputById("site-switch").checked];
  if (site) void updateSettings(tab, (current) => switchSite(current, site, on));
});
byId("mail-switch").addEventListener("change", () => {
  const [site, notMail] = [page?.site ?? "", inputById("mail-switch").checked];
  void updateSettings(tab, ({ notMailSites }) => ({
    notMailSites: [...notMailSites.filter((entry) => !covers(entry, site)), ...(notMail ? [site] : [])],
  }));
});
byId("options").addEventListener("click", () => chrome.runtime.openOptionsPage().then(() => window.close()));
byId("previous").addEventListener("click", () => goToNeighbour(-1));
byId("next").addEventListener("click", () => goToNeighbour(1));
byId("export").addEventListener("click", exportThread);
byId("private").hidden = !tab.incognito;

await watchSettings(tab, (current) => {
  settings = current;
  server.watch(settings.port);
  showChoices(settings);
  showSiteSwitch();
  draw();
});
await Promise.all([keepFresh(), showShortcuts()]);
