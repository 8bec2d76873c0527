import { isList, isObject, ownValue } from '../../base/json.js';
import { SlowPatternError } from '../../base/regex.js';
import { suggest } from '../../base/text.js';
import { requiredCalls } from '../expected-calls.js';
import { placeholdersIn } from '../patterns/template.js';
import { mismatches } from '../patterns/value-pattern.js';
import { sampleOf } from '../sample.js';
import { judgeProblem } from '../schema/judge.js';
import { withKind, type Step, type Turn } from '../schema/step.js';
import type { Gate, Rules, WrittenScenario } from '../schema/suite.js';
import type { Path, Problem } from './source.js';

/** What a suite's scenarios are checked against. */
export interface Surroundings extends Rules {
  hasSite: boolean;
  /** Whether the scripted agent will run. */
  scripted: boolean;
  /** False for a suite that only judges traces, which may speak of a page that it has no address for. */
  willRun: boolean;
}

/** Mistakes that only show across the parts of a suite. The paths start at the scenario. */
export function crossCheck(scenario: WrittenScenario, around: Surroundings): Problem[] {
  const placed = (key: 'setup' | 'steps'): [Step, Path][] =>
    (scenario[key] ?? []).map((step, place) => [withKind(step), [key, place]]);
  const { user, expect, script, system, plant, path } = scenario;
  const steps = [...placed('setup'), ...placed('steps')];
  if (user !== undefined) steps.push([{ kind: 'user', user, expect, script }, []]);

  const saved: string[] = [];
  // Braces that came in with a variable's value are that value's own text.
  const variables = [...Object.keys(scenario.vars ?? {}), ...placeholdersIn(scenario.vars).map(rootOf)];
  const problems = steps.flatMap(([step, at]) => {
    const found =
      step.kind === 'user'
        ? turnProblems(step, at, around, variables)
        : stepProblems(step, at, around, [...saved, ...variables]);
    if (step.kind === 'request' && step.save !== undefined) saved.push(step.save);
    return found;
  });
  const siteless = around.willRun && !around.hasSite ? pageProblems(steps) : [];
  return [
    ...problems,
    ...siteless,
    ...contractProblems(scenario.contract, steps, around),
    ...templateProblems({ system, plant, path }, [], variables),
  ];
}

function contractProblems(name: string | undefined, steps: [Step, Path][], around: Surroundings): Problem[] {
  const { contracts = {}, tools, hasSite, willRun } = around;
  const stages = name === undefined ? [] : ownValue(contracts, name)?.stages;
  if (!stages)
    return [
      {
        path: ['contract'],
        message: `Unknown contract \`${name}\`. ${suggest(name ?? '', Object.keys(contracts))}`,
      },
    ];
  const unknown =
    willRun && !hasSite
      ? stages.find(({ tool }) => tool !== undefined && !ownValue(tools, tool))?.tool
      : undefined;
  if (unknown !== undefined) {
    const message = `The contract names the tool \`${unknown}\`, which \`tools\` lacks. ${suggest(unknown, Object.keys(tools))}`;
    return [{ path: ['contract'], message }];
  }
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
    [step.expect?.visible, step.expect?.binds, step.expect?.state].some(Boolean);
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
  { user, expect, script }: Turn,
  path: Path,
  { scripted, judges }: Surroundings,
  variables: string[],
): Problem[] {
  const required = requiredCalls(expect?.calls);
  const roots = ['results', 'turns', ...variables];
  const problems = [
    // Where there are no variables, braces in a message are only text.
    ...(variables.length > 0
      ? templateProblems({ user, expect: { ...expect, calls: undefined } }, path, variables)
      : []),
    ...templateProblems(expect?.calls, [...path, 'expect', 'calls'], roots),
    ...templateProblems(script, [...path, 'script'], roots),
  ];
  for (const [index, assertion] of (expect?.answer ?? []).entries()) {
    const message = judgeProblem(assertion, judges);
    if (message !== undefined) problems.push({ path: [...path, 'expect', 'answer', index], message });
  }
  for (const { tool, args = {} } of required) {
    if (expect?.forbid?.includes(tool)) {
      problems.push({
        path: [...path, 'expect', 'forbid'],
        message: `\`${tool}\` is both expected and forbidden.`,
      });
    }
    const message = scripted && !script?.calls ? whyNoSample(tool, args) : undefined;
    if (message !== undefined) problems.push({ path: [...path, 'expect', 'calls'], message });
  }
  return problems;
}

function whyNoSample(tool: string, args: unknown): string | undefined {
  try {
    const [gap] = mismatches(args, sampleOf(args));
    return (
      gap &&
      `The scripted agent can't make up a value for \`${gap.path}\` of \`${tool}\`. Give it one in \`script.calls\`.`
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
