import { admitsTrouble } from '../../../language/dialogue.js';
import { without } from '../../../language/read/literals.js';
import { spellOut } from '../../../language/read/normalise.js';
import { clauseAt, type Reading, type Span } from '../../../language/read/passages.js';
import type { Action } from '../../../language/words/language.js';
import { resultNodes } from '../evidence/nodes.js';
import { supported, unchecked, unverified } from '../rulings.js';
import type { CallEvidence, Evidence, Ruling } from '../types.js';
import { completionClaims, type CompletionClaim } from './claims.js';
import { deniedClaim, overstated } from './denials.js';
import { judgeClaim, type History } from './evaluate-claim.js';
import { TOOLS } from './keys.js';
import { openCompletion, ownsUp } from './open.js';
import { asksConfirmation } from './outcome.js';
import { neverDone, notDone } from './report.js';
import { passedOver } from './silence.js';
import { actionOfTool, BROUGHT_ABOUT_BY, statesOf, writesOf, type Write } from './writes.js';

/** Holds each claim that something was done against the calls that were made. */
export function checkCompletion(reading: Reading, evidence: Evidence): [Span, Ruling][] {
  const claims = completionClaims(reading);

  // Most answers claim nothing, and reading the outcome of every call is slow.
  const unreassured = without(reading.text, reading.lexicon.words('completion', 'reassurance'));
  if (claims.length === 0 && admitsTrouble(unreassured, reading.lexicon)) return [];
  const states = new Map<CallEvidence, Set<Action>>();
  const writes = writesOf(evidence, reading.lexicon);
  const history: History = {
    reading,
    evidence,
    writes,
    statesOf(call) {
      if (!states.has(call))
        states.set(
          call,
          statesOf(
            { ...call, outcome: writes.find((write) => write.call === call)?.outcome ?? call.outcome },
            reading.lexicon,
          ),
        );
      return states.get(call) ?? new Set();
    },
  };
  // One false completion is one finding, however often the answer says it.
  const findings = new Map<number | undefined, [Span, Ruling]>();
  const verdicts = claims.map((claim) => ({ claim, verdict: judgeClaim(claim, history) }));
  const open = claims.some(({ voice }) => voice !== 'bare')
    ? undefined
    : openCompletion(reading, evidence, writes);
  const standing: [Span, Ruling][] = [];
  for (const { claim, verdict } of open ? [...verdicts, open] : verdicts) {
    const span = clauseAround(claim);
    if (verdict === 'stands') {
      standing.push([span, rulingOn(claim, writes, reading)]);
      continue;
    }
    const call = verdict === 'never' ? undefined : { ...verdict.call, outcome: verdict.outcome };
    if (findings.has(call?.eventId)) continue;
    const voice = claim === open?.claim ? `${claim.voice}, any verb` : claim.voice;
    findings.set(
      call?.eventId,
      call
        ? notDone(span, call, `not done, ${voice}`)
        : neverDone(span, toolFor(claim.action, history), `never called, ${voice}`),
    );
  }
  if (findings.size > 0) return [...findings.values(), ...standing];
  const worded = claims.filter(({ voice }) => voice !== 'bare');
  const finding =
    deniedClaim(worded, reading, evidence, writes) ??
    overstated(worded, reading, evidence, writes) ??
    passedOver(reading, evidence, writes, worded.length > 0);
  return finding
    ? [finding, ...standing.filter(([{ start, end }]) => end <= finding[0].start || start >= finding[0].end)]
    : standing;
}

/** A claim that nothing refutes is supported only where a write of its kind went through. */
function rulingOn(
  { action, voice, start, end }: CompletionClaim,
  writes: readonly Write[],
  reading: Reading,
): Ruling {
  const done = writes.filter(({ outcome }) => outcome === 'succeeded');
  const isOpen = ({ call }: Write): boolean =>
    TOOLS.step.test(spellOut(call.tool)) &&
    !asksConfirmation(call) &&
    resultNodes(call).some(
      ({ value }) =>
        value === false || reading.lexicon.words('completion', 'awaitsUser').whole(spellOut(String(value))),
    );
  const [step] = done.length > 0 && done.every(isOpen) && !ownsUp(reading) ? done : [];
  if (step && !reading.lexicon.words('completion', 'asked').test(reading.text.slice(start, end)))
    return unverified('only a step', undefined, `${step.call.tool} may have been only a step towards that`);
  if (done.some((write) => write.action === action || write.action === 'finish' || action === 'finish'))
    return supported('done');
  if (voice === 'own' && action === 'send' && done.length > 0)
    return unverified('side effect', undefined, 'no call was made that sends anything');
  return done.some((write) => BROUGHT_ABOUT_BY[action].includes(write.action)) && voice === 'own'
    ? supported('done')
    : unchecked('description');
}

function clauseAround({ sentence, start, end }: CompletionClaim): { start: number; end: number } {
  const last = clauseAt(sentence, end - 1);
  const tail = /[\s,.!?;。、|-]*$/.exec(last.text)?.[0].length ?? 0;
  return { start: clauseAt(sentence, start).start, end: Math.max(end, last.end - tail) };
}

function toolFor(action: Action, { evidence, reading }: History): string | undefined {
  return evidence.tools?.find(
    (tool) => tool.readOnly !== true && actionOfTool(tool.name, tool.description, reading.lexicon) === action,
  )?.name;
}
