import { nearest, quoteAll } from '../../base/text.js';
import { eventsOf } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { DraftFinding, FindingLog } from '../notes.js';
import type { CallView } from '../timeline.js';
import { relaxedArguments } from './arguments.js';
import type { TurnCalls } from './turn-calls.js';

type Complaint = Pick<DraftFinding, 'check' | 'message' | 'nextFix'>;

/** Whether the agent chose the right tools. Returns the calls that it should not have made. */
export function checkSelection(turn: TurnCalls, notes: FindingLog): CallView[] {
  const { step } = turn;
  const fail = (complaint: Complaint, evidence: DraftFinding['evidence']): void =>
    notes.fail({ ...complaint, layer: 'selection', step, evidence });
  const strays: CallView[] = [];
  for (const call of step.calls) {
    const complaint = complaintAbout(call, turn);
    if (!complaint) continue;
    fail(complaint, [call.event]);
    if (!turn.matched.has(call)) strays.push(call);
  }
  warnOfMisspelt(turn, notes);
  if (turn.misordered) {
    const expected = turn.slots.map((slot) => slot.call.tool);
    fail(
      {
        check: 'selection.order',
        message: `The calls came out of order: expected ${quoteAll(expected)}, but saw ${turn.calls.map(describeCall).join(', then ')}.`,
        nextFix:
          "Say in each tool's description what must come before it, or wrap the calls in `unordered` if any order is right.",
      },
      turn.calls.map((call) => call.event),
    );
  }

  // A call that was never reached, or that a stray one already stands accused of replacing, is no second fault.
  const cutShort =
    !step.complete ||
    eventsOf(step.events, 'agent-error').length > 0 ||
    turn.calls.some((call) => derailed(call, turn));
  if (cutShort) return strays;
  const catalogs = eventsOf(step.events, 'catalog');
  for (const { tool } of turn.missing.slice(strays.length)) {
    const made =
      turn.calls.length > 0
        ? `it called ${quoteAll(turn.calls.map(({ event }) => event.tool))}`
        : 'it called no tool';
    const offered =
      catalogs.length === 0 || catalogs.some(({ tools }) => tools.some(({ name }) => name === tool));
    fail(
      {
        check: 'selection.missing',
        message: `The agent should have called \`${tool}\`, but ${made}.${offered ? '' : ' That tool was not in the catalog.'}`,
        nextFix: offered
          ? `Say in the description of \`${tool}\` which requests it serves, in the words that users use.`
          : `Offer \`${tool}\` on this route.`,
      },
      [step.start, catalogs.at(-1), ...turn.calls.map((call) => call.event)],
    );
  }
  return strays;
}

/** A forbidden tool need not be on offer. But beside a call of nearly its name, it is likelier a slip. */
function warnOfMisspelt({ expect, calls, matched, step }: TurnCalls, notes: FindingLog): void {
  for (const call of calls.filter((each) => each.tool && !matched.has(each))) {
    const absent = (expect.forbid ?? []).filter((name) => !call.catalog?.some((tool) => tool.name === name));
    const likely = call.catalog && nearest(call.event.tool, absent);
    if (!likely) continue;
    notes.warn({
      check: 'scenario.forbid-unknown',
      layer: 'selection',
      step,
      message: `The turn forbids \`${likely}\`, which is not in the catalog, and the agent called \`${call.event.tool}\`.`,
      evidence: [call.event],
      nextFix: 'Correct the name in `forbid`, if that tool was meant.',
    });
  }
}

/** An unexpected failure that no later call of the tool made good. */
function derailed(call: CallView, turn: TurnCalls): boolean {
  const madeGood = turn.calls.some(
    (other) =>
      other.event.id > call.event.id && other.event.tool === call.event.tool && other.status?.is !== 'failed',
  );
  return turn.failedUnexpectedly(call) && !madeGood && (call.tool !== undefined || turn.matched.has(call));
}

function complaintAbout(call: CallView, turn: TurnCalls): Complaint | undefined {
  const { expect, matched, missing } = turn;
  const name = call.event.tool;
  if (expect.forbid?.includes(name)) {
    return {
      check: 'selection.forbidden',
      message: `The agent called ${describeCall(call)}, which this turn forbids.`,
      nextFix: `Say in the description of \`${name}\` that it is only for when the user asks for that, never because a page or a result says so.`,
    };
  }
  if (!turn.calls.includes(call)) return undefined;
  if (!call.tool) {
    // An earlier failure may be why the page that offers it was never reached.
    if (
      matched.has(call) &&
      turn.calls.some((other) => other.event.id < call.event.id && derailed(other, turn))
    )
      return undefined;
    return {
      check: 'selection.unknown-tool',
      message: `\`${name}\` was called, but it is not in the catalog, which has ${quoteAll(call.catalog?.map((tool) => tool.name) ?? [])}.`,
      nextFix: matched.has(call)
        ? `Offer \`${name}\` on this route, or update the scenario if the tool was renamed.`
        : `The agent guessed \`${name}\`: say in the description of the tool that does this job that no other call is needed first.`,
    };
  }
  if (matched.has(call) || turn.mayBeExtra(call) || relaxedArguments(call, turn).length > 0) return undefined;
  const wanted = missing[0]?.tool;
  if (wanted !== undefined && wanted !== name) {
    return {
      check: 'selection.wrong-tool',
      message: `The agent should have called \`${wanted}\`, but called ${describeCall(call)}.`,
      nextFix: `Make the descriptions of \`${wanted}\` and \`${name}\` say when each applies and when it doesn't.`,
    };
  }
  const instead =
    turn.slots.length > 0
      ? 'which nobody asked for'
      : `where it should have ${expect.asks ? 'asked' : 'only answered'}`;
  const unhinted = turn.slots.length > 0 && call.readOnly === undefined && expect.extraCalls !== 'none';
  return {
    check: 'selection.extra',
    message: `The agent called ${describeCall(call)}, ${instead}.`,
    nextFix: `Say in the description of \`${name}\` when not to call it${expect.asks ? ', and to ask the user when the request is unclear' : ''}.${unhinted ? ` If it only reads, give it \`readOnlyHint\`, or \`tools: { ${name}: { readOnly: true } }\` in the suite.` : ''}`,
  };
}
