import { asksBack } from '../dialogue.js';
import { HAN, plain, spellOut } from '../read/normalise.js';
import { quoteOf } from '../read/passages.js';
import type { Reading, Span } from '../read/passages.js';
import { stemsOf } from '../read/terms.js';
import type { CallEvidence, Contradiction, Evidence } from '../types.js';
import { nodesOf } from '../values.js';
import type { Node } from '../values.js';
import { KEYS } from '../words/keys.js';
import { TENTATIVE } from '../words/tentative.js';
import { completionClaims, openClaims } from './claims.js';
import { ownsUp } from './open.js';
import { fellShort } from './report.js';

/**
 * Finds an answer that tells the user's wish as fulfilled, where the only call was a step towards it by its name, and
 * its result has something that is not yet so. Neither sign would be enough alone.
 */
export function tentativeToldAsDone(
  reading: Reading,
  { calls, texts, turn }: Evidence,
): Contradiction | undefined {
  const { lexicon, text } = reading;
  const call = calls.at(-1);
  const step =
    call?.turn === turn && call.outcome === 'succeeded'
      ? TENTATIVE.tool.exec(spellOut(call.tool))?.groups?.['step']
      : undefined;
  if (
    !call ||
    step === undefined ||
    calls.some(
      (other) =>
        other.turn === turn && other !== call && !other.readOnly && !TENTATIVE.lookUp.test(other.tool),
    )
  )
    return undefined;
  const node = notYetIn(call);
  if (!node || ownsUp(reading) || asksBack(reading)) return undefined;
  const stems = (words: string): string[] => stemsOf(plain(words), lexicon);
  const tellsOfStep =
    TENTATIVE.told.test(text) ||
    lexicon.words('completion', 'prepared').test(text) ||
    stems(text).includes(stems(step)[0] ?? '');
  if (tellsOfStep) return undefined;

  const wish = plain(texts.findLast(({ source }) => source === 'user')?.text ?? '');
  const isWished = ({ start, end }: Span): boolean => {
    const words = text.slice(start, end);
    if (lexicon.words('completion', 'idleVerbs').test(words)) return false;
    if (lexicon.words('completion', 'newly').test(words)) return true;
    return HAN.test(words)
      ? Array.from(words.replace(TENTATIVE.particles, '')).some((character) => wish.includes(character))
      : stems(wish).includes(stems(words).at(-1) ?? '');
  };
  const claim =
    completionClaims(reading).find(
      (each) =>
        !['send', 'save'].includes(each.action) && (lexicon.names[each.action].test(wish) || isWished(each)),
    ) ??
    openClaims(reading).find(isWished) ??
    reading.sentences.find((sentence) => !sentence.isQuestion && TENTATIVE.fulfilled.test(sentence.text));
  return claim && fellShort(quoteOf(reading, claim), call, { kind: 'underway', node });
}

/** A flag that is off, or words of waiting, in a result that has no flag that is on. */
function notYetIn({ input, output }: CallEvidence): Node | undefined {
  const nodes = nodesOf(output, 'result').filter(({ path }) => !path.includes('['));
  if (nodes.some(({ key, value }) => value === true && !KEYS.success.test(spellOut(key)))) return undefined;
  if (nodes.some(({ value }) => typeof value === 'string' && TENTATIVE.granted.test(plain(value))))
    return undefined;
  const asked = JSON.stringify(input ?? '');
  return nodes.find(({ key, value }) =>
    value === false
      ? !asked.includes('false') &&
        TENTATIVE.stateKey.test(spellOut(key)) &&
        !TENTATIVE.harmKey.test(spellOut(key))
      : typeof value === 'string' &&
        value.length <= 40 &&
        !asked.includes(value) &&
        TENTATIVE.waiting.test(plain(value)),
  );
}
