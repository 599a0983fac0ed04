/** Words for each state that the server can be in: what is wrong, and what to do about it. */

import { DEFAULTS } from "./settings.js";

/** @import { ServerState } from "./types.js" */

/** @param {ServerState} state */
export const usesFallback = ({ status, engine, fallbackReason }) =>
  status === "up" && (engine === "lime" || Boolean(fallbackReason));

/**
 * A command as this user must type it.
 * @param {ServerState} state
 * @param {string} words
 */
export const commandFor = ({ wording, port }, words) =>
  `${wording?.unbarb ?? "unbarb"} ${words}${port === DEFAULTS.port ? "" : ` --port ${port}`}`;

/**
 * @param {ServerState | undefined} state
 * @param {string} name Of a file that the browser has just saved. It needs no quoting.
 */
export function scanCommand(state, name) {
  const { unbarb = "unbarb", download = "NAME" } = state?.wording ?? {};
  return `${unbarb} scan ${download.replace(/NAME(?='?$)/, name)} --report report.html`;
}

/**
 * @param {ServerState} state
 * @returns {{label: string, title: string, fix: string, command?: string}} `fix` leads into `command`.
 */
export function describeServer(state) {
  const { status, port, fallbackReason, detail } = state;
  const [serve, doctor] = [commandFor(state, "serve"), commandFor(state, "doctor")];
  const server = state.startedByBrowser ? "The server" : `The server on port ${port}`;
  switch (status) {
    case "starting":
      return { label: "Starting", title: "The unbarb server is starting", fix: "Checking begins in a moment." };
    case "cannot_start":
      return {
        label: "Cannot start",
        title: "The browser could not start the unbarb server",
        fix: `${sentence(detail)} To learn more:`.trim(),
        command: doctor,
      };
    case "unpaired":
      return {
        label: "Not paired",
        title: "This copy of the extension does not know your unbarb yet",
        fix: "Enter a pairing code in Options. To get one, run this (in a clone, as .venv/bin/unbarb):",
        command: "unbarb pair",
      };
    case "down":
      return {
        label: "Server off",
        title: "The unbarb server is not running",
        fix: "This browser cannot start it by itself, so start it in a terminal:",
        command: serve,
      };
    case "stalled":
      return {
        label: "Not answering",
        title: `${server} is slow to answer`,
        fix: "It may be busy. If this goes on, stop it and start it again:",
        command: serve,
      };
    case "failing":
      return {
        label: "Server error",
        title: `${server} answers with an error`,
        fix: `${sentence(detail)} To learn more:`.trim(),
        command: doctor,
      };
    case "foreign":
      if (state.startedByBrowser) {
        const title = "The server that the browser started has not proved to be your unbarb";
        return { label: "Server error", title, fix: "It gets none of your text. To learn more:", command: doctor };
      }
      return {
        label: "Port taken",
        title: `The program on port ${port} has not proved to be your unbarb`,
        fix:
          "It gets none of your text. If it is an earlier unbarb, restart it. Otherwise start yours on a free port, " +
          "and enter that port in Options:",
        command: commandFor({ ...state, port: port === 65535 ? port - 1 : port + 1 }, "serve"),
      };
    case "no_permission":
      return {
        label: "No access",
        title: "The browser does not let unbarb reach its server",
        fix: "Allow it to access 127.0.0.1, your own computer, in the extension's permissions.",
      };
    case "up": {
      if (!usesFallback(state)) return { label: "Running", title: "The server is running", fix: "" };
      const fallback = { label: "Fallback engine", title: "The simpler fallback engine is running" };
      const cost = "It misses more, and names no categories.";
      if (!fallbackReason) {
        const fix = `${cost} The server was started with --engine lime. For the main model, start it as:`;
        return { ...fallback, fix, command: serve };
      }
      const fix = `${cost} The main model did not load: ${sentence(fallbackReason)} To learn more:`;
      return { ...fallback, fix, command: doctor };
    }
  }
}

/** @param {string | undefined} text The server's own words, which may lack a full stop. */
function sentence(text = "") {
  return text.replace(/(?<=[^.!?])$/, ".");
}
