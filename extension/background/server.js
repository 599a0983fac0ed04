/** What pages ask of the server, and how it has been answering. */

import { ServerError } from "../shared/messages.js";
import { describeServer } from "../shared/server-state.js";
import { findServer } from "./connection.js";
import { detailOf, exchange } from "./exchange.js";
import { isStarting } from "./host.js";
import { readIntroduction } from "./introduction.js";
import { joinedAnalysis, partsOf } from "./long-text.js";

/** @import { Analysis, Rephrasing, ServerState } from "../shared/types.js" */
/** @import { Found } from "./connection.js" */

const WORK_TIMEOUT_MS = 120_000;
/** The server's limit for one text. */
const LONGEST_TEXT = 100_000;

/** After this long without an answer, the user is told. The request itself waits on. */
const PATIENCE_MS = 3000;
/** Longer than a page waits before it tries again. */
const FAILURE_SHOWN_MS = 6000;

const SEEN_IN_HEALTH = ["down", "foreign", "unpaired", "cannot_start", "no_permission"];

/** By the port in the options, the server that was last seen working. A failure takes it off. */
/** @type {Map<number, Found>} */
const working = new Map();

/** How checks have been going, since a server may call itself healthy and still fail them. */
/** @type {Map<number, {waiting: number, heardAt: number, failure?: Found["state"]}>} */
const checks = new Map();

/** By the port in the options, whose server was found last. A failure or a silence does not tell. */
/** @type {Map<number, boolean | undefined>} */
const startedByBrowser = new Map();

/** @param {number} port */
async function connect(port) {
  const found = await findServer(port);
  startedByBrowser.set(port, found.state.startedByBrowser);
  if (found.state.status === "up") working.set(port, found);
  else working.delete(port);
  return found;
}

/**
 * Adds what the user's commands need.
 * @param {number} port
 * @param {Found["state"]} state
 * @returns {Promise<ServerState>}
 */
async function forUser(port, state) {
  const introduction = await readIntroduction();
  const wording = introduction && { unbarb: introduction.unbarb, download: introduction.download };
  return { startedByBrowser: startedByBrowser.get(port), ...state, port, wording };
}

/** @param {number} port */
export async function serverState(port) {
  return forUser(port, await currentState(port));
}

/**
 * @param {number} port
 * @returns {Promise<Found["state"]>}
 */
async function currentState(port) {
  /** @type {Promise<undefined>} */
  const impatience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const state = (await Promise.race([connect(port), impatience]))?.state;
  if (!state) return { status: isStarting() ? "starting" : "stalled" };
  const lately = checks.get(port);
  if (state.status !== "up" || !lately) return state;
  const silence = Date.now() - lately.heardAt;
  if (lately.waiting > 0 && silence > PATIENCE_MS) return { status: "stalled" };
  return (silence < FAILURE_SHOWN_MS && lately.failure) || state;
}

/**
 * @param {number} port
 * @param {Found["state"]} state
 */
async function errorFor(port, state) {
  const { title, fix, command } = describeServer(await forUser(port, state));
  return new ServerError(state.status, `${title}. ${fix} ${command ?? ""}`.trim());
}

/**
 * @param {number} port
 * @param {string} route
 * @param {object} body
 * @param {string} field The list that a good reply holds.
 * @returns {Promise<any>}
 */
async function post(port, route, body, field) {
  const known = working.get(port);
  const { state, line } = known ?? (await connect(port));
  if (state.status !== "up" || !line) throw await errorFor(port, state);
  const reply = await exchange(line, route, { ...body, offsets: "utf16" }, WORK_TIMEOUT_MS);
  if (typeof reply !== "string" && reply.status === 200 && Array.isArray(reply.json?.[field])) return reply.json;

  working.delete(port);
  // It may have stopped for idleness since the last request, which the user need not hear of.
  if (known && (reply === "down" || reply === "foreign")) return post(port, route, body, field);
  if (typeof reply === "string") throw await errorFor(port, { status: reply });
  const error = reply.json?.error;
  if (error?.message) throw new ServerError(String(error.code), String(error.message));
  throw new ServerError("failing", `The unbarb server failed. ${detailOf(reply)} Start it again.`);
}

/**
 * @template Answer
 * @param {number} port
 * @param {Promise<Answer>} check
 */
async function noteOutcome(port, check) {
  const lately = checks.get(port) ?? { waiting: 0, heardAt: 0 };
  checks.set(port, lately);
  if (lately.waiting++ === 0) lately.heardAt = Date.now();
  try {
    const answer = await check;
    lately.failure = undefined;
    return answer;
  } catch (error) {
    const { code, message } = /** @type {ServerError} */ (error);
    lately.failure = SEEN_IN_HEALTH.includes(code) ? undefined : { status: "failing", detail: message };
    throw error;
  } finally {
    lately.waiting--;
    lately.heardAt = Date.now();
  }
}

/**
 * @param {{port: number, texts: string[], sensitivity: string}} question
 * @returns {Promise<Analysis[]>}
 */
export async function analyze({ port, texts, sensitivity }) {
  /** @type {(batch: string[]) => Promise<Analysis[]>} */
  const ask = async (batch) => {
    const body = { texts: batch.map((text) => text.toWellFormed()), sensitivity };
    return (await noteOutcome(port, post(port, "analyze", body, "results"))).results;
  };
  if (texts.every((text) => text.length <= LONGEST_TEXT)) return ask(texts);

  // A request for each part, since a request's size has a limit too.
  const results = [];
  for (const whole of texts) {
    const parts = [];
    for (const text of partsOf(whole, LONGEST_TEXT)) parts.push({ text, analysis: (await ask([text]))[0] });
    results.push(joinedAnalysis(parts));
  }
  return results;
}

/**
 * @param {{port: number, text: string}} question
 * @returns {Promise<Rephrasing>}
 */
export async function rephrase({ port, text }) {
  // Far past the server's limit, which it would refuse before it could seal a reply.
  if (text.length > LONGEST_TEXT) throw new ServerError("text_too_long", "The text is too long. Rephrase it in parts.");
  return post(port, "rephrase", { text: text.toWellFormed() }, "suggestions");
}
