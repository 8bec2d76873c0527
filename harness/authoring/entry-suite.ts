import path from 'node:path';
import { isList, isObject, mapValues, ownValue, sameJson, type JsonObject } from '../base/json.js';
import { readTimeline } from '../checks/read-timeline.js';
import { hasReference, rebasePath } from '../suite/environment.js';
import { NO_RULES } from '../suite/empty.js';
import type { AgentSpec } from '../suite/schema/agent.js';
import { resolveFiles } from '../suite/schema/assertion.js';
import { withoutKind, type Step } from '../suite/schema/step.js';
import { DEFAULT_TIMEOUTS, type Rules, type Scenario, type Suite } from '../suite/schema/suite.js';
import { eventsOf, type Trace } from '../trace/events.js';
import { replyOf } from '../trace/outcome.js';
import { REDACTED } from '../trace/secrets.js';

/** A self-contained suite, and the environment variables that replace its secrets. */
interface EntrySuite {
  content: JsonObject;
  variables: string[];
}

/** A corpus entry's suite: the stored scenario and its rules, or else a scenario made from the trace. */
export function entrySuite(
  { suite, scenario, trace }: { suite: Suite | undefined; scenario: Scenario | undefined; trace: Trace },
  id: string,
  folder: string,
): EntrySuite {
  const from = (file: string): string => path.relative(folder, file).replaceAll(path.sep, '/') || '.';
  const rules = { ...NO_RULES, ...suite };
  const { site, timeouts, agents = {}, tools, contracts = {} } = rules;
  const contract = scenario?.contract === undefined ? undefined : ownValue(contracts, scenario.contract);
  const settings = {
    site:
      site &&
      withoutEmpty({
        ...site,
        cwd: site.cwd && rebasePath(site.cwd, from),
        storageState:
          site.storageState &&
          (hasReference(site.storageState) ? site.storageState : from(site.storageState)),
      }),
    timeouts: sameJson(timeouts, DEFAULT_TIMEOUTS) ? undefined : timeouts,
    tools: site ? tools : { ...cannedTools(trace), ...(hasCannedResults(tools) ? tools : {}) },
    writes: withoutEmpty(rules.writes),
    gates: rules.gates,
    contracts: contract && {
      [String(scenario?.contract)]: { ...contract, seed: contract.seed && rebasePath(contract.seed, from) },
    },
    // Embedding drift needs a baseline release in a store, and the entry may outlive that store.
    detectors: withoutEmpty({ ...rules.detectors, embedding_drift: undefined }),
    grounding: rules.grounding,
    words: rules.words,
    judges: rules.judges,
    agents: mapValues(agents, (spec) => withRelativePaths(spec, from)),
    prompts: rules.prompts,
  };
  const written = scenario ? restoredScenario(scenario, trace, folder) : scenarioFrom(trace);
  const variables = new Set<string>();
  const redacted = { ...withoutEmpty(settings), scenarios: [{ id, ...written }] };
  const content = withVariables(redacted, '', variables);
  return { content: content as JsonObject, variables: [...variables] };
}

function hasCannedResults(tools: Rules['tools']): boolean {
  return Object.values(tools).some(({ result, results }) => (result ?? results) !== undefined);
}

function withRelativePaths(spec: AgentSpec, from: (file: string) => string): AgentSpec {
  if ('module' in spec) return { ...spec, module: rebasePath(spec.module, from) };
  return 'exec' in spec || 'acp' in spec ? { ...spec, cwd: rebasePath(spec.cwd ?? '.', from) } : spec;
}

function restoredScenario(
  { id: _id, setup, steps, ...rest }: Scenario,
  trace: Trace,
  folder: string,
): JsonObject {
  const played = readTimeline(trace, undefined, NO_RULES).steps;
  const restore =
    (phase: string) =>
    (step: Step, index: number): Step => {
      if (step.kind === 'user' && step.expect?.answer) {
        const answer = step.expect.answer.map((each) => resolveFiles(each, '.', folder));
        return { ...step, expect: { ...step.expect, answer } };
      }
      if (step.kind !== 'fill' || step.fill.value !== REDACTED) return step;
      // A stored suite has every filled-in value redacted. The trace has those that are not secret.
      const events = played.find(({ start }) => start.phase === phase && start.index === index)?.events ?? [];
      return { ...step, fill: { ...step.fill, value: eventsOf(events, 'action')[0]?.value ?? REDACTED } };
    };
  const [first] = steps;
  const hasNoSteps = first?.kind === 'goto' && first.goto === '';
  const body = hasNoSteps
    ? { expect: first.expect }
    : { steps: steps.map(restore('scenario')).map(withoutKind) };
  return withoutEmpty({ ...rest, setup: setup.map(restore('setup')).map(withoutKind), ...body });
}

/** A scenario of the user's messages. Its only expectation is that the calls which failed may fail again. */
function scenarioFrom(trace: Trace): JsonObject {
  const turns = readTimeline(trace, undefined, NO_RULES).steps.filter(
    ({ start, complete }) => start.actor === 'agent' && complete,
  );
  const steps = turns.map(({ events, calls }) => {
    const failed = calls.flatMap(({ event, result, status }) =>
      result && status?.is === 'failed'
        ? [{ tool: event.tool, result: { $eq: replyOf(result) }, optional: true }]
        : [],
    );
    return {
      user: eventsOf(events, 'message').find(({ role }) => role === 'user')?.text || '…',
      expect: failed.length > 0 ? { calls: failed, extraCalls: 'any' } : undefined,
    };
  });
  const system = eventsOf(trace.events, 'message').find(({ role }) => role === 'system')?.text;
  const start = trace.header.startUrl === undefined ? undefined : new URL(trace.header.startUrl);
  return { path: start && start.pathname + start.search, system, steps };
}

/** A trace's tools with their recorded results, so that the scenario can run with no site. */
function cannedTools(trace: Trace): Rules['tools'] {
  const { calls } = readTimeline(trace, undefined, NO_RULES);
  const offered = [
    ...calls.flatMap(({ tool }) => tool ?? []),
    ...eventsOf(trace.events, 'catalog').flatMap(({ tools }) => tools),
  ];
  return Object.fromEntries(
    offered.map(({ name, description, inputSchema, hints }) => {
      const results = calls.flatMap(({ event: { tool, input }, result }) =>
        tool === name && result && isObject(input) ? [{ args: input, result: replyOf(result) }] : [],
      );
      const declared = { description, inputSchema, readOnly: hints.readOnly, result: results[0]?.result };
      return [name, withoutEmpty({ ...declared, results: results.length > 1 ? results : undefined })];
    }),
  );
}

/** Replaces each redacted setting with an environment variable. Canned results keep `[redacted]`. */
function withVariables(value: unknown, key: string, variables: Set<string>): unknown {
  if (key === 'tools' || key === 'result') return value;
  if (isList(value)) return value.map((item) => withVariables(item, key, variables));
  if (isObject(value)) {
    const field = [value['label'] ?? value['name'] ?? []].flat()[0] as unknown;
    const nameOf = (name: string): string => (name === 'value' && typeof field === 'string' ? field : name);
    return mapValues(value, (item, name) => withVariables(item, nameOf(name), variables));
  }
  if (typeof value !== 'string' || !value.includes(REDACTED)) return value;
  const suffix = key
    .toUpperCase()
    .replace(/[^A-Z\d]+/g, '_')
    .replace(/^_|_$/g, '');
  const name = `STOPLINE_${suffix || 'SECRET'}`;
  variables.add(name);
  return value.replaceAll(REDACTED, () => `\${${name}}`);
}

function withoutEmpty(object: object): JsonObject {
  const isEmpty = (value: unknown): boolean =>
    value === undefined || ((isObject(value) || isList(value)) && Object.keys(value).length === 0);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => !isEmpty(value)));
}
