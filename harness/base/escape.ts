/** Shows escape codes and text-reordering marks from a page or a model, instead of letting them act. */
export function escapeControls(text: string): string {
  return text
    .toWellFormed()
    .replace(/\r\n?/g, '\n')
    .replace(
      /[^\P{Cc}\n\t]|[\u2028\u2029\uFFFE\uFFFF\u202A-\u202E\u2066-\u2069]/gu,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

export function oneLine(text: string): string {
  return escapeControls(text).replace(/\s*[\n\t]\s*/g, ' ');
}

/** JSON that a terminal can print. `JSON.stringify` leaves the marks above U+007F as they are. */
export function printableJson(value: unknown, indent?: number): string {
  return escapeControls(JSON.stringify(value, undefined, indent));
}
