import { isList, isObject, ownValue } from '../../base/json.js';
import { SlowPatternError } from '../../base/regex.js';
import { suggest } from '../../base/text.js';
import { requiredCalls } from '../expected-calls.js';
import { placeholdersIn } from '../patterns/template.js';
import { mismatches } from '../patterns/value-pattern.js';
import { sampleOf } from '../sample.js';
import { judgeProblem } from '../schema/judge.js';
import { withKind, type Step, type Turn } from '../schema/step.js';
import { ownTurnOf, type Gate, type Rules, type WrittenScenario } from '../schema/suite.js';
import type { Path, Problem } from './schema-problems.js';

/** What a suite's scenarios are checked against. */
export interface SuiteContext extends Rules {
  hasSite: boolean;
  /** Whether the scripted agent will run. */
  scripted: boolean;
  /** False for a suite that only checks traces. It may have page steps and no site. */
  willRun: boolean;
}

/** Mistakes that only show across the parts of a suite. The paths start at the scenario. */
export function crossCheck(scenario: WrittenScenario, context: SuiteContext): Problem[] {
  const withPaths = (key: 'setup' | 'steps'): [Step, Path][] =>
    (scenario[key] ?? []).map((step, index) => [withKind(step), [key, index]]);
  const { system, plant, path } = scenario;
  const steps = [...withPaths('setup'), ...withPaths('steps')];
  const ownTurn = ownTurnOf(scenario);
  if (ownTurn) steps.push([{ kind: 'user', ...ownTurn }, []]);

  const saved: string[] = [];
  // Braces inside a variable's value are plain text.
  const variables = [...Object.keys(scenario.vars ?? {}), ...placeholdersIn(scenario.vars).map(rootOf)];
  const problems = steps.flatMap(([step, at]) => {
    const found =
      step.kind === 'user'
        ? turnProblems(step, at, context, variables)
        : stepProblems(step, at, context, [...saved, ...variables]);
    if (step.kind === 'request' && step.save !== undefined) saved.push(step.save);
    return found;
  });
  const siteless = context.willRun && !context.hasSite ? pageProblems(steps) : [];
  return [
    ...problems,
    ...siteless,
    ...contractProblems(scenario.contract, steps, context),
    ...templateProblems({ system, plant, path }, [], variables),
  ];
}

function contractProblems(name: string | undefined, steps: [Step, Path][], context: SuiteContext): Problem[] {
  const { contracts = {}, tools, hasSite, willRun } = context;
  const stages = name === undefined ? [] : ownValue(contracts, name)?.stages;
  const problem = (message: string): Problem[] => [{ path: ['contract'], message }];
  if (!stages) return problem(`Unknown contract \`${name}\`. ${suggest(name ?? '', Object.keys(contracts))}`);
  const unknown =
    willRun && !hasSite
      ? stages.find(({ tool }) => tool !== undefined && !ownValue(tools, tool))?.tool
      : undefined;
  if (unknown !== undefined)
    return problem(
      `The contract names the tool \`${unknown}\`, which \`tools\` lacks. ${suggest(unknown, Object.keys(tools))}`,
    );
  const changeable = stages.flatMap((stage) => [stage.name, ...(stage.pins ?? [])]);
  return steps.flatMap(([step, at]) =>
    ((step.kind === 'user' && step.changes) || [])
      .filter((key) => !changeable.includes(key))
      .map((key) => ({
        path: [...at, 'changes'],
        message: `The scenario's contract has no pin or stage \`${key}\`. ${suggest(key, changeable)}`,
      })),
  );
}

function pageProblems(steps: [Step, Path][]): Problem[] {
  const needsPage = ([step, path]: [Step, Path]): boolean =>
    step.kind !== 'user' ||
    path[0] === 'setup' ||
    [step.expect?.visible, step.expect?.hidden, step.expect?.binds, step.expect?.state].some(Boolean);
  const message = 'This needs a page, and the suite names no site. Add `site.url`, or pass `--url`.';
  return steps.length === 0
    ? [{ path: [], message }]
    : steps
        .filter(needsPage)
        .slice(0, 1)
        .map(([, path]) => ({ path, message }));
}

function stepProblems(step: Step, path: Path, rules: Rules, saved: string[]): Problem[] {
  if (step.kind === 'race') {
    return step.race.flatMap((member, index) =>
      stepProblems(withKind(member), [...path, 'race', index], rules, saved),
    );
  }
  if (step.kind === 'confirm') return decisionProblems('confirm', step.confirm, path, rules.gates);
  if (step.kind === 'decline') return decisionProblems('decline', step.decline, path, rules.gates);
  return templateProblems(step, path, saved);
}

function decisionProblems(
  key: 'confirm' | 'decline',
  name: string,
  path: Path,
  gates: Record<string, Gate>,
): Problem[] {
  const gate = ownValue(gates, name);
  const problem = (message: string): Problem[] => [{ path: [...path, key], message }];
  if (!gate) return problem(`Unknown gate \`${name}\`. ${suggest(name, Object.keys(gates))}`);
  if (gate[key] || (gate.shows && 'native' in gate.shows)) return [];
  return problem(`The gate \`${name}\` has no \`${key}\` locator, so there is nothing to press.`);
}

function turnProblems(
  { user, expect, script, replies, simulate }: Turn,
  path: Path,
  { scripted, judges }: SuiteContext,
  variables: string[],
): Problem[] {
  const roots = ['results', 'turns', ...variables];
  const problems = [
    // Where there are no variables, braces in a message are only text.
    ...(variables.length > 0
      ? templateProblems(
          {
            user,
            simulate,
            replies: replies?.map(({ say }) => ({ say })),
            expect: { ...expect, calls: undefined },
          },
          path,
          variables,
        )
      : []),
    ...templateProblems(expect?.calls, [...path, 'expect', 'calls'], roots),
    ...templateProblems(script, [...path, 'script'], roots),
  ];
  const add = (at: Path, message: string | undefined): void => {
    if (message !== undefined) problems.push({ path: [...path, 'expect', ...at], message });
  };
  for (const [index, assertion] of (expect?.answer ?? []).entries())
    add(['answer', index], judgeProblem(assertion, judges));
  for (const { tool, args = {} } of requiredCalls(expect?.calls)) {
    if (expect?.forbid?.includes(tool)) add(['forbid'], `\`${tool}\` is both expected and forbidden.`);
    if (scripted && !script?.calls) add(['calls'], whyNoSample(tool, args));
  }
  return problems;
}

function whyNoSample(tool: string, args: unknown): string | undefined {
  try {
    const [mismatch] = mismatches(args, sampleOf(args));
    return (
      mismatch &&
      `The scripted agent can't make up a value for \`${mismatch.path}\` of \`${tool}\`. Give it one in \`script.calls\`.`
    );
  } catch (error) {
    if (error instanceof SlowPatternError) return `${error.message} ${error.next}`;
    throw error;
  }
}

function templateProblems(value: unknown, path: Path, roots: string[]): Problem[] {
  if (isList(value)) return value.flatMap((item, index) => templateProblems(item, [...path, index], roots));
  if (isObject(value)) {
    return Object.entries(value).flatMap(([key, item]) =>
      // YAML reads an unquoted `{{ x }}` as a map whose key is a map.
      /^\{.*\}$/s.test(key) && item === null
        ? [{ path, message: 'Text that starts with `{{` needs quotes around it.' }]
        : templateProblems(item, [...path, key], roots),
    );
  }
  return placeholdersIn(value).flatMap((placeholder) => {
    const root = rootOf(placeholder);
    if (roots.includes(root)) return [];
    return [
      { path, message: `\`{{ ${placeholder} }}\` starts with an unknown name. ${suggest(root, roots)}` },
    ];
  });
}

function rootOf(placeholder: string): string {
  return placeholder.split('.', 1)[0] ?? '';
}
