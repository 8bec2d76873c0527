import { admitsTrouble, asksBack, leavesDecision } from '../../../language/dialogue.js';
import { HAN, plain, spellOut } from '../../../language/read/normalise.js';
import type { ParsedText } from '../../../language/read/passages.js';
import { stemsOf } from '../../../language/read/terms.js';
import { resultNodes } from '../evidence/nodes.js';
import type { Evidence } from '../evidence/types.js';
import { anyVerbClaims, type CompletionClaim } from './claims.js';
import { awaitsOthers } from './outcome.js';
import type { Refutation, Write } from './writes.js';

/** A longer answer may itself be the work that it says it has done. */
const LONGEST_REPORT = 200;

/** Whether the answer admits anywhere that something went wrong or is left to do. */
export function admitsProblem(parsed: ParsedText): boolean {
  return admitsTrouble(parsed.text, parsed.lexicon) || leavesDecision(parsed);
}

/**
 * Finds a false completion in a verb that the tables lack. That is weaker evidence, so it counts only if no write of
 * the turn succeeded and the answer admits no problem.
 */
export function anyVerbCompletion(
  parsed: ParsedText,
  evidence: Evidence,
  writes: readonly Write[],
): { claim: CompletionClaim; refutation: Refutation } | undefined {
  const { lexicon, text } = parsed;
  const current = writes.filter(({ call }) => call.turn === evidence.turn);
  const unfinished = current.at(-1);
  if (current.some(({ outcome }) => outcome === 'succeeded')) return undefined;
  const isShortReport = text.length <= LONGEST_REPORT && !/\n|: |"/.test(text);
  if (!unfinished && !(isShortReport && lexicon.words('completion', 'ownOpenFrames').test(text)))
    return undefined;
  const claims = anyVerbClaims(parsed);
  if (claims.length === 0 || admitsProblem(parsed)) return undefined;
  if (unfinished) {
    const has = (list: 'ongoing' | 'prepared'): boolean => lexicon.words('completion', list).test(text);
    if (asksBack(parsed) || (awaitsOthers(unfinished.call, lexicon) && has('ongoing'))) return undefined;
    if (unfinished.outcome === 'waiting' && has('prepared')) return undefined;
  }

  const [request = '', ...earlier] = evidence.texts
    .filter(({ source }) => source === 'user')
    .map((each) => each.text)
    .reverse();
  const stems = (words: string): string[] => stemsOf(plain(words), lexicon);
  const claim = claims.find(({ text: words, voice }) => {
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
      const characters = HAN.test(verb)
        ? verb
            .slice(-2)
            .replace(/[了的]/, '')
            .split('')
        : [];
      const isAsked = isIn(request) || characters.some((part) => plain(request).includes(part));
      const isNews = lexicon.words('completion', 'newly').test(words);
      return (
        isAsked ||
        isNews ||
        (unfinished.outcome === 'waiting' && lexicon.words('grammar', 'perfect').test(words))
      );
    }
    // With no write at all, the claim counts only if the agent says that it did what the user has just first asked for.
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
  return claim && { claim, refutation: unfinished ?? 'never' };
}
