import { existsSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

/** The same folder whether this file runs from the sources or from `dist/`. */
export const PACKAGE_ROOT = findPackageRoot(path.dirname(fileURLToPath(import.meta.url)));
export const PUBLIC_FOLDER = path.join(PACKAGE_ROOT, 'sample-site', 'public');
export const BUILD_FOLDER = path.join(PACKAGE_ROOT, 'dist', 'sample-site');

function findPackageRoot(folder: string): string {
  if (existsSync(path.join(folder, 'package.json'))) return folder;
  const parent = path.dirname(folder);
  if (parent === folder) throw new Error('The sample site must run inside its package.');
  return findPackageRoot(parent);
}
