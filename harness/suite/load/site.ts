import { existsSync } from 'node:fs';
import path from 'node:path';
import type { UserError } from '../../base/errors.js';
import { hasReference, rebasePath } from '../environment.js';
import type { Site, SuiteFile } from '../schema/suite.js';
import type { SuiteLayer } from './files.js';

export interface SiteOverrides {
  /** Replaces `site.url`. The site is then not started. */
  url?: string;
  /** Replaces `site.storageState`. */
  storageState?: string;
}

/** Merges the `site` of all layers, and makes its paths absolute. */
export function resolveSite(
  layers: SuiteLayer[],
  top: SuiteLayer,
  { url: override, storageState }: SiteOverrides,
): Site | undefined {
  if (override === undefined && layers.every(({ data }) => !data.site)) return undefined;
  const site = layers.reduce<NonNullable<SuiteFile['site']>>(
    (base, { source, data: { site: next = {} } }) => {
      const folder = next.cwd ?? (next.start === undefined ? undefined : '.');
      const login = next.storageState;
      const resolve = (file: string): string => path.resolve(path.dirname(source.file), file);
      return {
        ...base,
        ...next,
        cwd: folder === undefined ? base.cwd : rebasePath(folder, resolve),
        // A path from the environment is relative to the working folder.
        storageState: login === undefined ? base.storageState : hasReference(login) ? login : resolve(login),
        env: { ...base.env, ...next.env },
        headers: { ...base.headers, ...next.headers },
      };
    },
    {},
  );
  if (storageState !== undefined) site.storageState = path.resolve(storageState);
  if (override !== undefined) return { ...site, url: override, start: undefined, perWorker: undefined };

  const fail = (key: keyof Site, message: string): UserError => {
    const layer = layers.findLast(({ data }) => data.site?.[key] !== undefined) ?? top;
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
  if (cwd !== undefined && !hasReference(cwd) && !existsSync(cwd))
    throw fail('cwd', 'There is no such folder.');
  return { ...site, url };
}

export function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}
