import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';

export function isFolder(file: string): boolean {
  return existsSync(file) && statSync(file).isDirectory();
}

/** The paths of what a folder holds, in the order of their names. */
export function pathsIn(folder: string): string[] {
  return readdirSync(folder)
    .toSorted()
    .map((name) => path.join(folder, name));
}

export function fromWorkingFolder(file: string): string {
  return path.relative(process.cwd(), file) || '.';
}

/** Makes a folder and those above it. Node's `recursive` tells of a read-only disk as ENOENT. */
export function makeFolder(folder: string): void {
  if (isFolder(folder)) return;
  const parent = path.dirname(folder);
  if (parent !== folder && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(folder);
  } catch (error) {
    // Another process may have made it meanwhile.
    if (!isFolder(folder)) throw error;
  }
}
