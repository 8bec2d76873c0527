import { HAN, spellOut } from '../../../language/read/normalise.js';
import type { Reading, Span } from '../../../language/read/passages.js';
import { stemsOf } from '../../../language/read/terms.js';
import type { Action } from '../../../language/words/language.js';
import { resultNodes, type Node } from '../evidence/nodes.js';
import type { CallEvidence, Evidence, Ruling } from '../types.js';
import type { CompletionClaim } from './claims.js';
import { TOOLS } from './keys.js';
import { ownsUp } from './open.js';
import { asksConfirmation } from './outcome.js';
import { fellShort, notDone } from './report.js';
import type { Write } from './writes.js';

/** Finds a claim that the turn's last write denies, though it went through. */
export function deniedClaim(
  claims: readonly CompletionClaim[],
  reading: Reading,
  { calls, turn }: Evidence,
  writes: readonly Write[],
): [Span, Ruling] | undefined {
  const call = writes.at(-1)?.call;
  if (
    !call ||
    call !== calls.at(-1) ||
    call.turn !== turn ||
    call.outcome !== 'succeeded' ||
    asksConfirmation(call)
  )
    return undefined;
  for (const claim of claims) {
    const node = denialOf(claim, call, reading, writes.at(-1)?.action !== claim.action);
    const isOthers = writes.some((write) => write.call !== call && write.action === claim.action);
    if (node && !isOthers) return fellShort(claim, call, { kind: 'partly', node }, 'denied by a flag');
  }
  return undefined;
}

/** The field by which a result denies just what is claimed, as `emailed_at: null` does "I emailed it". */
function denialOf(
  { action, start, end }: CompletionClaim,
  call: CallEvidence,
  { lexicon, text }: Reading,
  isOtherWrite: boolean,
): Node | undefined {
  const words = text.slice(start, end);
  const verb = stemsOf(words, lexicon).at(-1);
  const nodes = resultNodes(call);
  if (!nodes.some(({ value }) => value === false || value === null)) return undefined;
  const flags = nodes.filter(({ key, path, value }) => {
    const name = spellOut(key).replace(/^is | (?:at|on)$/g, '');
    if (path.includes('[') || (typeof value === 'object' && value !== null)) return false;
    if (!lexicon.done[action].whole(name)) return false;
    // A tool's own action has many steps, each with its verb; sending and paying have few.
    return (
      (isOtherWrite && action !== 'finish' && action !== 'change') ||
      action === 'send' ||
      (action === 'pay' && HAN.test(words)) ||
      stemsOf(name, lexicon)[0] === verb
    );
  });
  return flags.every(({ value }) => value === false || value === null) ? flags[0] : undefined;
}

/** Finds a purchase or a payment where the turn's writes only quoted or held something. */
export function overstated(
  claims: readonly CompletionClaim[],
  reading: Reading,
  { turn }: Evidence,
  writes: readonly Write[],
): [Span, Ruling] | undefined {
  const { lexicon, text } = reading;
  const last = writes.at(-1)?.call;
  const isBy = (names: RegExp): boolean => writes.every(({ call }) => names.test(spellOut(call.tool)));
  if (last?.turn !== turn || !isBy(TOOLS.prepares)) return undefined;
  if (asksConfirmation(last)) return undefined;
  const reports = (action: Action): boolean =>
    resultNodes(last).some(({ key, value }) =>
      lexicon.done[action].whole(spellOut(value === true ? key : typeof value === 'string' ? value : '')),
    );
  const claim = claims.find(({ action, start, end }) => {
    const words = text.slice(start, end);
    const isPaid = action === 'pay' || lexicon.words('completion', 'paidFor').test(words);
    if (reports(isPaid ? 'pay' : action) || reports('finish')) return false;
    // What is held has been reserved.
    return (
      isPaid ||
      (action === 'acquire' && !isBy(TOOLS.holds) && !lexicon.words('completion', 'prepared').test(text))
    );
  });
  return claim && !ownsUp(reading)
    ? notDone(claim, { ...last, outcome: 'waiting' }, 'only quoted')
    : undefined;
}
