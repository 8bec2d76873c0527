import path from 'node:path';
import { UserError } from '../base/errors.js';
import { isList, isObject, mapValues } from '../base/json.js';

/** `${NAME}` or `${NAME:-default}`. A doubled dollar sign keeps it as text. */
const REFERENCE = /\$(\$?)\{([A-Z_][A-Z\d_]*)(?::-([^{}]*))?\}/g;

export function hasReference(text: string): boolean {
  return text.search(REFERENCE) >= 0;
}

export function escapeReferences(text: string): string {
  return text.replace(REFERENCE, '$$$&');
}

export function withoutReferences(text: string, replacement: string): string {
  return text.replace(REFERENCE, replacement);
}

/**
 * Fills every `${NAME}` in a value from the environment. `onUse` is called with each value taken and the text before
 * it. `owner` names the value in an error.
 */
export function fillEnvironment<T>(
  value: T,
  owner: string,
  onUse: (secret: string, before: string) => void,
): T {
  const fillText = (text: string): string =>
    text.replace(
      REFERENCE,
      (whole: string, escape: string, name: string, fallback: string | undefined, at: number) => {
        if (escape) return whole.slice(1);
        const given = process.env[name];
        if (given) onUse(given, text.slice(0, at));
        const found = given || fallback;
        if (found !== undefined) return found;
        throw new UserError(
          'usage',
          `${owner} needs the environment variable ${name}.`,
          'Set it, or put it in `.env`.',
        );
      },
    );
  return mapFilledTexts(value, fillText) as T;
}

/** A value that `fillEnvironment` gives back as it is now. */
export function asWritten<T>(value: T): T {
  return mapFilledTexts(value, escapeReferences) as T;
}

function mapFilledTexts(item: unknown, change: (text: string) => string): unknown {
  const visit = (inner: unknown): unknown => mapFilledTexts(inner, change);
  if (isList(item)) return item.map(visit);
  // In a JavaScript assertion, `${}` belongs to a template literal.
  if (isObject(item)) return String(item['type']).endsWith('javascript') ? item : mapValues(item, visit);
  return typeof item === 'string' ? change(item) : item;
}

/**
 * Rebases a path that may hold references. One that starts with a variable may turn out absolute, so only that
 * variable's default is rebased.
 */
export function rebasePath(file: string, rebase: (plain: string) => string): string {
  const [first] = file.matchAll(REFERENCE);
  if (first?.index !== 0 || first[1]) return rebase(file);
  const [whole, , name, fallback] = first;
  return fallback ? `\${${name}:-${rebase(fallback)}}${file.slice(whole.length)}` : file;
}

/** Fills a path, which is no secret. A relative one is then found from the working folder. */
export function fillPath(file: string, owner: string): string {
  return path.resolve(fillEnvironment(file, owner, () => {}));
}
