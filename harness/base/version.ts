import { createRequire } from 'node:module';
import path from 'node:path';

// Resolved by package name, which works from both the source and the bundle.
const require = createRequire(import.meta.url);

export const VERSION = (require('stopline/package.json') as { version: string }).version;
export const PACKAGE_FOLDER = path.dirname(require.resolve('stopline/package.json'));
