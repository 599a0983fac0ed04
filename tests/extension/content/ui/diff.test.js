import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { applyEdits, changedLines, diffWords, shiftOffset } from "../../../../extension/content/ui/diff.js";
import { abridge } from "../../../../extension/content/ui/difference.js";

const SEEDED = { seed: 7, numRuns: 400 };
const WORDS = ["you", "idiot", "idiots", "don't", " ", " ", "  ", "\n", ",", ".", "👩‍👩‍👧", "👩", "🎉", "é", "e\u0301", "笨蛋"];
const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 25 }).map((words) => words.join(""));

const changes = (before, after) =>
  diffWords(before, after).map(({ start, end, replacement }) => [before.slice(start, end), replacement]);

test("the edits turn the first text into the second", () => {
  fc.assert(
    fc.property(text, text, (before, after) => assert.equal(applyEdits(before, diffWords(before, after)), after)),
    SEEDED,
  );
});

test("edits are in order, apart, real changes, and never inside a character", () => {
  const property = fc.property(text, text, (before, after) => {
    const boundaries = [...new Intl.Segmenter().segment(before)].map(({ index }) => index).concat(before.length);
    let previousEnd = -1;
    for (const { start, end, replacement } of diffWords(before, after)) {
      assert.ok(previousEnd < start && start <= end);
      assert.notEqual(before.slice(start, end), replacement);
      assert.ok(boundaries.includes(start) && boundaries.includes(end) && replacement.isWellFormed());
      previousEnd = end;
    }
  });
  fc.assert(property, SEEDED);
});

test("an offset outside every edit still points at the same character", () => {
  const property = fc.property(text, text, (before, after) => {
    const edits = diffWords(before, after);
    for (let offset = 0; offset < before.length; offset++) {
      const replaced = edits.some(({ start, end }) => start <= offset && offset < end);
      if (!replaced) assert.equal(after[shiftOffset(offset, edits)], before[offset]);
    }
    assert.equal(shiftOffset(before.length, edits), after.length);
  });
  fc.assert(property, SEEDED);
});

test("the changed lines are whole lines, and hold the whole change", () => {
  const property = fc.property(text, text, (before, after) => {
    const lines = changedLines(before, after);
    assert.equal(applyEdits(before, [lines]), after);
    assert.equal(before[lines.start - 1] ?? "\n", "\n");
    assert.equal(before[lines.end] ?? "\n", "\n");
  });
  fc.assert(property, SEEDED);
  assert.deepEqual(changedLines("a\nb c\nd", "a\nb x\nd"), { start: 2, end: 5, replacement: "b x" });
});

test("words change whole, and neighbours change together", () => {
  assert.deepEqual(changes("That is idiotic.", "That is idle."), [["idiotic", "idle"]]);
  assert.deepEqual(changes("A dumb fucking idea.", "A very weak idea."), [["dumb fucking", "very weak"]]);
  assert.deepEqual(changes("Read it, idiot.", "Read it."), [[", idiot", ""]]);
  assert.deepEqual(changes("Same.", "Same."), []);
});

test("a word that moved is kept rather than the spaces around it", () => {
  const removed = changes("you idiot go see docs", "docs are worth a look").map(([words]) => words);
  assert.deepEqual(removed, ["you idiot go see ", ""]);
});

test("texts too far apart to compare are replaced whole", () => {
  const [before, after] = ["a ".repeat(800) + "x", "b ".repeat(800) + "y"];
  assert.deepEqual(changes(before, after), [[before, after]]);
});

test("a long unchanged stretch keeps only the ends that are next to a change", () => {
  const stretch = `first ${"filler ".repeat(80)}last`;
  assert.match(abridge(stretch, { keepHead: true, keepTail: true }), /^first (filler ){1,15}…( filler){1,15} last$/);
  assert.match(abridge(stretch, { keepHead: false, keepTail: true }), /^…( filler){1,15} last$/);
  assert.match(abridge(stretch, { keepHead: true, keepTail: false }), /^first (filler ){1,15}…$/);
  assert.equal(abridge("a few words", { keepHead: false, keepTail: true }), "a few words");
});
