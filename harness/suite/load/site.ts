import { existsSync } from 'node:fs';
import path from 'node:path';
import type { UserError } from '../../base/errors.js';
import { hasReference } from '../environment.js';
import type { Site, SuiteFile } from '../schema/suite.js';
import type { SuiteLayer } from './files.js';

export interface SiteOverrides {
  /** Stands in for the suite's `site.url`. The site is then not started. */
  url?: string | undefined;
  /** Stands in for its `site.storageState`. */
  storageState?: string | undefined;
}

/** The `site` of all layers, with its files and folders named in full. */
export function resolveSite(
  layers: SuiteLayer[],
  own: SuiteLayer,
  { url: override, storageState }: SiteOverrides,
): Site | undefined {
  if (override === undefined && layers.every(({ data }) => !data.site)) return undefined;
  const site = layers.reduce<NonNullable<SuiteFile['site']>>(
    (base, { source, data: { site: next = {} } }) => {
      const folder = next.cwd ?? (next.start === undefined ? undefined : '.');
      const cwd = folder === undefined ? base.cwd : path.resolve(path.dirname(source.file), folder);
      return {
        ...base,
        ...next,
        cwd,
        storageState:
          next.storageState === undefined
            ? base.storageState
            : placed(next.storageState, path.dirname(source.file)),
        env: { ...base.env, ...next.env },
        headers: { ...base.headers, ...next.headers },
      };
    },
    {},
  );
  if (storageState !== undefined) site.storageState = path.resolve(storageState);
  if (override !== undefined) return { ...site, url: override, start: undefined, perWorker: undefined };

  const fail = (key: keyof Site, message: string): UserError => {
    const layer = layers.findLast(({ data }) => data.site?.[key] !== undefined) ?? own;
    return layer.source.error([{ path: ['site', key], message }]);
  };
  const { url, start, perWorker, cwd } = site;
  if (url === undefined) throw fail('url', 'The site has no address. Add `site.url`, or pass `--url`.');
  if (!hasReference(url) && !isWebAddress(url.replace('{port}', '80'))) {
    throw fail('url', '`url` must be a whole address that starts with http:// or https://.');
  }
  if (url.includes('{port}') && start === undefined) {
    throw fail('url', '`{port}` is chosen for the command in `site.start`, and there is none.');
  }
  if (perWorker && !url.includes('{port}')) {
    throw fail('perWorker', 'A server for each worker needs `site.start`, and `{port}` in `site.url`.');
  }
  if (cwd !== undefined && !existsSync(cwd)) throw fail('cwd', 'There is no such folder.');
  return { ...site, url };
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}

/** A path from the environment is meant from the working folder. */
function placed(file: string, folder: string): string {
  return hasReference(file) ? file : path.resolve(folder, file);
}
