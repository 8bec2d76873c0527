import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import type { BrowserContext } from 'playwright-core';
import { mapValues, parseJson } from '../../base/json.js';
import type { Secrets } from '../../trace/secrets.js';

export const PLAYWRIGHT_TRACE_FILE = 'playwright-trace.zip';

/** Ends a context's Playwright trace, and redacts its text files, which hold every header and body. */
export async function takePlaywrightTrace(context: BrowserContext, secrets: Secrets): Promise<Buffer> {
  const folder = await mkdtemp(path.join(tmpdir(), 'stopline-trace-'));
  try {
    const file = path.join(folder, PLAYWRIGHT_TRACE_FILE);
    await context.tracing.stop({ path: file });
    const files = unzipSync(await readFile(file));
    const texts = mapValues(files, asText);
    for (const text of Object.values(texts)) secrets.learn(text?.split('\n').map((line) => parseJson(line)));
    const clean = mapValues(files, (bytes, name) => {
      const text = texts[name];
      return text === undefined ? bytes : Buffer.from(redacted(text, secrets));
    });
    return Buffer.from(zipSync(clean, { level: 1 }));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

function asText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** JSON Lines stay valid JSON. */
function redacted(text: string, secrets: Secrets): string {
  const lines = text.split('\n').filter((line) => line !== '');
  const values = lines.map((line) => (line.startsWith('{') ? parseJson(line) : undefined));
  if (values.includes(undefined)) return secrets.redact(text);
  return secrets
    .redact(values)
    .map((value) => `${JSON.stringify(value)}\n`)
    .join('');
}
