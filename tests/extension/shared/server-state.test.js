import assert from "node:assert/strict";
import { test } from "node:test";

import { describeServer, scanCommand } from "../../../extension/shared/server-state.js";

test("the fix for a stopped server starts it on the port in use", () => {
  assert.equal(describeServer({ status: "down", port: 8642 }).command, "unbarb serve");
  assert.equal(describeServer({ status: "down", port: 9000 }).command, "unbarb serve --port 9000");
});

test("the port in the options is blamed only when the server is on it", () => {
  for (const status of ["stalled", "failing", "foreign"]) {
    assert.match(describeServer({ status, port: 9000 }).title, /port 9000/);
    assert.doesNotMatch(describeServer({ status, port: 9000, startedByBrowser: true }).title, /port/);
  }
});

test("commands are worded for the way that unbarb was installed", () => {
  const state = { port: 9000, wording: { unbarb: "~/unbarb/.venv/bin/unbarb", download: "~/'NAME files/NAME'" } };
  assert.equal(describeServer({ ...state, status: "down" }).command, "~/unbarb/.venv/bin/unbarb serve --port 9000");
  assert.equal(describeServer({ ...state, status: "cannot_start" }).command, "~/unbarb/.venv/bin/unbarb doctor --port 9000");
  assert.equal(scanCommand(state, "a.csv"), "~/unbarb/.venv/bin/unbarb scan ~/'NAME files/a.csv' --report report.html");
});

test("the fallback is explained, whether it was forced or asked for", () => {
  const up = { status: "up", port: 8642 };
  assert.equal(describeServer({ ...up, engine: "onnx", fallbackReason: null }).fix, "");
  assert.match(describeServer({ ...up, engine: "lime", fallbackReason: null }).fix, /--engine lime/);
  const forced = describeServer({ ...up, engine: "lime", fallbackReason: "No module named 'onnxruntime'" });
  assert.match(forced.fix, /No module named 'onnxruntime'\. /);
  assert.equal(forced.command, "unbarb doctor");
});
