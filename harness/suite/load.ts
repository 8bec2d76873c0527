import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors.js';
import { mapValues } from '../base/json.js';
import { readText } from '../base/read-text.js';
import type { AgentSpec } from './agent-schema.js';
import { crossCheck, type Surroundings } from './cross-checks.js';
import { expand, inCase, resolveScenario, type Expanded } from './expand.js';
import { basesOf, beside, includedBy, noSuchFile, readLayer, type Layer } from './layers.js';
import { DEFAULT_TIMEOUTS, type Site, type Suite, type SuiteFile } from './schema.js';

export interface LoadOptions {
  /** Stands in for the suite's `site.url`. The site is then not started. */
  url?: string | undefined;
  /** Whether the scripted agent will run, and so needs a value for every expected argument. */
  scripted?: boolean;
  /** False where the suite will only judge traces. */
  willRun?: boolean;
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
function loadSuite(file: string, { url, scripted = true, willRun = true }: LoadOptions): Suite | undefined {
  const own = readLayer(file);
  const layers = [...basesOf(own), own];
  if (!own.data.scenarios?.length && !own.data.include?.length) return undefined;

  const merged = <T extends object>(pick: (data: SuiteFile, layer: Layer) => T | undefined): T =>
    Object.assign({}, ...layers.map((layer) => pick(layer.data, layer))) as T;
  const last = <Key extends keyof SuiteFile>(key: Key): SuiteFile[Key] | undefined =>
    layers.findLast(({ data }) => data[key] !== undefined)?.data[key];
  const rules = {
    tools: merged((data) => data.tools),
    gates: merged((data) => data.gates),
    words: last('words') && merged((data) => data.words),
    judges: last('judges'),
    writes: {
      ignore: layers.flatMap((layer) => layer.data.writes?.ignore ?? []),
      also: layers.flatMap((layer) => layer.data.writes?.also ?? []),
    },
  };
  const site = resolveSite(layers, own, url);
  const [defaults, vars] = [merged((data) => data.defaults), merged((data) => data.vars)];
  const expanded = [
    ...expand(own.source, own.data.scenarios ?? [], defaults, vars),
    ...includedBy(own).flatMap(({ source, data, vars: given }) =>
      expand(source, data.scenarios ?? [], defaults, { ...data.vars, ...vars, ...given }),
    ),
  ];
  assertSound(expanded, { ...rules, hasSite: site !== undefined, scripted, willRun });
  return {
    name: own.source.name,
    site,
    timeouts: Object.assign(
      { ...DEFAULT_TIMEOUTS },
      merged((data) => data.timeouts),
    ),
    ...rules,
    agents: merged((data, layer) => mapValues(data.agents ?? {}, (spec) => placeAgent(spec, layer))),
    prompts: merged((data, layer) =>
      mapValues(data.prompts ?? {}, (text) =>
        text.startsWith('file://') ? readText(beside(layer, text), text).trim() : text,
      ),
    ),
    minPassRate: last('minPassRate'),
    scenarios: expanded.map(resolveScenario),
  };
}

/** Throws with every problem of the first file that has any. */
function assertSound(expanded: Expanded[], around: Surroundings): void {
  const ids = new Set<string>();
  const problems = expanded.flatMap(({ written, source, path: at, place }) => {
    const twice = ids.has(written.id)
      ? [{ path: ['id'], message: `Another scenario already has the id \`${written.id}\`.` }]
      : [];
    ids.add(written.id);
    return [...crossCheck(written, around), ...twice].map((problem) => ({
      source,
      path: [...at, ...problem.path],
      message: inCase(problem.message, place),
    }));
  });
  const [first] = problems;
  if (first) throw first.source.error(problems.filter(({ source }) => source === first.source));
}

/** An agent's files and folder are meant from the file that declares it. */
function placeAgent(spec: AgentSpec, layer: Layer): AgentSpec {
  if ('module' in spec) return { module: beside(layer, spec.module) };
  return 'exec' in spec || 'acp' in spec ? { ...spec, cwd: beside(layer, spec.cwd ?? '.') } : spec;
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

function isWebAddress(url: string): boolean {
  return /^https?:\/\//i.test(url) && URL.canParse(url);
}
