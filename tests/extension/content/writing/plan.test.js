import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { applyEdits } from "../../../../extension/content/ui/diff.js";
import { Draft } from "../../../../extension/content/writing/draft.js";
import { planEdits } from "../../../../extension/content/writing/plan.js";

const SEEDED = { seed: 7, numRuns: 500 };

function draftOf(...pieces) {
  const draft = new Draft();
  for (const [kind, text, source] of pieces) draft.add(kind, text, source);
  return draft;
}

const words = fc.array(fc.constantFrom("you ", "idiot", " see", " it", ", ", "."), { minLength: 1, maxLength: 5 });
const prose = words.map((list) => ["prose", list.join("")]);
const other = fc.constantFrom(["break", "\n"], ["wall", "\n"], ["wall", ""], ["fixed", "`x`"]);
const wording = fc.array(fc.oneof(prose, other), { maxLength: 5 }).map((pieces) => draftOf(...pieces).text);

test("in prose alone, the plan gives exactly the wording", () => {
  const property = fc.property(fc.array(prose, { minLength: 1 }), wording, (pieces, wanted) => {
    const draft = draftOf(...pieces);
    assert.equal(applyEdits(draft.text, planEdits(draft, wanted).edits), wanted);
  });
  fc.assert(property, SEEDED);
});

test("a plan never crosses a wall or fixed text, and gives the wording's words or is refused whole", () => {
  const property = fc.property(fc.array(fc.oneof(prose, other), { minLength: 1 }), wording, (pieces, wanted) => {
    const draft = draftOf(...pieces);
    const { edits, obstacle } = planEdits(draft, wanted);
    if (obstacle) return assert.deepEqual(edits, []);

    const barriers = draft.pieces.filter(({ kind }) => kind === "wall" || kind === "fixed");
    for (const { start, end } of edits) {
      assert.ok(draft.locate(start, end));
      assert.ok(!barriers.some((barrier) => start < barrier.end && barrier.start < end));
    }
    assert.equal(applyEdits(draft.text, edits).replace(/\s/g, ""), wanted.replace(/\s/g, ""));
  });
  fc.assert(property, SEEDED);
});

test("edits in like formatting are joined, and those with other formatting between them are not", () => {
  const plain = draftOf(["prose", "A dumb idea and a dumb plan"]);
  assert.deepEqual(planEdits(plain, "A weak idea and a weak plan").edits, [
    { start: 2, end: 22, replacement: "weak idea and a weak" },
  ]);
  const bold = draftOf(["prose", "A dumb "], ["prose", "idea"], ["prose", " and a dumb plan"]);
  assert.equal(planEdits(bold, "A weak idea and a weak plan").edits.length, 2);
});

test("a dropped paragraph takes its break along, unless the break is a wall", () => {
  const dropFirst = (kind) => planEdits(draftOf(["prose", "Idiot."], [kind, "\n"], ["prose", "See it"]), "See it").edits;
  assert.deepEqual(dropFirst("break"), [{ start: 0, end: 7, replacement: "" }]);
  assert.deepEqual(dropFirst("wall"), [{ start: 0, end: 6, replacement: "" }]);
});

test("changing code is refused, and losing a link is warned of", () => {
  const draft = draftOf(["prose", "Run "], ["fixed", "`make`"], ["prose", ", see "], ["prose", "docs", { link: {} }]);
  assert.match(planEdits(draft, "Run it, see docs").obstacle, /`make`/);
  assert.match(planEdits(draft, "Run `make`").warning, /“docs”/);
  assert.equal(planEdits(draft, "Please run `make`, see docs").warning, undefined);
});

test("words added at the edge of a link go outside it", () => {
  const draft = draftOf(["prose", "docs", { link: {}, node: "link" }], ["prose", " here", { node: "plain" }]);
  assert.deepEqual(draft.locate(4, 4).from, { node: "plain", offset: 0 });
});
