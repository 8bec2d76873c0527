import { hash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isObject, parseJson } from '../base/json.js';
import { FORMAT_VERSION, LOCK_FILE, MANIFEST_FILE, RECORDS_FILE, SEAL_FILE, TOOLS_FILE } from './layout.js';

/** Whether a run's files are as they were when it ended. A run that was killed has no seal. */
export type Integrity = { is: 'sealed' | 'unsealed' } | { is: 'edited'; files: string[] };

/** The content of a seal file: a hash of every file in the folder. */
export function sealOf(dir: string): string {
  const names = readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && ![SEAL_FILE, LOCK_FILE].includes(entry.name))
    .map((entry) => path.relative(dir, path.join(entry.parentPath, entry.name)).replaceAll(path.sep, '/'));
  const files = Object.fromEntries(names.toSorted().map((name) => [name, hashOf(dir, name)]));
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, algorithm: 'sha256', files }, undefined, 1)}\n`;
}

export function integrityOf(dir: string): Integrity {
  const file = path.join(dir, SEAL_FILE);
  if (!existsSync(file)) return { is: 'unsealed' };
  const seal = parseJson(readFileSync(file, 'utf8'));
  const sealed = isObject(seal) && seal['files'];
  if (!isObject(sealed)) return { is: 'edited', files: [SEAL_FILE] };
  // Other added files are ignored, since they affect no verdict.
  const names = new Set([MANIFEST_FILE, RECORDS_FILE, TOOLS_FILE, ...Object.keys(sealed)]);
  const files = [...names].filter((name) => hashOf(dir, name) !== sealed[name]);
  return files.length > 0 ? { is: 'edited', files } : { is: 'sealed' };
}

/** Undefined for a missing file. Line ends are normalised, since Git may change them. */
function hashOf(dir: string, name: string): string | undefined {
  if (name.split(/[\\/]/).includes('..')) return undefined;
  try {
    const bytes = readFileSync(path.join(dir, name));
    const plain = name.endsWith('.png') || !bytes.includes('\r');
    const content = plain ? bytes : bytes.toString('utf8').replaceAll('\r\n', '\n');
    return hash('sha256', content);
  } catch {
    return undefined;
  }
}
