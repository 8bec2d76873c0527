import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../base/errors.js';
import { distinctBy } from '../../base/group.js';
import { mapValues } from '../../base/json.js';
import { fromWorkingFolder, isFolder, pathsIn } from '../../base/paths.js';
import { readText } from '../../base/read-text.js';
import { quoteAll } from '../../base/text.js';
import { hasReference, rebasePath } from '../environment.js';
import { entriesIn, ENTRY_FILES, isEntry } from '../formats/corpus-entry.js';
import { readEvals, readTools } from '../formats/evals.js';
import { isPromptfoo, readPromptfoo } from '../formats/promptfoo/index.js';
import { UnreadKeys } from '../formats/unread-keys.js';
import { validatorFor } from '../patterns/json-schema.js';
import type { AgentSpec } from '../schema/agent.js';
import type { Contract } from '../schema/contract.js';
import type { DetectorName } from '../schema/detector.js';
import { DEFAULT_TIMEOUTS, type Rules, type Suite, type SuiteFile } from '../schema/suite.js';
import { crossCheck, type SuiteContext } from './cross-checks.js';
import { expand, expandEvalsCase, inCase, resolveScenario, type Expanded } from './expand.js';
import {
  basesOf,
  includedBy,
  isEvals,
  noSuchFile,
  readLayer,
  resolvePath,
  type SuiteLayer,
} from './files.js';
import type { Path } from './schema-problems.js';
import { resolveSite, type SiteOverrides } from './site.js';
import { Source } from './source.js';

export interface LoadOptions extends SiteOverrides {
  /** A file of static tools, in the format of webmcp-evals. */
  tools?: string;
  /** Whether the scripted agent will run, and so needs a value for every expected argument. */
  scripted?: boolean;
  /** False where the suite will only check traces. */
  willRun?: boolean;
}

const SUITE_FILE = /\.(?:ya?ml|json)$/i;

/** Loads and validates every named file, and the files and corpus entries directly inside every named folder. */
export function loadSuites(targets: string[], options: LoadOptions = {}): Suite[] {
  const suites = targets.flatMap((target) => {
    if (!existsSync(target)) throw new UserError('suite', `${target}: ${noSuchFile(target)}`);

    if (/\.[cm]?[jt]s$/.test(target))
      throw new UserError(
        'suite',
        `${target}: Stopline reads YAML and JSON, and runs no config that is a program.`,
      );
    const found = (isFolder(target) ? suiteFilesIn(target) : [target]).flatMap(
      (file) => loadSuite(new Source(path.resolve(file)), options) ?? [],
    );
    if (found.length > 0) return found;
    throw new UserError(
      'suite',
      `${target}: there is no scenario ${isFolder(target) ? 'in the files directly inside this folder' : 'in this file'}.`,
      'A file without `scenarios` is only a base for others to extend.',
    );
  });
  return distinctBy(suites, ({ name }) => name);
}

/** Suites that will only check traces, and so need neither a site nor a script. */
export function loadForChecking(target: string): Suite[] {
  return loadSuites([target], { scripted: false, willRun: false });
}

function suiteFilesIn(folder: string): string[] {
  const files = isEntry(folder) ? [] : pathsIn(folder).filter((file) => SUITE_FILE.test(file));
  return [...files, ...entriesIn(folder).map((entry) => path.join(entry, ENTRY_FILES.suite))];
}

/** Undefined for a file that is only a base. */
function loadSuite(source: Source, options: LoadOptions): Suite | undefined {
  if (isPromptfoo(source)) return loadPromptfoo(source, options);
  const top = readLayer(source);
  // Validates the bases, even if this file has no scenario.
  basesOf(top);
  const hasCases = isEvals(source) && (source.value as unknown[]).length > 0;
  return hasCases || top.data.scenarios?.length || top.data.include?.length
    ? resolveSuite(top, options)
    : undefined;
}

function loadPromptfoo(source: Source, options: LoadOptions): Suite {
  const top = { source, data: {} };
  return { ...readPromptfoo(source), site: resolveSite([top], top, options), tools: staticToolsOf(options) };
}

function staticToolsOf({ tools }: LoadOptions): Rules['tools'] {
  return tools === undefined ? {} : readTools(new Source(path.resolve(tools)));
}

/** The agents that a file, or the files directly in a folder, define. A base with no scenario counts too. */
export function agentsIn(target: string): Suite['agents'] {
  if (!existsSync(target)) throw new UserError('suite', `${target}: ${noSuchFile(target)}`);
  const found = (isFolder(target) ? suiteFilesIn(target) : [target]).flatMap((file) => {
    const source = new Source(path.resolve(file));
    if (isPromptfoo(source)) return Object.entries(readPromptfoo(source).agents);
    const top = readLayer(source);
    return [...basesOf(top), top].flatMap((layer) =>
      Object.entries(mapValues(layer.data.agents ?? {}, (spec) => resolveAgent(spec, layer))),
    );
  });
  return Object.fromEntries(found);
}

/** Loads a suite from an object, as if it were the content of `file`. It needs no scenario. */
export function suiteFrom(content: object, file: string, options: LoadOptions = {}): Suite {
  return suiteFromText(JSON.stringify(content, undefined, 1), file, options);
}

export function suiteFromText(text: string, file: string, options: LoadOptions = {}): Suite {
  return resolveSuite(readLayer(new Source(path.resolve(file), text)), options);
}

function resolveSuite(top: SuiteLayer, options: LoadOptions): Suite {
  const { scripted = true, willRun = true } = options;
  const layers = [...basesOf(top), top];

  const merged = <T extends object>(pick: (data: SuiteFile, layer: SuiteLayer) => T | undefined): T =>
    Object.assign({}, ...layers.map((layer) => pick(layer.data, layer))) as T;
  const last = <Key extends keyof SuiteFile>(key: Key): SuiteFile[Key] | undefined =>
    layers.findLast(({ data }) => data[key] !== undefined)?.data[key];
  const rules = {
    tools: {
      ...merged((data) => data.tools),
      ...staticToolsOf(options),
    },
    gates: merged((data) => data.gates),
    contracts:
      last('contracts') &&
      merged((data, layer) =>
        mapValues(data.contracts ?? {}, (each, name) => resolveContract(each, name, layer)),
      ),
    detectors: last('detectors') && merged((data) => data.detectors),
    grounding: last('grounding'),
    words: last('words') && merged((data) => data.words),
    judges: last('judges'),
    writes: {
      ignore: layers.flatMap(({ data }) => [...(data.writes?.ignore ?? []), ...(data.site?.reads ?? [])]),
      also: layers.flatMap((layer) => layer.data.writes?.also ?? []),
    },
  };
  validateDetectors(rules, layers);
  const site = resolveSite(layers, top, options);
  if (isEvals(top.source) && willRun && !site && options.tools === undefined)
    throw new UserError(
      'usage',
      `${top.source.name} has only cases.`,
      'Name their site with `--url`, or their tools with `--tools`.',
    );
  const [defaults, vars] = [merged((data) => data.defaults), merged((data) => data.vars)];
  const unread = new UnreadKeys();
  const expanded = [{ ...top, vars }, ...includedBy(top)].flatMap(({ source, data, vars: given }) =>
    isEvals(source)
      ? readEvals(source, site !== undefined, unread).map((written, index) =>
          expandEvalsCase(written, defaults, source, index),
        )
      : expand(source, data.scenarios ?? [], defaults, { ...data.vars, ...vars, ...given }),
  );
  validateScenarios(expanded, { ...rules, hasSite: site !== undefined, scripted, willRun });
  return {
    name: top.source.name,
    site,
    timeouts: { ...DEFAULT_TIMEOUTS, ...merged((data) => data.timeouts) },
    ...rules,
    agents: merged((data, layer) => mapValues(data.agents ?? {}, (spec) => resolveAgent(spec, layer))),
    prompts: merged((data, layer) =>
      mapValues(data.prompts ?? {}, (text) =>
        text.startsWith('file://') ? readText(resolvePath(layer, text), text).trim() : text,
      ),
    ),
    ...(unread.names.size > 0 && { notices: [`Nothing reads ${quoteAll([...unread.names])}.`] }),
    minPassRate: last('minPassRate'),
    scenarios: expanded.map(resolveScenario),
  };
}

/** Throws with every problem of the first file that has any. */
function validateScenarios(expanded: Expanded[], context: SuiteContext): void {
  const ids = new Set<string>();
  const problems = expanded.flatMap(({ written, source, path: at, place }) => {
    const duplicate = ids.has(written.id)
      ? [{ path: ['id'], message: `Another scenario already has the id \`${written.id}\`.` }]
      : [];
    ids.add(written.id);
    return [...crossCheck(written, context), ...duplicate].map((problem) => ({
      source,
      path: [...at, ...problem.path],
      message: inCase(problem.message, place),
    }));
  });
  const [first] = problems;
  if (first) throw first.source.error(problems.filter(({ source }) => source === first.source));
}

/** A detector that the suite turns on would report nothing without its model or baseline. */
function validateDetectors({ detectors = {}, judges }: Rules, layers: SuiteLayer[]): void {
  const needs: [DetectorName, unknown, string][] = [
    ['goal_drift', judges?.panel, '`judges.panel`'],
    ['embedding_drift', judges?.embedding, '`judges.embedding`'],
    ['embedding_drift', detectors.embedding_drift?.baseline, 'the name of a release in `baseline`'],
  ];
  for (const [name, given, what] of needs) {
    const layer = layers.findLast(({ data }) => data.detectors?.[name]);
    if (layer && given === undefined && detectors[name]?.level !== 'off')
      throw layer.source.error([{ path: ['detectors', name], message: `\`${name}\` needs ${what}.` }]);
  }
}

/** An agent's paths are relative to the file that declares it. */
function resolveAgent(spec: AgentSpec, layer: SuiteLayer): AgentSpec {
  const resolve = (file: string): string => rebasePath(file, (plain) => resolvePath(layer, plain));
  if ('module' in spec) return { ...spec, module: resolve(spec.module) };
  return 'exec' in spec || 'acp' in spec ? { ...spec, cwd: resolve(spec.cwd ?? '.') } : spec;
}

function resolveContract(contract: Contract, name: string, layer: SuiteLayer): Contract {
  const fail = (at: Path, message: string): UserError =>
    layer.source.error([{ path: ['contracts', name, ...at], message }]);
  for (const [index, { schema }] of contract.stages.entries()) {
    const validator = schema && validatorFor(schema);
    if (typeof validator === 'string')
      throw fail(['stages', index, 'schema'], `This is no valid JSON Schema: ${validator}.`);
  }
  if (contract.seed === undefined) return contract;
  const seed = rebasePath(contract.seed, (plain) => fromWorkingFolder(resolvePath(layer, plain)));
  if (!hasReference(seed) && !isFolder(seed)) throw fail(['seed'], 'There is no such folder.');
  return { ...contract, seed };
}
