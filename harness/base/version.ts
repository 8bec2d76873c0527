import { createRequire } from 'node:module';

/** The package's own version. It is found by name, so it is the same from the source and from the build. */
export const VERSION = (createRequire(import.meta.url)('stopline/package.json') as { version: string })
  .version;
