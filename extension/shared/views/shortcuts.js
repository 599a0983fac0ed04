const KEY_NAMES = new Map([
  ["Down", "↓"],
  ["Down Arrow", "↓"],
  ["Up", "↑"],
  ["Up Arrow", "↑"],
  ["MacCtrl", "Ctrl"],
  ["Period", "."],
  ["Comma", ","],
]);

/**
 * The keys of a command as the user has set them, or "" when it has none.
 * @param {"next-comment" | "previous-comment"} name
 */
export async function shortcutOf(name) {
  const command = (await chrome.commands.getAll()).find((each) => each.name === name);
  const keys = (command?.shortcut ?? "").split("+");
  return keys.map((key) => KEY_NAMES.get(key) ?? key).join("+");
}
