/**
 * Real editors for the writing helper's tests. `mountEditor` sets `window.draft()`, which reports what the editor's
 * own model holds, and so what would be posted: text for a textarea, HTML for the rest.
 */

import { mountLexical } from "./lexical.js";
import { mountProseMirror } from "./prosemirror.js";
import { mountQuill } from "./quill.js";
import { mountReactTextarea } from "./react-textarea.js";
import { mountReactThread } from "./react-thread.js";

function mountTextarea(parent, text) {
  const textarea = parent.appendChild(document.createElement("textarea"));
  textarea.value = text;
  return () => textarea.value;
}

function mountContentEditable(parent, html) {
  const editor = parent.appendChild(document.createElement("div"));
  editor.contentEditable = "true";
  editor.innerHTML = html;
  return () => editor.innerHTML;
}

const MOUNTS = {
  textarea: mountTextarea,
  react: mountReactTextarea,
  contenteditable: mountContentEditable,
  prosemirror: mountProseMirror,
  quill: mountQuill,
  lexical: mountLexical,
};

window.mountEditor = (name, parent, content) => {
  window.draft = MOUNTS[name](parent, content);
  window.editor = parent.querySelector("textarea, [contenteditable=true]");
};

window.mountReactThread = mountReactThread;
