import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { nearest } from '../base/text.js';
import { crossCheck } from './cross-checks.js';
import { parseWith } from './schema-problems.js';
import {
  DEFAULT_TIMEOUTS,
  suiteFile,
  type Scenario,
  type Site,
  type Suite,
  type SuiteFile,
} from './schema.js';
import { Source } from './source.js';

export interface LoadOptions {
  /** Stands in for the suite's `site.url`. The site is then not started. */
  url?: string | undefined;
  /** Whether the scripted agent will run, and so needs a value for every expected argument. */
  scripted?: boolean;
}

interface Layer {
  source: Source;
  data: SuiteFile;
}

const SUITE_FILE = /\.(?:ya?ml|json)$/i;

/** Loads and validates every named file, and the files directly inside every named folder. */
export function loadSuites(targets: string[], options: LoadOptions = {}): Suite[] {
  const suites = targets.flatMap((target) => {
    if (!existsSync(target)) throw new UserError('suite', `${target}: ${noSuchFile(target)}`);
    const isFolder = statSync(target).isDirectory();
    const names = isFolder ? readdirSync(target).filter((name) => SUITE_FILE.test(name)) : [''];
    const found = names.toSorted().flatMap((name) => loadSuite(path.resolve(target, name), options) ?? []);
    if (found.length > 0) return found;
    throw new UserError(
      'suite',
      `${target}: there is no scenario ${isFolder ? 'in the files directly inside this folder' : 'in this file'}.`,
      'A file without `scenarios` is only a base for others to extend.',
    );
  });
  return [...new Map(suites.map((suite) => [suite.name, suite])).values()];
}

/** Undefined for a file that is only a base. */
function loadSuite(file: string, options: LoadOptions): Suite | undefined {
  const own = readLayer(file);
  const layers = [...basesOf(own, [file]), own];
  const written = own.data.scenarios ?? [];
  if (written.length === 0) return undefined;

  const merged = <T extends object>(pick: (data: SuiteFile) => T | undefined): T =>
    Object.assign({}, ...layers.map((layer) => pick(layer.data))) as T;
  const rules = {
    tools: merged((data) => data.tools),
    gates: merged((data) => data.gates),
    words: layers.some(({ data }) => data.words) ? merged((data) => data.words) : undefined,
    writes: {
      ignore: layers.flatMap((layer) => layer.data.writes?.ignore ?? []),
      also: layers.flatMap((layer) => layer.data.writes?.also ?? []),
    },
  };
  const problems = crossCheck(written, rules, options.scripted ?? true);
  if (problems.length > 0) throw own.source.error(problems);
  return {
    name: own.source.name,
    site: resolveSite(layers, own, options.url),
    timeouts: Object.assign(
      { ...DEFAULT_TIMEOUTS },
      merged((data) => data.timeouts),
    ),
    ...rules,
    scenarios: written.map(resolveScenario),
  };
}

function readLayer(file: string): Layer {
  const source = new Source(file);
  const parsed = parseWith(suiteFile, source.value ?? {});
  if ('problems' in parsed) throw source.error(parsed.problems);
  return { source, data: parsed.data };
}

function basesOf({ source, data }: Layer, seen: string[]): Layer[] {
  if (data.extends === undefined) return [];
  const file = path.resolve(path.dirname(source.file), data.extends);
  const fail = (message: string): UserError => source.error([{ path: ['extends'], message }]);
  if (seen.includes(file))
    throw fail(`\`${data.extends}\` extends this file in turn, so the chain has no end.`);
  if (!existsSync(file)) throw fail(`\`${data.extends}\`: ${noSuchFile(file)}`);
  const base = readLayer(file);
  return [...basesOf(base, [...seen, file]), base];
}

function resolveSite(layers: Layer[], own: Layer, override: string | undefined): Site | undefined {
  if (override === undefined && layers.every(({ data }) => !data.site)) return undefined;
  const site = layers.reduce<NonNullable<SuiteFile['site']>>(
    (base, { source, data: { site: next = {} } }) => {
      const folder = next.cwd ?? (next.start === undefined ? undefined : '.');
      const cwd = folder === undefined ? base.cwd : path.resolve(path.dirname(source.file), folder);
      return {
        ...base,
        ...next,
        cwd,
        env: { ...base.env, ...next.env },
        headers: { ...base.headers, ...next.headers },
      };
    },
    {},
  );
  if (override !== undefined) return { ...site, url: override, start: undefined, perWorker: undefined };

  const fail = (key: keyof Site, message: string): UserError => {
    const layer = layers.findLast(({ data }) => data.site?.[key] !== undefined) ?? own;
    return layer.source.error([{ path: ['site', key], message }]);
  };
  const { url, start, perWorker, cwd } = site;
  if (url === undefined) throw fail('url', 'The site has no address. Add `site.url`, or pass `--url`.');
  if (!isWebAddress(url.replace('{port}', '80'))) {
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

function resolveScenario(written: NonNullable<SuiteFile['scenarios']>[number]): Scenario {
  const { user, expect, script, steps, setup = [], tags = [], ...rest } = written;
  // With no user message there is only the page to look at, and an empty path stays where it is.
  const only = user === undefined ? { goto: '', expect } : { user, expect, script };
  return { ...rest, tags, setup, steps: steps ?? [only] };
}

function noSuchFile(file: string): string {
  const folder = path.dirname(file);
  const likely = existsSync(folder) ? nearest(path.basename(file), readdirSync(folder)) : undefined;
  return `there is no such file or folder.${likely === undefined ? '' : ` Did you mean \`${likely}\`?`}`;
}
