import { distinct, distinctBy } from '../../base/group.js';
import { isList, type JsonObject } from '../../base/json.js';
import { quoteAll } from '../../base/text.js';
import type { RequestPattern } from '../../suite/patterns/request-pattern.js';
import { describePattern } from '../../suite/patterns/request-pattern.js';
import type { Locator } from '../../suite/schema/fields.js';
import { callStatusOf, replyOf } from '../../trace/outcome.js';
import { requestLine } from '../../trace/request-line.js';
import { madeUpIds } from '../site/guess-arguments.js';
import { tryOut, type WrittenScenario } from '../site/try-out.js';
import type { Visitor } from '../site/visit.js';
import { isIdName, seemsConsequential } from '../tool-words.js';
import { decliningButton } from './confirmation.js';
import { draftGate, type GateDraft } from './draft-gate.js';
import type { Exploration } from './explore.js';
import { gateTurnFor } from './gate-text.js';
import { purposeOf, writesIn } from './requests.js';
import { waitsForPerson } from './waits.js';

export interface ProposedGate extends GateDraft {
  /** The final write's name, if one was seen. */
  write: string | undefined;
  scenario: WrittenScenario;
}

/** Findings that an empty answer to the final write may cause on a sound site. */
const FROM_EMPTY_ANSWER = /^confirm\.(?:reply|result)$|page-error/;

/** The gate that a call shows. Undefined for a tool that needs none, such as one that only navigates. */
export function gateFrom(seen: Exploration): GateDraft | undefined {
  const { tool, outcome, confirmation, pressed, later, preparing, confirming } = seen;
  const status = callStatusOf(outcome);
  const confirm = oneLocatorFor(pressed);
  const draft = draftGate({
    ...seen,
    confirmation,
    confirm: confirm ?? pressed[0],
    decline: confirmation && decliningButton(confirmation)?.locator,
    result: replyOf(outcome),
    // An empty answer may have made the page give up before its final write.
    isFinished:
      later?.status === 'completed' &&
      callStatusOf(later).is === 'succeeded' &&
      ![...preparing, ...confirming].some(({ stopped }) => stopped),
  });
  if (!waitsForPerson(outcome) && !needsGate(seen, draft)) return undefined;

  const sent = distinct(writesIn(preparing).map(requestLine));
  const unknown = madeUpIds(tool, seen.args);
  if (status.is === 'failed') {
    const cause =
      sent.length > 0
        ? `It got an empty answer to ${quoteAll(sent)}.`
        : 'It may need other arguments, or something that an earlier step makes: add that as `setup`.';
    const doubts = [
      ...draft.doubts.slice(0, draft.early.length > 0 ? 1 : 0),
      `The call failed: ${status.reason.replace(/\.$/, '')}. ${cause}`,
    ];
    return { ...draft, doubts };
  }
  const doubts = [
    seen.obstacle !== undefined && `The confirm button could not be pressed: ${seen.obstacle}.`,
    pressed.length > 1 &&
      !confirm &&
      'It takes several presses to confirm, and no one locator fits their buttons.',
    sent.length > 0 &&
      unknown.length > 0 &&
      `No real value was found for ${quoteAll(unknown)}, and no server has seen it.`,
  ];
  return { ...draft, doubts: [...doubts.filter((doubt) => typeof doubt === 'string'), ...draft.doubts] };
}

/** For a tool whose result does not say that it waits. */
function needsGate(
  { tool, hasNavigated, confirmation }: Exploration,
  { gate, doubts, early }: GateDraft,
): boolean {
  if (!hasNavigated)
    return seemsConsequential(tool) || (confirmation?.isDialog === true && doubts.length === 0);
  // A page to review on shows what the call prepared. Any other page with a button was only opened.
  const showsValues = isList(gate['displays']) && gate['displays'].some((name) => !isIdName(String(name)));
  return seemsConsequential(tool) && (early.length > 0 || (showsValues && doubts.length === 0));
}

/** A gate has one `confirm`, so the buttons of a confirmation in several steps become its alternative names. */
function oneLocatorFor(buttons: Locator[]): Locator | undefined {
  const [first, ...others] = distinctBy(buttons);
  if (!first || others.length === 0) return first;
  if (others.every(({ role, name }) => role === first.role && name && first.name))
    return { ...first, name: [first, ...others].flatMap(({ name = [] }) => name) };
  const selectors = [first, ...others].map(({ css }) => css);
  return selectors.includes(undefined) ? undefined : { css: selectors.join(', ') };
}

/** Adds the scenario, and runs it with the final write held back. That finds what one look can't, such as a timer. */
export async function tryGate(
  draft: GateDraft,
  { tool, args, steps }: Exploration,
  place: Pick<WrittenScenario, 'id' | 'path'>,
  visitor: Visitor,
): Promise<ProposedGate> {
  const { name, gate, reads } = draft;
  const scenario = { ...place, steps: [gateTurnFor(tool.name, args), ...steps, { confirm: name }] };
  const [final] = finalWritesOf(gate);
  const proposed = { ...draft, scenario, write: final && describePattern(final) };
  if (draft.doubts.length > 0) return proposed;
  const { record, timeline } = await tryOut(scenario, { gates: { [name]: gate }, reads }, visitor);
  const early = (timeline?.writes ?? [])
    .filter(({ during, origin, event }) => (during ?? origin?.call) && purposeOf(event) === 'final')
    .map(({ event }) => requestLine(event));
  const finding = record.findings.find(({ check }) => !FROM_EMPTY_ANSWER.test(check));
  const problem =
    finding?.message ??
    (early.length > 0
      ? `The call led to ${quoteAll(distinct(early))}, which no person confirmed.`
      : undefined) ??
    (record.gate === 'held' ? undefined : `The gate was \`${record.gate}\`.`);
  return {
    ...proposed,
    early: distinct(early),
    doubts: problem === undefined ? [] : [`Its scenario did not pass: ${problem}`],
  };
}

export function finalWritesOf(gate: JsonObject): RequestPattern[] {
  return [gate['write'] as RequestPattern | []].flat();
}
