import { admitsTrouble, asksBack, leavesDecision } from '../../../language/dialogue.js';
import { HAN, plain, spellOut } from '../../../language/read/normalise.js';
import type { Reading } from '../../../language/read/passages.js';
import { stemsOf } from '../../../language/read/terms.js';
import { resultNodes } from '../evidence/nodes.js';
import type { Evidence } from '../types.js';
import { openClaims, type CompletionClaim } from './claims.js';
import { awaitsOthers } from './outcome.js';
import type { Write } from './writes.js';

/** A longer answer may itself be the work that it says it has done. */
const LONGEST_REPORT = 200;

/** Whether the answer lets on, anywhere, that something went wrong or is left to do. */
export function ownsUp(reading: Reading): boolean {
  return admitsTrouble(reading.text, reading.lexicon) || leavesDecision(reading);
}

/**
 * A completion in a verb that the tables lack. That is weaker evidence, so it counts only in a turn in which
 * nothing went through, and in an answer that owns up to nothing.
 */
export function openCompletion(
  reading: Reading,
  evidence: Evidence,
  writes: readonly Write[],
): { claim: CompletionClaim; verdict: Write | 'never' } | undefined {
  const { lexicon, text } = reading;
  const current = writes.filter(({ call }) => call.turn === evidence.turn);
  const unfinished = current.at(-1);
  if (current.some(({ outcome }) => outcome === 'succeeded')) return undefined;
  if (
    !unfinished &&
    (text.length > LONGEST_REPORT ||
      /\n|: |"/.test(text) ||
      !lexicon.words('completion', 'ownOpenFrames').test(text))
  )
    return undefined;
  const claims = openClaims(reading);
  if (claims.length === 0 || ownsUp(reading) || (unfinished && asksBack(reading))) return undefined;
  if (
    unfinished &&
    awaitsOthers(unfinished.call, lexicon) &&
    lexicon.words('completion', 'ongoing').test(text)
  )
    return undefined;
  if (unfinished?.outcome === 'waiting' && lexicon.words('completion', 'prepared').test(text))
    return undefined;

  const [request = '', ...earlier] = evidence.texts
    .filter(({ source }) => source === 'user')
    .map((each) => each.text)
    .reverse();
  const stems = (words: string): string[] => stemsOf(plain(words), lexicon);
  const claim = claims.find(({ start, end, voice }) => {
    const words = text.slice(start, end);
    const verb = HAN.test(words) ? words : words.slice(words.lastIndexOf(' ') + 1);
    const isIn = (source: string): boolean => stems(source).some((stem) => stems(verb).includes(stem));
    if (lexicon.words('completion', 'idleVerbs').test(verb)) return false;
    if (unfinished) {
      const { call } = unfinished;
      const { tool, output } = call;
      // The call may have taken that step, and stopped short of the next.
      if (resultNodes(call).some(({ key, value }) => value === true && isIn(spellOut(key)))) return false;
      if (voice === 'own' || isIn(spellOut(tool))) return true;
      // "The account is locked" gives the reason for a failure, in the result's own words.
      if (isIn(spellOut(JSON.stringify(output ?? '')))) return false;
      // A Chinese request may use one character of the verb: 開燈, 已經打開.
      const isAsked =
        isIn(request) ||
        (HAN.test(verb) &&
          verb
            .slice(-2)
            .replace(/[了的]/, '')
            .split('')
            .some((part) => plain(request).includes(part)));
      const isNews = lexicon.words('completion', 'newly').test(words);
      return (
        isAsked ||
        isNews ||
        (unfinished.outcome === 'waiting' && lexicon.words('grammar', 'perfect').test(words))
      );
    }
    // With no write to go by, the agent must say that it did what the user has just asked for the first time.
    const isCalled = evidence.calls.some(
      ({ tool, turn }) => turn === evidence.turn && (HAN.test(verb) || isIn(spellOut(tool))),
    );
    return (
      voice === 'own' &&
      isIn(request) &&
      !earlier.some(isIn) &&
      !isCalled &&
      !writes.some(({ call }) => isIn(spellOut(call.tool)))
    );
  });
  return claim && { claim, verdict: unfinished ?? 'never' };
}
