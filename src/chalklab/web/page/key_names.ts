// The presenter's name for a key, by what it means in the user's layout.
// `desktop/keyboard.py` has the window's rules for the same.

const NAMES: Record<string, string> = {
  " ": "Space",
  "+": "=",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  ArrowUp: "Up",
  ArrowDown: "Down",
};

/** `key` is what it types, and `code` its place on a US keyboard. */
export function nameOf({ key, code }: { key: string; code: string }): string {
  // On a French keyboard the digits need Shift.
  if (code.startsWith("Digit") && !"+-=.,?".includes(key)) return code.slice(5);
  // Russian, Greek and Thai have letters of their own, where ours are also printed on the keys.
  if (code.startsWith("Key") && key.charCodeAt(0) > 127) return code.slice(3);
  return NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}
