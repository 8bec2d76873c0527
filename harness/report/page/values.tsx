import type { ComponentChildren, VNode } from 'preact';
import { isList, isObject } from '../../base/json.js';
import type { Marked } from './turn-data.js';

/** JSON, indented, with the values at some paths marked. */
export function Json({ value, paths }: Marked): VNode {
  const show = (item: unknown, path: string, indent: string): ComponentChildren => {
    const entries = isList(item) || isObject(item) ? Object.entries(item) : [];
    const [open, close] = isList(item) ? '[]' : '{}';
    const plain = path === '' && typeof item === 'string' ? item : (JSON.stringify(item) ?? 'nothing');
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

export function Highlighted({ text, spans }: { text: string; spans: [start: number, end: number][] }): VNode {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    parts.push(text.slice(done, start), <mark>{text.slice(start, end)}</mark>);
    done = end;
  }
  return <>{[...parts, text.slice(done)]}</>;
}
