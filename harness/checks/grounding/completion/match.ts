import { without } from '../read/literals.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import type { Reading } from '../read/passages.js';
import type { CallEvidence, Contradiction, Evidence } from '../types.js';
import type { Action } from '../words/language.js';
import { completionClaims } from './claims.js';
import type { CompletionClaim } from './claims.js';
import { actionOfTool, deedsOf, statesOf } from './deeds.js';
import { deniedClaim, overstated } from './denials.js';
import { judgeClaim, type History } from './judge-claim.js';
import { openCompletion, ownsUpInWords } from './open.js';
import { neverDone, notDone } from './report.js';
import { silentSuccess } from './silence.js';
import { tentativeToldAsDone } from './tentative.js';

/** Holds each claim that something was done against the calls that were made. */
export function checkCompletion(reading: Reading, evidence: Evidence): Contradiction[] {
  const claims = completionClaims(reading);

  // Most answers claim nothing, and reading the outcome of every call is slow.
  const unreassured = without(reading.text, reading.lexicon.words('completion', 'reassurance'));
  if (claims.length === 0 && ownsUpInWords({ ...reading, text: unreassured })) return [];
  const states = new Map<CallEvidence, Set<Action>>();
  const deeds = deedsOf(evidence, reading.lexicon);
  const history: History = {
    reading,
    evidence,
    deeds,
    statesOf(call) {
      if (!states.has(call))
        states.set(
          call,
          statesOf(
            { ...call, outcome: deeds.find((deed) => deed.call === call)?.outcome ?? call.outcome },
            reading.lexicon,
          ),
        );
      return states.get(call) ?? new Set();
    },
  };
  // One false completion is one finding, however often the answer says it.
  const findings = new Map<number | undefined, Contradiction>();
  const verdicts = claims.map((claim) => ({ claim, verdict: judgeClaim(claim, history) }));
  const open = claims.some(({ voice }) => voice !== 'bare')
    ? undefined
    : openCompletion(reading, evidence, deeds);
  for (const { claim, verdict } of open ? [...verdicts, open] : verdicts) {
    if (verdict === 'stands') continue;
    const call = verdict === 'never' ? undefined : { ...verdict.call, outcome: verdict.outcome };
    if (findings.has(call?.eventId)) continue;
    const quote = quoteOf(reading, clauseAround(claim));
    findings.set(
      call?.eventId,
      call ? notDone(quote, call) : neverDone(quote, toolFor(claim.action, history)),
    );
  }
  if (findings.size > 0) return [...findings.values()];
  const worded = claims.filter(({ voice }) => voice !== 'bare');
  const finding =
    deniedClaim(worded, reading, evidence, deeds) ??
    overstated(worded, reading, evidence, deeds) ??
    silentSuccess(reading, evidence, deeds, worded.length > 0) ??
    tentativeToldAsDone(reading, evidence);
  return finding ? [finding] : [];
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
