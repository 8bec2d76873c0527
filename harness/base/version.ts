import { createRequire } from 'node:module';
import path from 'node:path';

// The package is found by its name, so that the source and the build agree.
const require = createRequire(import.meta.url);

export const VERSION = (require('stopline/package.json') as { version: string }).version;
export const PACKAGE_FOLDER = path.dirname(require.resolve('stopline/package.json'));
