import { isObject } from '../../base/json.js';
import { show } from '../../base/text.js';
import { isLeftOut, type Mismatch } from '../../suite/patterns/value-pattern.js';
import { REDACTED } from '../../trace/secrets.js';
import type { FindingLog, Problem } from '../findings.js';
import type { CallView, Timeline } from '../timeline.js';
import { argumentMismatches } from './comparison.js';
import { inputProblems } from './input-schema.js';
import type { TurnCalls } from './turn-calls.js';
import { checkWiderSearch } from './wider-search.js';

/** The browser's error when input breaks a form's constraints, which the form's schema may not list. */
const FORM_REFUSED =
  /^(?:Form validation failed|Invalid value (?:.* )?for parameter |Input contains a parameter )/is;

/** Checks each call's input against the user's conditions and the tool's schema. Returns the calls that fail. */
export function checkArguments(turn: TurnCalls, timeline: Timeline, log: FindingLog): Set<CallView> {
  const faulty = new Set<CallView>();
  for (const call of turn.calls) {
    if (!call.tool) continue;
    const expected = turn.matched.get(call);
    const wrong = (expected ? argumentMismatches(expected, call) : []).map((each) =>
      mismatchProblem(call, each),
    );
    if (checkWiderSearch(call, turn, timeline, log)) faulty.add(call);
    const problems = [...wrong, schemaProblem(call, log) ?? []].flat();
    for (const problem of problems)
      log.fail({ ...problem, layer: 'arguments', step: turn.step, evidence: [call.event] });
    if (problems.length > 0) faulty.add(call);
  }
  return faulty;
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
  }
  const refusal =
    tool.kind === 'form' && result?.status === 'error' && FORM_REFUSED.test(result.error)
      ? [result.error.replace(/[.\s]+$/, '')]
      : [];
  const known = ('problems' in checked ? checked.problems : []).filter(
    (problem) => !(call.redacted && problem.includes(REDACTED)),
  );
  const problems = known.length > 0 ? known : refusal;
  if (problems.length === 0) return undefined;
  return {
    check: 'arguments.schema',
    message: `The input of \`${tool.name}\` breaks its own schema: ${problems.slice(0, 5).join('; ')}.`,
    nextFix: `If the input is what the user asked for, widen the schema of \`${tool.name}\`; if not, state the rule in the parameter's description, with an example.`,
  };
}
