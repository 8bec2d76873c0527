import { isList, isObject, own } from '../base/json.js';
import { suggest } from '../base/text.js';
import { requiredCalls } from './expected-calls.js';
import { sampleOf } from './sample.js';
import type { Gate, Rules, SuiteFile } from './schema.js';
import type { Path, Problem } from './source.js';
import type { Step, Turn } from './step-schema.js';
import { placeholdersIn } from './template.js';
import { mismatches } from './value-pattern.js';

type Written = NonNullable<SuiteFile['scenarios']>[number];

/** Mistakes that only show across the parts of a suite. */
export function crossCheck(scenarios: Written[], rules: Rules, scripted: boolean): Problem[] {
  return scenarios.flatMap((scenario, index) => {
    const at = ['scenarios', index];
    const placed = (key: 'setup' | 'steps'): [Step, Path][] =>
      (scenario[key] ?? []).map((step, place) => [step, [...at, key, place]]);
    const { user, expect, script } = scenario;
    const steps = [...placed('setup'), ...placed('steps')];
    if (user !== undefined) steps.push([{ user, expect, script }, at]);

    const saved: string[] = [];
    const problems = steps.flatMap(([step, path]) => {
      const found =
        'user' in step ? turnProblems(step, path, scripted) : stepProblems(step, path, rules, saved);
      if ('save' in step && step.save !== undefined) saved.push(step.save);
      return found;
    });
    if (scenarios.findIndex((other) => other.id === scenario.id) < index) {
      problems.push({
        path: [...at, 'id'],
        message: `Another scenario already has the id \`${scenario.id}\`.`,
      });
    }
    return problems;
  });
}

function stepProblems(step: Step, path: Path, rules: Rules, saved: string[]): Problem[] {
  if ('race' in step) {
    return step.race.flatMap((member, index) => stepProblems(member, [...path, 'race', index], rules, saved));
  }
  if ('confirm' in step) return decisionProblems('confirm', step.confirm, path, rules.gates);
  if ('decline' in step) return decisionProblems('decline', step.decline, path, rules.gates);
  return templateProblems(step, path, saved);
}

function decisionProblems(
  key: 'confirm' | 'decline',
  name: string,
  path: Path,
  gates: Record<string, Gate>,
): Problem[] {
  const gate = own(gates, name);
  const problem = (message: string): Problem[] => [{ path: [...path, key], message }];
  if (!gate) return problem(`Unknown gate \`${name}\`. ${suggest(name, Object.keys(gates))}`);
  if (gate[key] || (gate.shows && 'native' in gate.shows)) return [];
  return problem(`The gate \`${name}\` has no \`${key}\` locator, so there is nothing to press.`);
}

function turnProblems({ expect, script }: Turn, path: Path, scripted: boolean): Problem[] {
  const required = requiredCalls(expect?.calls);
  const roots = ['results', 'turns'];
  const problems = [
    ...templateProblems(expect?.calls, [...path, 'expect', 'calls'], roots),
    ...templateProblems(script, [...path, 'script'], roots),
  ];
  for (const { tool, args = {} } of required) {
    if (expect?.forbid?.includes(tool)) {
      problems.push({
        path: [...path, 'expect', 'forbid'],
        message: `\`${tool}\` is both expected and forbidden.`,
      });
    }
    const [gap] = scripted && !script?.calls ? mismatches(args, sampleOf(args)) : [];
    if (gap) {
      const message = `The scripted agent can't make up a value for \`${gap.path}\` of \`${tool}\`. Give it one in \`script.calls\`.`;
      problems.push({ path: [...path, 'expect', 'calls'], message });
    }
  }
  return problems;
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
    const [root = ''] = placeholder.split('.');
    if (roots.includes(root)) return [];
    return [
      { path, message: `\`{{ ${placeholder} }}\` starts with an unknown name. ${suggest(root, roots)}` },
    ];
  });
}
