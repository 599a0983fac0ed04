import assert from "node:assert/strict";
import { test } from "node:test";

import { summarize } from "../../../extension/popup/summary.js";

function said(counts, { isMail = false, ...state } = {}) {
  const all = { found: 10, checked: 10, toxic: 0, unread: 0, problem: null, ...counts };
  const { tone, title, detail } = summarize({ site: "a.test", isMail, counts: all }, { on: true, serverUp: true, ...state });
  return `${tone}: ${title}. ${detail}`;
}

test("a page looks clean only when all of it was checked, in a language that is read", () => {
  assert.match(said({}), /^good: .*10 comments checked/);
  assert.match(said({ checked: 9 }), /^plain: Checking/);
  assert.match(said({ checked: 9 }, { serverUp: false }), /^warning: 1 comment not checked/);
  assert.match(said({ checked: 0, problem: "The server is busy." }), /^warning: .*The server is busy/);
  assert.match(said({ unread: 1 }), /^plain: .*1 of 10 comments uses a language that unbarb does not read/);
  assert.match(said({ unread: 6 }, { languages: ["en", "de", "es"] }), /^warning: .*reads English, German and Spanish/);
  assert.match(said({ found: 0, checked: 0 }), /^plain: No comments found/);
  assert.match(said({}, { on: false }), /^plain: Off/);
  assert.match(said({}, { isMail: true }), /^plain: .*mail/);
});

test("a count of toxic comments says when it is not the whole story", () => {
  assert.match(said({ toxic: 2, checked: 7 }, { serverUp: false }), /2 toxic comments.*3 of 10 not checked/);
});
