import { baseKeymap } from "prosemirror-commands";
import { history, redo, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { DOMParser, DOMSerializer } from "prosemirror-model";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

export function mountProseMirror(parent, html) {
  const source = document.createElement("div");
  source.innerHTML = html;
  const plugins = [history(), keymap({ "Mod-z": undo, "Shift-Mod-z": redo }), keymap(baseKeymap)];
  const state = EditorState.create({ doc: DOMParser.fromSchema(schema).parse(source), plugins });
  const view = new EditorView(parent, { state, attributes: { style: "white-space: pre-wrap" } });
  return () => {
    const holder = document.createElement("div");
    holder.append(DOMSerializer.fromSchema(schema).serializeFragment(view.state.doc.content));
    return holder.innerHTML;
  };
}
