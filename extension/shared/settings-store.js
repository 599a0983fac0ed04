/**
 * Settings live in storage.local, one key each, and are never synced. What is changed from a private window
 * lives in memory (storage.session), applies only to private windows, and goes with the last of them.
 */

import { SETTING_NAMES, SETTINGS_FORMAT, withDefaults } from "./settings.js";

/** @import { Settings } from "./settings.js" */

const PRIVATE_CHANGES = "privateChanges";

/** @returns {Promise<Partial<Settings>>} */
export async function privateChanges() {
  return (await chrome.storage.session.get(PRIVATE_CHANGES))[PRIVATE_CHANGES] ?? {};
}

export const forgetPrivateChanges = () => chrome.storage.session.remove(PRIVATE_CHANGES);

/** @param {Partial<Settings>} [overrides] */
export async function loadSettings(overrides) {
  return withDefaults({ ...(await chrome.storage.local.get(SETTING_NAMES)), ...overrides });
}

/** @param {Partial<Settings>} changes */
export function saveSettings(changes) {
  return chrome.storage.local.set({ ...changes, format: SETTINGS_FORMAT });
}

/**
 * The settings as one tab sees them.
 * @param {chrome.tabs.Tab | undefined} tab
 */
export async function loadSettingsOf(tab) {
  return loadSettings(tab?.incognito ? await privateChanges() : {});
}

/**
 * @param {chrome.tabs.Tab | undefined} tab Where the user made the change.
 * @param {Partial<Settings>} changes
 */
export async function saveSettingsFrom(tab, changes) {
  if (!tab?.incognito) return saveSettings(changes);
  return chrome.storage.session.set({ [PRIVATE_CHANGES]: { ...(await privateChanges()), ...changes } });
}

/** @param {() => void} listener */
export function onPrivateChanges(listener) {
  chrome.storage.session.onChanged.addListener((changes) => PRIVATE_CHANGES in changes && listener());
}

/**
 * Change settings from what they are now. Calls take turns, so that two quick edits of a list both count.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {(settings: Settings) => Partial<Settings>} change
 */
export function updateSettings(tab, change) {
  return navigator.locks.request("settings", async () => saveSettingsFrom(tab, change(await loadSettingsOf(tab))));
}

/**
 * Hands over the settings now, and again after every change from anywhere.
 * @param {chrome.tabs.Tab | undefined} tab
 * @param {(settings: Settings) => void} listener
 */
export function watchSettings(tab, listener) {
  const tell = async () => listener(await loadSettingsOf(tab));
  chrome.storage.local.onChanged.addListener(tell);
  onPrivateChanges(tell);
  return tell();
}
