import { existsSync, readdirSync, statSync } from 'node:fs';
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
