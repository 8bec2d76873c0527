import { isList, isObject, leaves, mapValues, valueAt, type JsonObject } from '../base/json.js';

const PLACEHOLDER = /\{\{\s*([^{}\s]+)\s*\}\}/g;
const ONLY_A_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

/** A `{{ path }}` that the values at hand can't fill. */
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

/** Fills placeholders in one pass, so that text which comes from a page is never read as a template. */
export function fillText(text: string, scope: unknown): string {
  return text.replace(PLACEHOLDER, (_whole, path: string) => asText(lookUp(scope, path)));
}

/** Fills every string in a value. A string that is one placeholder keeps the type of what it stands for. */
export function fill(value: unknown, scope: unknown): unknown {
  return mapStrings(value, (text) => fillString(text, scope));
}

/** As `fill`, for a value pattern: what was filled in stays data, and what can't be filled matches anything. */
export function fillPattern(pattern: unknown, scope: unknown): unknown {
  return mapStrings(pattern, (text) => {
    try {
      const filled = fillString(text, scope);
      return typeof filled === 'object' ? { $eq: filled } : filled;
    } catch (error) {
      if (error instanceof UnfilledError) return { $any: true };
      throw error;
    }
  });
}

function fillString(text: string, scope: unknown): unknown {
  const [, path] = ONLY_A_PLACEHOLDER.exec(text) ?? [];
  return path === undefined ? fillText(text, scope) : lookUp(scope, path);
}

function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (isList(value)) return value.map((item) => mapStrings(item, change));
  if (isObject(value)) return mapValues(value, (item) => mapStrings(item, change));
  return typeof value === 'string' ? change(value) : value;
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

function asText(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}
