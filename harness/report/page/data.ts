import { escapeControls } from '../../base/escape.js';
import { getOrAdd } from '../../base/group.js';
import { isList, isObject, mapValues } from '../../base/json.js';
import { clip } from '../../base/text.js';
import type { TraceEvent } from '../../trace/events.js';
import { BLOCK_SIZE, type AttemptView, type Detail, type PageData } from '../formats/html/page-data.js';

const LONGEST_TEXT = 20_000;
const LONGEST_LIST = 500;

/** A detail with its trace's events, cut to what a page can show. `trace` stays exactly as it was stored. */
export type OpenDetail = Detail & { events: TraceEvent[] };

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

function unpack(id: string): Promise<string> {
  const bytes = Uint8Array.from(atob(textOf(id)), (sign) => sign.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}

export async function detailOf(index: number): Promise<OpenDetail> {
  const block = JSON.parse(await unpack(`details-${Math.floor(index / BLOCK_SIZE)}`)) as Detail[];
  const { trace, ...rest } = block[index % BLOCK_SIZE] ?? {};
  const events = (trace?.split('\n').slice(1, -1) ?? []).map((line) => shortened(parse(line)) as TraceEvent);
  return { ...(parse(JSON.stringify(rest)) as Detail), ...(trace !== undefined && { trace }), events };
}

function shortened(value: unknown): unknown {
  if (typeof value === 'string') return clip(value, LONGEST_TEXT);
  if (isObject(value)) return mapValues(value, shortened);
  if (!isList(value)) return value;
  const rest = value.length - LONGEST_LIST;
  return [...value.slice(0, LONGEST_LIST).map(shortened), ...(rest > 0 ? [`…and ${rest} more`] : [])];
}

/** What was said in each attempt. It is unpacked only for a search. */
export async function unpackSaid(): Promise<Map<AttemptView, string>> {
  const texts = JSON.parse(await unpack('said')) as string[];
  return new Map(data.attempts.map((attempt, index) => [attempt, texts[index] ?? '']));
}

export function imageOf(id: string): string {
  return `data:image/png;base64,${textOf(id)}`;
}
