import { escapeControls } from '../../base/escape.js';
import { getOrAdd } from '../../base/group.js';
import { isObject } from '../../base/json.js';
import { BLOCK_SIZE, type AttemptView, type Detail, type PageData } from '../formats/html/page-data.js';

function textOf(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

/** Parses JSON, and escapes characters that would reorder or hide text. */
function parse(text: string): unknown {
  return JSON.parse(text, (_key, value: unknown) => {
    if (typeof value === 'string') return escapeControls(value);
    const hasOddKey = isObject(value) && Object.keys(value).some((key) => /[^ -~]/.test(key));
    return hasOddKey
      ? Object.fromEntries(Object.entries(value).map(([key, item]) => [escapeControls(key), item]))
      : value;
  });
}

export const data = parse(textOf('data')) as PageData;

/** The attempts of each row of the grid, by column. */
export const cells: Map<number, AttemptView[]>[] = data.rows.map(() => new Map<number, AttemptView[]>());
for (const attempt of data.attempts) {
  const row = cells[attempt.row];
  if (row) getOrAdd(row, attempt.column, () => []).push(attempt);
}

export async function detailOf(index: number): Promise<Detail | undefined> {
  const bytes = Uint8Array.from(atob(textOf(`details-${Math.floor(index / BLOCK_SIZE)}`)), (sign) =>
    sign.charCodeAt(0),
  );
  const text = await new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')),
  ).text();
  return (parse(text) as Detail[])[index % BLOCK_SIZE];
}

export function imageOf(id: string): string {
  return `data:image/png;base64,${textOf(id)}`;
}
