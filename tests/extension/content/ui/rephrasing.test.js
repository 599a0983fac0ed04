import assert from "node:assert/strict";
import { test } from "node:test";

import fc from "fast-check";

import { civilVersions, excerpt } from "../../../../extension/content/ui/rephrasing.js";

test("an excerpt fits the server's limit, holds the words, and splits no character", () => {
  const filler = fc.constantFrom("A sentence here. ", "a line\n", "word ", "🎉", "x");
  const length = fc.integer({ min: 0, max: 12_000 });
  const property = fc.property(filler, length, filler, length, (head, headCount, tail, tailCount) => {
    const before = head.repeat(headCount);
    const text = `${before}idiot${tail.repeat(tailCount)}`;
    const { start, end } = excerpt(text, before.length);
    assert.ok(end - start <= 10_000);
    assert.ok(start <= before.length && before.length + "idiot".length <= end);
    assert.ok(text.slice(start, end).isWellFormed());
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test("a text over the limit is rephrased around its toxic words, and the rest is kept", async () => {
  const padding = "A civil line.\n".repeat(1000);
  const checker = {
    async rephrase(text) {
      assert.ok(text.length <= 10_000);
      return { suggestions: [{ text: text.replace(", idiot", ""), edits: [] }], reason: null };
    },
  };
  const { versions } = await civilVersions(checker, `${padding}No, idiot.\n${padding}`, padding.length + 4);
  assert.deepEqual(versions, [`${padding}No.\n${padding}`]);
});
