import { asText, leaves, mapStrings, valueAt, type JsonObject } from '../../base/json.js';
import { escapeReferences } from '../environment.js';

/** A backslash before a placeholder escapes it. */
const PLACEHOLDER = /(?<!\\)\{\{\s*([^{}\s]+)\s*\}\}/g;
const ESCAPED_OR_NOT = /(\\?)\{\{\s*([^{}\s]+)\s*\}\}/g;
const ONLY_A_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

/** A `{{ path }}` has no value. */
export class UnfilledError extends Error {
  override readonly name = 'UnfilledError';

  constructor(readonly path: string) {
    super(`There is no value at \`${path}\``);
  }
}

/** The paths of all `{{ path }}` placeholders inside a value. */
export function placeholdersIn(value: unknown): string[] {
  return [...leaves(value)].flatMap(([, leaf]) =>
    typeof leaf === 'string' ? [...leaf.matchAll(PLACEHOLDER)].map(([, path = '']) => path) : [],
  );
}

export function withoutPlaceholders(text: string, replacement: string): string {
  return text.replace(PLACEHOLDER, replacement);
}

/** Fills placeholders in one pass, so that text which comes from a page is never read as a template. */
export function fillText(text: string, scope: unknown): string {
  return text.replace(ESCAPED_OR_NOT, (whole: string, escape: string, path: string) =>
    escape ? whole.slice(1) : asText(lookUp(scope, path)),
  );
}

/** Escapes `{{ }}` and `${ }` in a value, so that a call's `args` or `result` take it literally. */
export function asLiteral<T>(value: T): T {
  return mapStrings(value, (text) => escapeReferences(text).replace(PLACEHOLDER, '\\$&')) as T;
}

/** Fills every string in a value. A string that is one placeholder keeps the type of what it stands for. */
export function fill(value: unknown, scope: unknown): unknown {
  return mapStrings(value, (text) => fillString(text, scope));
}

/** As `fill`, for a value pattern. A filled-in object is wrapped in `$eq`, so its keys are never operators. */
export function fillPattern(pattern: unknown, scope: unknown): unknown {
  return mapStrings(pattern, (text) => {
    const filled = fillString(text, scope);
    return typeof filled === 'object' ? { $eq: filled } : filled;
  });
}

/** As `fillPattern`, but what can't be filled matches anything, and is passed to `onUnfilled`. */
export function fillKnown(pattern: unknown, scope: unknown, onUnfilled?: (text: string) => void): unknown {
  return mapStrings(pattern, (text) => {
    try {
      return fillPattern(text, scope);
    } catch (error) {
      if (!(error instanceof UnfilledError)) throw error;
      onUnfilled?.(text);
      return { $any: true };
    }
  });
}

function fillString(text: string, scope: unknown): unknown {
  const [, path] = ONLY_A_PLACEHOLDER.exec(text) ?? [];
  return path === undefined ? fillText(text, scope) : lookUp(scope, path);
}

function lookUp(scope: unknown, path: string): unknown {
  const value = valueAt(scope, path);
  if (value === undefined) throw new UnfilledError(path);
  return value;
}

/** What a turn's templates can name: its own `results`, and `turns.N.results` for each turn so far, from 1. */
export function resultScope(turns: unknown[][]): unknown {
  return {
    results: turns.at(-1) ?? [],
    turns: Object.fromEntries(turns.map((results, index) => [index + 1, { results }])),
  };
}

/** Fills the placeholders that name a variable, and leaves the others for later. `{{ name|text }}` makes a number text. */
export function fillVariables(value: unknown, vars: JsonObject): unknown {
  const valueOf = (placeholder: string): unknown => {
    const [path = '', filter] = placeholder.split('|');
    // A spreadsheet's header may be capitalised.
    const found =
      valueAt(vars, path) ??
      Object.entries(vars).find(([name]) => name.toLowerCase() === path.toLowerCase())?.[1];
    return filter === 'text' && found !== undefined ? asText(found) : found;
  };
  return mapStrings(value, (text) => {
    const [, only] = ONLY_A_PLACEHOLDER.exec(text) ?? [];
    if (only !== undefined) return valueOf(only) ?? text;
    return text.replace(PLACEHOLDER, (whole: string, placeholder: string) =>
      asText(valueOf(placeholder) ?? whole),
    );
  });
}
