import { readFileSync } from 'node:fs';
import { parseBody } from '../../harness/browser/watcher/body.js';

/** A file of `tests/wire`. */
export const captured = (file: string) =>
  JSON.parse(readFileSync(new URL(`../wire/${file}.json`, import.meta.url), 'utf8'));

export const exchangeOf = (file: string, name: string) =>
  captured(file).cases.find((each) => each.name === name);

/** A captured request as a decoder gets it. */
export async function wireRequest({ method = 'POST', url, headers = {}, body = '' }) {
  const bytes = Buffer.from(body);
  return { method, url: new URL(url), headers, bytes, body: await parseBody(bytes, headers) };
}
