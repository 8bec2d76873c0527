import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeError } from '../base/errors.js';
import { makeFolder } from '../base/paths.js';
import { slugOf } from '../base/text.js';
import { PACKAGE_FOLDER } from '../base/version.js';
import { escapeReferences } from '../suite/environment.js';
import { Secrets } from '../trace/secrets.js';

const URL_VARIABLE = 'SITE_URL';

export interface Heading {
  /** The comment that gives editors the suite's JSON Schema. */
  schemaLine: string;
  site: { url: string; storageState?: string | undefined };
  /** The environment variable that replaces the address, if the address holds a secret. */
  variable: string | undefined;
}

/** The usual path of a site's suite, without its ending. */
export function suiteNameFor(url: string): string {
  const { hostname } = new URL(url);
  return `scenarios/${/^(?:localhost|[\d.]+|\[.*)$/.test(hostname) ? 'site' : slugOf(hostname)}`;
}

/** What a new suite starts with. Its paths are relative to `file`. */
export function headingFor(file: string, url: string, storageState: string | undefined): Heading {
  const from = (target: string): string =>
    path.relative(path.dirname(file), target).replaceAll(path.sep, '/');
  const variable = new Secrets().redact(url) === url ? undefined : URL_VARIABLE;
  return {
    schemaLine: `# yaml-language-server: $schema=${from(path.join(PACKAGE_FOLDER, 'dist/suite.schema.json'))}`,
    site: {
      url: variable ? `\${${variable}}` : escapeReferences(url),
      storageState: storageState && from(storageState),
    },
    variable,
  };
}

/** `flag` is that of `writeFileSync`. */
export function saveSuite(file: string, text: string, flag: 'w' | 'wx'): void {
  try {
    makeFolder(path.dirname(file));
    writeFileSync(file, text, { flag });
  } catch (error) {
    throw writeError(file, error);
  }
}
