import { existsSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { readText } from '../base/read-text.js';

/** Reads `.env` in the working folder. A variable that is set already stays as it is. */
export function loadDotEnv(): void {
  if (!existsSync('.env')) return;
  for (const [name, value] of Object.entries(parseEnv(readText('.env')))) process.env[name] ??= String(value);
}
