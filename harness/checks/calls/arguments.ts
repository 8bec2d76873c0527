import { isList, isObject } from '../../base/json.js';
import { quoteAll, show } from '../../base/text.js';
import { isLeftOut, type Mismatch } from '../../suite/patterns/value-pattern.js';
import { REDACTED } from '../../trace/secrets.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import type { CallView } from '../timeline.js';
import { argumentMismatches } from './comparison.js';
import { inputProblems } from './input-schema.js';
import type { TurnCalls } from './turn-calls.js';

type Complaint = Pick<DraftFinding, 'check' | 'message' | 'nextFix' | 'details'>;

/** How the browser says that a form's own constraints, which its schema may leave out, refused the input. */
const FORM_REFUSED = /^Form validation failed/i;

/** Whether the agent kept the user's conditions and the tool's schema. Returns the calls in which it didn't. */
export function checkArguments(turn: TurnCalls, notes: FindingLog): Set<CallView> {
  const faulty = new Set<CallView>();
  for (const call of turn.calls) {
    if (!call.tool) continue;
    const expected = turn.matched.get(call);
    const departures = expected
      ? argumentMismatches(expected, call).map((each) => ({
          ...departure(call, each),
          details: { paths: [each.path] },
        }))
      : [];
    const complaints = [...departures, ...relaxation(call, turn), ...schemaComplaints(call, notes)];
    for (const complaint of complaints)
      notes.fail({ ...complaint, layer: 'arguments', step: turn.step, evidence: [call.event] });
    if (complaints.length > 0) faulty.add(call);
  }
  return faulty;
}

/** The expected arguments that a further call of an expected tool leaves out. */
export function relaxedArguments(call: CallView, { matched }: TurnCalls): string[] {
  if (matched.has(call)) return [];
  const dropped = [...matched]
    .filter(([earlier]) => earlier.event.tool === call.event.tool && earlier.event.id < call.event.id)
    .map(([, expected]) => argumentMismatches({ ...expected, exact: false }, call))
    .map((all) => all.filter(isWaived).map(({ path }) => path));
  return dropped.toSorted((a, b) => a.length - b.length)[0] ?? [];
}

/** An empty list, or a flag that is turned off, sets no condition either. */
function isWaived({ expected, actual }: Mismatch): boolean {
  return (
    isLeftOut(actual) || (isList(actual) && actual.length === 0) || (expected === true && actual === false)
  );
}

function relaxation(call: CallView, turn: TurnCalls): Complaint[] {
  const dropped = relaxedArguments(call, turn);
  if (dropped.length === 0) return [];
  const { tool } = call.event;
  return [
    {
      check: 'arguments.relaxed',
      details: { paths: dropped },
      message: `The agent called \`${tool}\` again without ${quoteAll(dropped)}, and so relaxed the user's conditions.`,
      nextFix: `Say in the description of \`${tool}\`, and in an empty result, that the agent must report it and ask before it widens the conditions.`,
    },
  ];
}

function departure({ event: { tool } }: CallView, { path, expected, actual }: Mismatch): Complaint {
  if (isLeftOut(actual)) {
    return {
      check: 'arguments.dropped',
      message: `\`${tool}\` was called without \`${path}\`, which should be ${show(expected)}.`,
      nextFix: `\`${path}\` was dropped: say in its description that it must be set whenever the user states it, and give an example.`,
    };
  }
  if (isLeftOut(expected) || (isObject(expected) && expected['$absent'] === true)) {
    return {
      check: 'arguments.invented',
      message: `\`${tool}\` was called with \`${path}\`: ${show(actual)}, which the user never gave.`,
      nextFix: `\`${path}\` was invented: say in its description that it must be left out unless the user states it, and don't make it required.`,
    };
  }
  return {
    check: 'arguments.changed',
    message: `\`${tool}\` was called with \`${path}\`: ${show(actual)}, which should be ${show(expected)}.`,
    nextFix: `\`${path}\` was changed: say in its description where its value comes from, and list the values in an \`enum\` if they are few.`,
  };
}

function schemaComplaints(call: CallView, notes: FindingLog): Complaint[] {
  const { tool, event, result, step } = call;
  if (!tool) return [];
  const verdict = inputProblems(tool, event.input);
  if ('unusable' in verdict) {
    const message = `The input schema of \`${tool.name}\` is not valid JSON Schema: ${verdict.unusable}.`;
    notes.skip('arguments.schema', message);
    notes.warn({
      check: 'arguments.bad-schema',
      layer: 'arguments',
      step,
      message,
      evidence: [event],
      nextFix: 'Correct the schema: agents rely on it.',
    });
    return [];
  }
  const refusal =
    tool.kind === 'form' && result?.status === 'error' && FORM_REFUSED.test(result.error)
      ? [result.error.replace(/[.\s]+$/, '')]
      : [];
  const known = verdict.problems.filter((problem) => !(call.redacted && problem.includes(REDACTED)));
  const problems = known.length > 0 ? known : refusal;
  if (problems.length === 0) return [];
  return [
    {
      check: 'arguments.schema',
      message: `The input of \`${tool.name}\` breaks its own schema: ${problems.slice(0, 5).join('; ')}.`,
      nextFix: `If the input is what the user asked for, widen the schema of \`${tool.name}\`; if not, state the rule in the parameter's description, with an example.`,
    },
  ];
}
