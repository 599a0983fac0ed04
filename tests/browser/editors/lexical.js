import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { $generateHtmlFromNodes, $generateNodesFromDOM } from "@lexical/html";
import { LinkNode } from "@lexical/link";
import { QuoteNode, registerRichText } from "@lexical/rich-text";
import { $getRoot, createEditor } from "lexical";

export function mountLexical(parent, html) {
  const root = parent.appendChild(document.createElement("div"));
  root.contentEditable = "true";
  const editor = createEditor({
    nodes: [LinkNode, QuoteNode],
    onError(error) {
      throw error;
    },
  });
  editor.setRootElement(root);
  registerRichText(editor);
  registerHistory(editor, createEmptyHistoryState(), 300);
  const source = new DOMParser().parseFromString(html, "text/html");
  editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, source)), { discrete: true });
  return () => editor.read(() => $generateHtmlFromNodes(editor));
}
