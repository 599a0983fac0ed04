// A content script cannot be a module, so this one imports the rest.
import(chrome.runtime.getURL("content/main.js")).then(({ start }) => start());
