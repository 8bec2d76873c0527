import * as z from 'zod';
import { distinct } from '../../../base/group.js';
import { asText, isObject, mapValues, type JsonObject } from '../../../base/json.js';
import { clip, collapseSpaces, escapeRegExp, quoteAll } from '../../../base/text.js';
import { NO_RULES } from '../../empty.js';
import { asWritten } from '../../environment.js';
import type { Source } from '../../load/source.js';
import { variables } from '../../schema/agent.js';
import { DEFAULT_TIMEOUTS, type Scenario, type Suite } from '../../schema/suite.js';
import { AssertionReader } from './assertions.js';
import { Place } from './place.js';
import { asChat, promptsAt, renderPrompt, type Prompt } from './prompts.js';
import { providersAt, type Provider } from './providers.js';
import { render } from './render.js';
import { testsOf, type Test } from './tests.js';
import { combinations, rendering, resolveVars } from './vars.js';

const READ = [
  '$schema',
  'description',
  'prompts',
  'providers',
  'targets',
  'tests',
  'defaultTest',
  'scenarios',
  'env',
];
/** These change no verdict. */
const UNREAD = ['tags', 'metadata', 'outputPath', 'sharing', 'writeLatestResults', 'derivedMetrics'];
const OPTIONS = ['evaluateOptions', 'commandLineOptions'];
const UNREAD_OPTIONS = [
  'maxConcurrency',
  'delay',
  'cache',
  'showProgressBar',
  'progressBar',
  'share',
  'table',
  'verbose',
  'write',
];
const LACKING = ['redteam', 'extensions', 'nunjucksFilters', 'tracing'];

/** No suite of ours has these keys. */
export function isPromptfoo({ value }: Source): boolean {
  return isObject(value) && ['providers', 'targets', 'redteam'].some((key) => key in value);
}

/** A `promptfooconfig.yaml` as a suite: a scenario for each test, set of variables and prompt, and an agent for each provider. */
export function readPromptfoo(source: Source): Suite {
  const config = Place.root(source);
  // A key that only holds anchors, or the targets of `$ref`, is read where those are used.
  const holders = config.keys().filter((key) => source.isReferredTo(key));
  config.allowOnly([...READ, ...UNREAD, ...OPTIONS, ...holders], LACKING);
  for (const key of OPTIONS) config.at(key).allowOnly(UNREAD_OPTIONS, 'all');
  const env = envAt(config.at('env'));
  const list = config.at(config.keys().includes('targets') ? 'targets' : 'providers');
  const providers = providersAt(list, config.folder, env);
  if (providers.length === 0) throw list.error('The config names no provider.');

  const reader = new ScenarioReader(config, providers, env);
  const scenarios = testsOf(config).flatMap((test, index) => reader.read(test, index));
  const unread = config.keys().filter((key) => [...UNREAD, ...OPTIONS].includes(key));
  const notices = [
    ...(unread.length > 0 ? [`Nothing reads ${quoteAll(unread)}.`] : []),
    ...reader.assertions.notices,
  ];
  return {
    ...NO_RULES,
    name: source.name,
    site: undefined,
    timeouts: { ...DEFAULT_TIMEOUTS },
    judges: reader.assertions.judges,
    agents: Object.fromEntries(providers.map(({ name, spec }) => [name, spec])),
    defaultAgents: providers.map(({ name }) => name),
    prompts: {},
    notices: notices.length > 0 ? notices : undefined,
    scenarios,
  };
}

function envAt(place: Place): Record<string, string> {
  const setting = place.keys().find((key) => /^PROMPTFOO_(?!.*(?:CACHE|TELEMETRY|UPDATE|SHAR))/.test(key));
  if (setting !== undefined) throw place.at(setting).lacks(`\`${setting}\``);
  return mapValues(place.parse(variables.nullish()) ?? {}, (value, key) =>
    rendering(place.at(key), () => render(value, { env: process.env })),
  );
}

class ScenarioReader {
  readonly assertions: AssertionReader;
  readonly #prompts: Prompt[];
  readonly #env: JsonObject;
  readonly #ids = new Set<string>();

  constructor(
    readonly config: Place,
    readonly providers: Provider[],
    env: Record<string, string>,
  ) {
    this.assertions = new AssertionReader(config.folder, env);
    this.#prompts = promptsAt(config.at('prompts'));
    this.#env = { ...process.env, ...env };
  }

  read(test: Test, index: number): Scenario[] {
    const sets = combinations(test.vars(), this.config.folder, !test.isSet('disableVarExpansion'));
    const title = collapseSpaces(test.text('description') ?? '') || `Test ${index + 1}`;
    const varying = [...(sets[0]?.keys() ?? [])].filter((name) =>
      sets.some((set) => set.get(name)?.value !== sets[0]?.get(name)?.value),
    );
    const providers = picked(this.providers, test.at('providers'), ({ id, name }) => [id, name]);
    return sets.flatMap((set) => {
      const values = varying.map((name) =>
        clip(collapseSpaces(asText(set.get(name)?.value).replace(/^file:.*\//, '')), 30),
      );
      return picked(this.#prompts, test.at('prompts'), ({ names }) => names).flatMap((prompt) => {
        const agents = providers.filter(({ prompts }) =>
          picked(this.#prompts, prompts, ({ names }) => names).includes(prompt),
        );
        const category = this.#prompts.length > 1 ? prompt.names[0] : undefined;
        const id = this.#freeId([title, ...values, category].filter(Boolean).join(' / '));
        const only = agents.length < this.providers.length ? agents.map(({ name }) => name) : undefined;
        return agents.length > 0 ? { id, category, agents: only, ...this.#play(test, set, prompt) } : [];
      });
    });
  }

  #play(test: Test, set: Map<string, Place>, prompt: Prompt): Omit<Scenario, 'id'> {
    const vars = resolveVars(set, prompt.template, this.config.folder, this.#env);
    const scope = { env: this.#env, ...vars };
    if (/\b_conversation\b/.test(prompt.template)) throw prompt.place.lacks('`_conversation`');
    const [prefix = '', suffix = ''] = [test.text('options', 'prefix'), test.text('options', 'suffix')];
    const text = renderPrompt({ ...prompt, template: prefix + prompt.template + suffix }, scope, vars);
    const chat = asChat(text, prompt.place);
    const answer = this.assertions.read(test, scope);
    return asWritten({
      format: 'promptfoo',
      tags: [],
      vars,
      system: chat?.system,
      history: chat?.history,
      wholePrompt: chat && text,
      setup: [],
      steps: [{ kind: 'user', user: chat?.user ?? text, expect: answer.length > 0 ? { answer } : undefined }],
    });
  }

  #freeId(wanted: string): string {
    let id = wanted;
    for (let number = 2; this.#ids.has(id); number++) id = `${wanted} (${number})`;
    this.#ids.add(id);
    return id;
  }
}

/** The items that a list of names picks. A name may end in `*`, or be the part before a colon. */
function picked<T>(all: T[], list: Place | undefined, namesOf: (item: T) => string[]): T[] {
  if (list?.value === undefined) return all;
  const found = list.items().flatMap((place) => {
    const wanted = place.parse(z.string());
    const pattern = new RegExp(
      `^${escapeRegExp(wanted.replace(/\*$/, ''))}${wanted.endsWith('*') ? '' : '(?:$|:)'}`,
    );
    const matching = all.filter((item) => namesOf(item).some((name) => pattern.test(name)));
    if (matching.length === 0)
      throw place.error(
        `\`${wanted}\` names none of ${quoteAll(all.flatMap((item) => namesOf(item).slice(0, 1)))}.`,
      );
    return matching;
  });
  return distinct(found);
}
