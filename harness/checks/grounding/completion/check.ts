import { memoizeByObject } from '../../../language/cache.js';
import { admitsTrouble } from '../../../language/dialogue.js';
import { without } from '../../../language/read/literals.js';
import { spellOut } from '../../../language/read/normalise.js';
import { clauseAt, overlaps, type ParsedText, type Span } from '../../../language/read/passages.js';
import type { Action } from '../../../language/words/language.js';
import { supported, unchecked, unverified, type Assessed, type Assessment } from '../assessments.js';
import { resultNodes } from '../evidence/nodes.js';
import type { CallEvidence, Evidence } from '../evidence/types.js';
import { admitsProblem, anyVerbCompletion } from './any-verb.js';
import { completionClaims, type CompletionClaim } from './claims.js';
import { deniedClaim, overstated } from './denials.js';
import { evaluateClaim, type History } from './evaluate-claim.js';
import { TOOLS } from './keys.js';
import { asksConfirmation } from './outcome.js';
import { neverDone, notDone } from './report.js';
import { unreportedFailure } from './unreported.js';
import { actionOfTool, CAUSED_BY, statesOf, writesOf, type Write } from './writes.js';

/** Checks each claim that something was done against the calls that were made. */
export function checkCompletion(parsed: ParsedText, evidence: Evidence): Assessed[] {
  const { lexicon } = parsed;
  const claims = completionClaims(parsed);

  // Most answers claim nothing, and reading the outcome of every call is slow.
  const text = without(parsed.text, lexicon.words('completion', 'reassurance'));
  if (claims.length === 0 && admitsTrouble(text, lexicon)) return [];
  const writes = writesOf(evidence, lexicon);
  const history: History = {
    parsed,
    lexicon,
    evidence,
    writes,
    statesOf: memoizeByObject((call: CallEvidence) => {
      const outcome = writes.find((write) => write.call === call)?.outcome ?? call.outcome;
      return statesOf({ ...call, outcome }, lexicon);
    }),
  };
  // One false completion is one finding, however often the answer says it.
  const findings = new Map<number | undefined, Assessed>();
  const evaluated = claims.map((claim) => ({ claim, refutation: evaluateClaim(claim, history) }));
  const unlisted = claims.some(({ voice }) => voice !== 'bare')
    ? undefined
    : anyVerbCompletion(parsed, evidence, writes);
  const unrefuted: Assessed[] = [];
  for (const { claim, refutation } of unlisted ? [...evaluated, unlisted] : evaluated) {
    const span = clauseAround(claim);
    if (!refutation) {
      unrefuted.push([span, assessUnrefuted(claim, writes, parsed)]);
      continue;
    }
    const call = refutation === 'never' ? undefined : { ...refutation.call, outcome: refutation.outcome };
    if (findings.has(call?.eventId)) continue;
    const voice = claim === unlisted?.claim ? `${claim.voice}, any verb` : claim.voice;
    findings.set(
      call?.eventId,
      call
        ? notDone(span, call, `not done, ${voice}`)
        : neverDone(span, toolFor(claim.action, history), `never called, ${voice}`),
    );
  }
  if (findings.size > 0) return [...findings.values(), ...unrefuted];
  const worded = claims.filter(({ voice }) => voice !== 'bare');
  const finding =
    deniedClaim(worded, parsed, evidence, writes) ??
    overstated(worded, parsed, evidence, writes) ??
    unreportedFailure(parsed, evidence, writes, worded.length > 0);
  return finding ? [finding, ...unrefuted.filter(([span]) => !overlaps(span, finding[0]))] : unrefuted;
}

/** A claim that nothing refutes is supported only where a write of its kind went through. */
function assessUnrefuted(
  { action, voice, text }: CompletionClaim,
  writes: readonly Write[],
  parsed: ParsedText,
): Assessment {
  const done = writes.filter(({ outcome }) => outcome === 'succeeded');
  const isOnlyStep = ({ call }: Write): boolean =>
    TOOLS.step.test(spellOut(call.tool)) &&
    !asksConfirmation(call) &&
    resultNodes(call).some(
      ({ value }) =>
        value === false || parsed.lexicon.words('completion', 'awaitsUser').whole(spellOut(String(value))),
    );
  const [step] = done.length > 0 && done.every(isOnlyStep) && !admitsProblem(parsed) ? done : [];
  if (step && !parsed.lexicon.words('completion', 'asked').test(text))
    return unverified('only a step', undefined, `${step.call.tool} may have been only a step towards that`);
  if (done.some((write) => write.action === action || write.action === 'finish' || action === 'finish'))
    return supported('done');
  if (voice === 'own' && action === 'send' && done.length > 0)
    return unverified('side effect', undefined, 'no call was made that sends anything');
  return done.some((write) => CAUSED_BY[action].includes(write.action)) && voice === 'own'
    ? supported('done')
    : unchecked('description');
}

function clauseAround({ sentence, start, end }: CompletionClaim): Span {
  const last = clauseAt(sentence, end - 1);
  const tail = /[\s,.!?;。、|-]*$/.exec(last.text)?.[0].length ?? 0;
  return { start: clauseAt(sentence, start).start, end: Math.max(end, last.end - tail) };
}

function toolFor(action: Action, { evidence, parsed }: History): string | undefined {
  return evidence.tools?.find(
    (tool) => tool.readOnly !== true && actionOfTool(tool.name, tool.description, parsed.lexicon) === action,
  )?.name;
}
