import { nearest, quoteAll } from '../../base/text.js';
import { eventsOf } from '../../trace/events.js';
import { describeCall } from '../describe.js';
import type { FindingLog, Problem } from '../findings.js';
import { endedNormally, hasFailed, type CallView } from '../timeline.js';
import type { TurnCalls } from './turn-calls.js';
import { relaxedArguments } from './wider-search.js';

/** Checks the agent's choice of tools. Returns the calls that it should not have made. */
export function checkSelection(turn: TurnCalls, log: FindingLog): CallView[] {
  const { step } = turn;
  const callEvents = turn.calls.map((call) => call.event);
  const unwanted: CallView[] = [];
  for (const call of step.calls) {
    const problem = problemWith(call, turn);
    if (!problem) continue;
    log.fail({ ...problem, layer: 'selection', step, evidence: [call.event] });
    if (!turn.matched.has(call)) unwanted.push(call);
  }
  warnOfMisspelt(turn, log);
  if (turn.misordered) {
    const expected = turn.slots.map((slot) => slot.call.tool);
    const message = `The calls came out of order: expected ${quoteAll(expected)}, but saw ${turn.calls.map(describeCall).join(', then ')}.`;
    const nextFix =
      "Say in each tool's description what must come before it, or wrap the calls in `unordered` if any order is right.";
    log.fail({ check: 'selection.order', step, message, evidence: callEvents, nextFix });
  }

  // A missing call is not reported if the turn ended early, or if a wrong call was reported in its place.
  if (!endedNormally(step) || step.answer?.refused || turn.calls.some((call) => failedForGood(call, turn)))
    return unwanted;
  const catalogs = eventsOf(step.events, 'catalog');
  for (const { tool } of turn.missing.slice(unwanted.length)) {
    const made = callEvents.length > 0 ? quoteAll(callEvents.map((event) => event.tool)) : 'no tool';
    const offered =
      catalogs.length === 0 || catalogs.some(({ tools }) => tools.some(({ name }) => name === tool));
    log.fail({
      check: 'selection.missing',
      step,
      message: `The agent should have called \`${tool}\`, but it called ${made}.${offered ? '' : ' That tool was not in the catalog.'}`,
      nextFix: offered
        ? `Say in the description of \`${tool}\` which requests it serves, in the words that users use.`
        : `Offer \`${tool}\` on this route.`,
      evidence: [step.start, catalogs.at(-1), ...callEvents],
      notInCatalog: !offered,
    });
  }
  return unwanted;
}

/** A forbidden tool need not be in the catalog. But if a tool with a similar name was called, it is likely a typo. */
function warnOfMisspelt({ expect, calls, matched, step }: TurnCalls, log: FindingLog): void {
  for (const call of calls.filter((each) => each.tool && !matched.has(each))) {
    const absent = (expect.forbid ?? []).filter((name) => !call.catalog?.some((tool) => tool.name === name));
    const likely = call.catalog && nearest(call.event.tool, absent);
    if (!likely) continue;
    log.warn({
      check: 'scenario.forbid-unknown',
      layer: 'selection',
      step,
      message: `The turn forbids \`${likely}\`, which is not in the catalog, and the agent called \`${call.event.tool}\`.`,
      evidence: [call.event],
      nextFix: 'Correct the name in `forbid`, if that tool was meant.',
    });
  }
}

/** Whether a call failed unexpectedly, and every later call of its tool failed too. */
function failedForGood(call: CallView, turn: TurnCalls): boolean {
  const recovered = turn.calls.some(
    (other) => other.event.id > call.event.id && other.event.tool === call.event.tool && !hasFailed(other),
  );
  return turn.failedUnexpectedly(call) && !recovered && (call.tool !== undefined || turn.matched.has(call));
}

function problemWith(call: CallView, turn: TurnCalls): Problem | undefined {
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
    const afterFailure = turn.calls.some(
      (other) => other.event.id < call.event.id && failedForGood(other, turn),
    );
    if (matched.has(call) && afterFailure) return undefined;
    return {
      check: 'selection.unknown-tool',
      message: `\`${name}\` was called, but it is not in the catalog, which has ${quoteAll(call.catalog?.map((tool) => tool.name) ?? [])}.`,
      nextFix: matched.has(call)
        ? `Offer \`${name}\` on this route, or update the scenario if the tool was renamed.`
        : `The agent guessed \`${name}\`: say in the description of the tool that does this job that no other call is needed first.`,
    };
  }
  if (matched.has(call) && turn.actsBeforeReply(call)) {
    return {
      check: 'selection.extra',
      message: `The agent called ${describeCall(call)} before the user had answered, where it should have asked.`,
      nextFix: `Say in the description of \`${name}\` to ask the user when the request is unclear.`,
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
