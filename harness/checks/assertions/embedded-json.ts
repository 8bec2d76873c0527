import { parseJson } from '../../base/json.js';

/** Keeps a text full of opening brackets from taking quadratic time. */
const DEEPEST = 64;

/** The outermost JSON objects and lists that stand anywhere in a text, in order. */
export function jsonIn(text: string): unknown[] {
  const found: unknown[] = [];
  const opening = /[[{]/g;
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOf(text, match.index);
    const value = end === undefined ? undefined : parseJson(text.slice(match.index, end));
    if (end === undefined || value === undefined) continue;
    found.push(value);
    opening.lastIndex = end;
  }
  return found;
}

function endOf(text: string, start: number): number | undefined {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length && depth <= DEEPEST; at++) {
    const character = text.charAt(at);
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if ('[{'.includes(character)) depth++;
    else if (']}'.includes(character) && --depth === 0) return at + 1;
  }
  return undefined;
}
