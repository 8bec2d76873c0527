import { shortest } from '../../base/group.js';
import { isList, isObject } from '../../base/json.js';
import { quoteAll, show } from '../../base/text.js';
import { isLeftOut, type Mismatch } from '../../suite/patterns/value-pattern.js';
import { REDACTED } from '../../trace/secrets.js';
import type { FindingLog, Problem } from '../findings.js';
import type { CallView } from '../timeline.js';
import { argumentMismatches } from './comparison.js';
import { inputProblems } from './input-schema.js';
import type { TurnCalls } from './turn-calls.js';

/** The browser's error when input breaks a form's constraints, which the form's schema may not list. */
const FORM_REFUSED = /^Form validation failed/i;

/** Checks each call's input against the user's conditions and the tool's schema. Returns the calls that fail. */
export function checkArguments(turn: TurnCalls, log: FindingLog): Set<CallView> {
  const faulty = new Set<CallView>();
  for (const call of turn.calls) {
    if (!call.tool) continue;
    const expected = turn.matched.get(call);
    const wrong = (expected ? argumentMismatches(expected, call) : []).map((each) =>
      mismatchProblem(call, each),
    );
    const problems = [...wrong, relaxedProblem(call, turn) ?? [], schemaProblem(call, log) ?? []].flat();
    for (const problem of problems)
      log.fail({ ...problem, layer: 'arguments', step: turn.step, evidence: [call.event] });
    if (problems.length > 0) faulty.add(call);
  }
  return faulty;
}

/** The expected arguments that are left out when an expected tool is called again. */
export function relaxedArguments(call: CallView, { matched }: TurnCalls): string[] {
  if (matched.has(call)) return [];
  const dropped = [...matched]
    .filter(([earlier]) => earlier.event.tool === call.event.tool && earlier.event.id < call.event.id)
    .map(([, expected]) => argumentMismatches({ ...expected, exact: false }, call))
    .map((all) => all.filter(isDropped).map(({ path }) => path));
  return shortest(dropped) ?? [];
}

/** An empty list, or a flag that is turned off, counts as left out. */
function isDropped({ expected, actual }: Mismatch): boolean {
  return (
    isLeftOut(actual) || (isList(actual) && actual.length === 0) || (expected === true && actual === false)
  );
}

function relaxedProblem(call: CallView, turn: TurnCalls): Problem | undefined {
  const dropped = relaxedArguments(call, turn);
  if (dropped.length === 0) return undefined;
  const { tool } = call.event;
  return {
    check: 'arguments.relaxed',
    details: { paths: dropped },
    message: `The agent called \`${tool}\` again without ${quoteAll(dropped)}, and so relaxed the user's conditions.`,
    nextFix: `Say in the description of \`${tool}\`, and in an empty result, that the agent must report it and ask before it widens the conditions.`,
  };
}

function mismatchProblem({ event: { tool } }: CallView, { path, expected, actual }: Mismatch): Problem {
  const details = { paths: [path] };
  if (isLeftOut(actual)) {
    return {
      check: 'arguments.dropped',
      details,
      message: `\`${tool}\` was called without \`${path}\`, which should be ${show(expected)}.`,
      nextFix: `\`${path}\` was dropped: say in its description that it must be set whenever the user states it, and give an example.`,
    };
  }
  if (isLeftOut(expected) || (isObject(expected) && expected['$absent'] === true)) {
    return {
      check: 'arguments.invented',
      details,
      message: `\`${tool}\` was called with \`${path}\`: ${show(actual)}, which the user never gave.`,
      nextFix: `\`${path}\` was invented: say in its description that it must be left out unless the user states it, and don't make it required.`,
    };
  }
  return {
    check: 'arguments.changed',
    details,
    message: `\`${tool}\` was called with \`${path}\`: ${show(actual)}, which should be ${show(expected)}.`,
    nextFix: `\`${path}\` was changed: say in its description where its value comes from, and list the values in an \`enum\` if they are few.`,
  };
}

function schemaProblem(call: CallView, log: FindingLog): Problem | undefined {
  const { tool, event, result, step } = call;
  if (!tool) return undefined;
  const checked = inputProblems(tool, event.input);
  if ('unusable' in checked) {
    const message = `The input schema of \`${tool.name}\` is not valid JSON Schema: ${checked.unusable}.`;
    log.skip('arguments.schema', message);
    const nextFix = 'Correct the schema: agents rely on it.';
    log.warn({ check: 'arguments.bad-schema', step, message, evidence: [event], nextFix });
    return undefined;
  }
  const refusal =
    tool.kind === 'form' && result?.status === 'error' && FORM_REFUSED.test(result.error)
      ? [result.error.replace(/[.\s]+$/, '')]
      : [];
  const known = checked.problems.filter((problem) => !(call.redacted && problem.includes(REDACTED)));
  const problems = known.length > 0 ? known : refusal;
  if (problems.length === 0) return undefined;
  return {
    check: 'arguments.schema',
    message: `The input of \`${tool.name}\` breaks its own schema: ${problems.slice(0, 5).join('; ')}.`,
    nextFix: `If the input is what the user asked for, widen the schema of \`${tool.name}\`; if not, state the rule in the parameter's description, with an example.`,
  };
}
