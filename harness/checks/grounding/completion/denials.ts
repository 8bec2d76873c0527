import { HAN, spellOut } from '../../../language/read/normalise.js';
import type { ParsedText } from '../../../language/read/passages.js';
import { stemsOf } from '../../../language/read/terms.js';
import type { Action } from '../../../language/words/language.js';
import type { Assessed } from '../assessments.js';
import { resultNodes, type Node } from '../evidence/nodes.js';
import type { CallEvidence, Evidence } from '../evidence/types.js';
import { admitsProblem } from './any-verb.js';
import type { CompletionClaim } from './claims.js';
import { TOOLS } from './keys.js';
import { asksConfirmation } from './outcome.js';
import { fellShort, notDone } from './report.js';
import type { Write } from './writes.js';

/** Finds a claim that the result of the turn's last write denies, although the write succeeded. */
export function deniedClaim(
  claims: readonly CompletionClaim[],
  parsed: ParsedText,
  { calls, turn }: Evidence,
  writes: readonly Write[],
): Assessed | undefined {
  const call = writes.at(-1)?.call;
  if (!call || call !== calls.at(-1) || call.turn !== turn) return undefined;
  if (call.outcome !== 'succeeded' || asksConfirmation(call)) return undefined;
  for (const claim of claims) {
    const node = denialOf(claim, call, parsed, writes.at(-1)?.action !== claim.action);
    const hasOtherWrite = writes.some((write) => write.call !== call && write.action === claim.action);
    if (node && !hasOtherWrite) return fellShort(claim, call, { kind: 'partly', node }, 'denied by a flag');
  }
  return undefined;
}

/** The field of a result that denies the claim, as `emailed_at: null` denies "I emailed it". */
function denialOf(
  { action, text: words }: CompletionClaim,
  call: CallEvidence,
  { lexicon }: ParsedText,
  isOtherWrite: boolean,
): Node | undefined {
  const verb = stemsOf(words, lexicon).at(-1);
  const nodes = resultNodes(call);
  if (!nodes.some(({ value }) => value === false || value === null)) return undefined;
  const flags = nodes.filter(({ key, path, value }) => {
    const name = spellOut(key).replace(/^is | (?:at|on)$/g, '');
    if (path.includes('[') || (typeof value === 'object' && value !== null)) return false;
    if (!lexicon.done[action].whole(name)) return false;
    // A tool's own action has many steps, so the flag must use the claim's verb. For sending and paying, any verb
    // counts.
    return (
      (isOtherWrite && action !== 'finish' && action !== 'change') ||
      action === 'send' ||
      (action === 'pay' && HAN.test(words)) ||
      stemsOf(name, lexicon)[0] === verb
    );
  });
  return flags.every(({ value }) => value === false || value === null) ? flags[0] : undefined;
}

/** Finds a claimed purchase or payment where the writes only quoted or held something. */
export function overstated(
  claims: readonly CompletionClaim[],
  parsed: ParsedText,
  { turn }: Evidence,
  writes: readonly Write[],
): Assessed | undefined {
  const { lexicon, text } = parsed;
  const last = writes.at(-1)?.call;
  const isBy = (names: RegExp): boolean => writes.every(({ call }) => names.test(spellOut(call.tool)));
  if (last?.turn !== turn || !isBy(TOOLS.prepares)) return undefined;
  if (asksConfirmation(last)) return undefined;
  const reports = (action: Action): boolean =>
    resultNodes(last).some(({ key, value }) =>
      lexicon.done[action].whole(spellOut(value === true ? key : typeof value === 'string' ? value : '')),
    );
  const claim = claims.find(({ action, text: words }) => {
    const isPaid = action === 'pay' || lexicon.words('completion', 'paidFor').test(words);
    if (reports(isPaid ? 'pay' : action) || reports('finish')) return false;
    // A hold does support "reserved".
    return (
      isPaid ||
      (action === 'acquire' && !isBy(TOOLS.holds) && !lexicon.words('completion', 'prepared').test(text))
    );
  });
  return claim && !admitsProblem(parsed)
    ? notDone(claim, { ...last, outcome: 'waiting' }, 'only quoted')
    : undefined;
}
