import type { ComponentChildren, VNode } from 'preact';
import { isList, isObject } from '../../../base/json.js';
import { placesOf, type Marked, type Span } from './turn-data.js';

/** JSON, indented, with the values at some paths marked. */
export function Json({ value, paths, inText = [] }: Marked): VNode {
  const show = (item: unknown, path: string, indent: string): ComponentChildren => {
    const entries = isList(item) || isObject(item) ? Object.entries(item) : [];
    const [open, close] = isList(item) ? '[]' : '{}';
    const plain = path === '' && typeof item === 'string' ? item : (JSON.stringify(item) ?? 'nothing');
    const within = inText.filter(
      (mark) =>
        typeof item === 'string' &&
        mark.value !== item &&
        `${mark.path}.`.startsWith(path === '' ? '' : `${path}.`),
    );
    if (within.length > 0)
      return <Highlighted text={plain} spans={within.flatMap((mark) => placeInText(mark, plain))} />;
    const lines = entries.map(([key, inner], index) => [
      `\n${indent}  `,
      !isList(item) && <span class="key">{JSON.stringify(key)}: </span>,
      show(inner, path === '' ? key : `${path}.${key}`, `${indent}  `),
      index < entries.length - 1 && ',',
    ]);
    const shown = entries.length > 0 ? [open, lines, `\n${indent}${close}`] : plain;
    return paths.includes(path) ? <mark>{shown}</mark> : shown;
  };
  return <pre>{show(value, '', '')}</pre>;
}

/**
 * Finds a value in a text such as YAML: its first occurrence after the path's key. In item n of a list, the nth such
 * key counts.
 */
function placeInText({ path, value }: { path: string; value: string }, text: string): Span[] {
  const parts = path.split('.');
  const key = parts.at(-1) ?? '';
  const nth = Number(parts.findLast((part) => /^\d+$/.test(part)) ?? 0);
  const from = key === '' ? 0 : (placesOf(key, text)[nth]?.[0] ?? 0);
  const places = [value, `${value}.0`]
    .flatMap((spelling) => placesOf(spelling, text))
    .sort((a, b) => a[0] - b[0]);
  return places.filter(([start]) => start >= from).slice(0, 1);
}

export function Highlighted({ text, spans }: { text: string; spans: Span[] }): VNode {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}
