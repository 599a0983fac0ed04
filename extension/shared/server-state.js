/** Words for each state that the server can be in: what is wrong, and what to do about it. */

import { DEFAULTS } from "./settings.js";

/** @import { ServerState } from "./types.js" */

/**
 * @param {ServerState} state
 * @returns {{title: string, fix: string, command?: string}}
 */
export function describeServer({ status, port, version, engine, fallbackReason, detail }) {
  const serve = port === DEFAULTS.port ? "unbarb serve" : `unbarb serve --port ${port}`;
  switch (status) {
    case "down":
      return { title: "The unbarb server is not running", fix: "Start it in a terminal:", command: serve };
    case "too_old":
      return {
        title: `The unbarb server (${version}) is too old for this extension`,
        fix: "Update unbarb the way you installed it, then start it again:",
        command: serve,
      };
    case "foreign":
      return {
        title: `Another program is answering on port ${port}`,
        fix: "No text is sent to it. Start unbarb on a free port, and enter that port in Options:",
        command: `unbarb serve --port ${port === 65535 ? port - 1 : port + 1}`,
      };
    case "refused":
      return {
        title: `The server on port ${port} refused the extension`,
        fix: `${detail ?? ""} The extension needs a server started without a token:`.trim(),
        command: serve,
      };
    case "no_permission":
      return {
        title: "The browser does not let unbarb reach its server",
        fix: "Allow it to access 127.0.0.1, your own computer, in the extension's permissions.",
      };
    case "up":
      if (!fallbackReason && engine !== "lime") return { title: "The server is running", fix: "" };
      return {
        title: "The server is running its simpler fallback engine",
        fix: `${fallbackReason ?? "It was started with --engine lime."} It misses more, and names no categories. To learn more:`,
        command: "unbarb doctor",
      };
  }
}
