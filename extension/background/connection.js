/** Finds the user's own server: on the port in the options, or else the one that browsers start and share. */

import { detailOf, exchange } from "./exchange.js";
import { askHost } from "./host.js";
import { readIntroduction } from "./introduction.js";
import { keyOf } from "./sealing.js";

/** @import { ServerState } from "../shared/types.js" */
/** @import { Line } from "./exchange.js" */

/** @typedef {{state: Omit<ServerState, "port">, line?: Line}} Found It has a line only once the server has proved itself. */

const HEALTH_TIMEOUT_MS = 10_000;
/** A silent program on the chosen port holds things up for no longer than this. */
const HEAD_START_MS = 500;
/** Kept in storage.session, so that a worker which wakes need not run the host again. */
const SHARED_PORT = "sharedPort";

/**
 * @param {number} port The one in the options.
 * @returns {Promise<Found>}
 */
export async function findServer(port) {
  const chosen = greet(port);
  /** @type {Promise<undefined>} */
  const headStart = new Promise((resolve) => setTimeout(resolve, HEAD_START_MS));
  const early = await Promise.race([chosen, headStart]);
  if (early?.line || early?.state.status === "no_permission") return early;
  const shared = await findSharedServer();
  if (shared?.line) return shared;
  const late = await chosen;
  return late.line ? late : (shared ?? late);
}

/** @returns {Promise<Found | undefined>} Undefined where the browser cannot start one. */
async function findSharedServer() {
  const { [SHARED_PORT]: known } = await chrome.storage.session.get(SHARED_PORT);
  const still = typeof known === "number" ? await greet(known) : undefined;
  if (still?.line) return asShared(still);
  if (still) await chrome.storage.session.remove(SHARED_PORT);

  const reply = await askHost();
  if (!reply) return undefined;
  if (!reply.port) return { state: { status: "cannot_start", detail: reply.error } };
  await chrome.storage.session.set({ [SHARED_PORT]: reply.port });
  return asShared(await greet(reply.port));
}

/** @param {Found} found */
const asShared = ({ state, line }) => ({ state: { ...state, startedByBrowser: true }, line });

/**
 * Asks for the server's health, which takes no text, and proves who answers.
 * @param {number} port
 * @returns {Promise<Found>}
 */
async function greet(port) {
  const introduction = await readIntroduction();
  if (!introduction) return { state: { status: "unpaired" } };
  const line = { port, key: await keyOf(introduction.secret) };
  const reply = await exchange(line, "health", {}, HEALTH_TIMEOUT_MS);
  if (reply === "down" && !(await chrome.permissions.contains({ origins: ["http://127.0.0.1/*"] }))) {
    return { state: { status: "no_permission" } };
  }
  if (typeof reply === "string") return { state: { status: reply } };
  if (reply.status === 503) return { state: { status: "down" } };
  const { version, engine, device, languages, fallback_reason: fallbackReason } = reply.json ?? {};
  if (typeof version !== "string") return { state: { status: "failing", detail: detailOf(reply) }, line };
  return { state: { status: "up", version, engine, device, languages, fallbackReason }, line };
}
