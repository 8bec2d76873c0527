import { plain, spellOut } from '../../../language/read/normalise.js';
import { clauseAt, parseText, type ParsedText } from '../../../language/read/passages.js';
import { stemsOf, stemsOfName, termsOf } from '../../../language/read/terms.js';
import type { Action } from '../../../language/words/language.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { inputNodes, resultNodes, type Node } from '../evidence/nodes.js';
import { lastRequestOf, type CallEvidence, type Evidence } from '../evidence/types.js';
import { admitsProblem } from './any-verb.js';
import { completionClaims, type CompletionClaim } from './claims.js';
import { TOOLS } from './keys.js';
import { awaitsOthers, awaitsPayment } from './outcome.js';
import { CAUSED_BY, type Refutation, type Write } from './writes.js';

export interface History {
  parsed: ParsedText;
  lexicon: Lexicon;
  evidence: Evidence;
  writes: Write[];
  statesOf(call: CallEvidence): Set<Action>;
}

/** Returns `undefined` if nothing refutes the claim. */
export function evaluateClaim(claim: CompletionClaim, history: History): Refutation | undefined {
  const { writes, evidence, parsed, lexicon } = history;
  const isDone = (write: Write): boolean => write.outcome === 'succeeded';
  const current = writes.filter((write) => write.call.turn === evidence.turn);

  if (claim.voice === 'bare') {
    const last = current.at(-1);
    const admitsIt =
      lexicon.words('completion', 'prepared').test(parsed.text) ||
      lexicon.words('grammar', 'negation').test(parsed.text);
    return last && !current.some(isDone) && !admitsIt ? last : undefined;
  }

  const newest = current.at(-1);
  const isUnpaid = (write: Write): boolean =>
    write.call === evidence.calls.at(-1) && awaitsPayment(write.call, lexicon);
  if (claim.action === 'pay' && newest && isUnpaid(newest) && !admitsProblem(parsed))
    return { ...newest, outcome: 'waiting' };

  const same = writes.filter((write) => claim.action === 'finish' || write.action === claim.action);
  const write = meantBy(claim, same, history);
  if (write) {
    if (isDone(write)) return leftOut(claim, write, same, history);
    if (isFirstStep(claim, write, history)) return undefined;
    if (awaitsOthers(write.call, lexicon) && lexicon.words('completion', 'asked').test(claim.text))
      return undefined;
    // "Saved" is true of a draft, unless the result says `saved: false`.
    const isDraft =
      claim.action === 'save' && write.outcome === 'waiting' && write.call.outcome === 'succeeded';
    const deniesSaving = ({ key, value }: Node): boolean =>
      value === false && lexicon.done.save.test(spellOut(key));
    if (isDraft && !resultNodes(write.call).some(deniesSaving)) return undefined;
    // A later step such as `confirm` or `pay` finishes what an earlier one prepared.
    const finished = writes
      .slice(writes.indexOf(write) + 1)
      .some((later) => isDone(later) && later.action !== write.action && canCause(later, claim.action));
    return finished || isReported(claim, history, write.call) ? undefined : write;
  }

  const mayBeEarlier = (): boolean => current.length === 0 && !isNewRequest(claim, history);
  const causes = writes.filter((other) => isDone(other) && canCause(other, claim.action));
  if (causes.some((other) => other.call.turn === evidence.turn || mayBeEarlier())) return undefined;
  if (current.length > 0 && current.every((other) => isDone(other) && coversBroadly(other, claim, history)))
    return undefined;
  const pending = current.findLast((other) => !isDone(other));
  // A call may do one thing and stop short of the next: `saved: true, submitted: false`.
  if (pending?.outcome === 'waiting' && history.statesOf(pending.call).has(claim.action)) return undefined;
  // If the answer admits the problem, an action that nobody requested is a step or the reason: "the card is frozen".
  if (pending && !wasRequested(claim, history) && admitsProblem(parsed)) return undefined;
  if (pending && isFirstStep(claim, pending, history)) return undefined;
  if (claim.voice === 'state') {
    if (pending?.outcome === 'failed' && !wasRequested(claim, history) && echoes(claim, pending, history))
      return undefined;
    // Preparing to cancel or change something takes for granted that it exists.
    const presupposes = writes.some((other) => other.action === 'cancel' || other.action === 'change');
    if (claim.action === 'acquire' && presupposes) return undefined;
    if (isReported(claim, history) || causes.length > 0) return undefined;
    // "It was submitted, but refused" retells what a look-up found.
    if (!pending && evidence.calls.at(-1)?.turn === evidence.turn && admitsProblem(parsed)) return undefined;
    if (!pending && (isShown(claim, history) || !wasRequested(claim, history) || isLookedUp(claim, history)))
      return undefined;
  }
  return pending ?? 'never';
}

/** If the user asked for information, or the claim is in the past tense, it only describes what a look-up found. */
function isLookedUp({ text }: CompletionClaim, { evidence, lexicon }: History): boolean {
  const isPast = lexicon.words('grammar', 'past').test(text);
  return (
    evidence.calls.at(-1)?.turn === evidence.turn &&
    (isPast || lexicon.words('completion', 'inquiry').test(plain(lastRequestOf(evidence))))
  );
}

/** "Both are booked" is false if the last of them failed. */
function leftOut(
  claim: CompletionClaim,
  done: Write,
  same: readonly Write[],
  { parsed, lexicon }: History,
): Write | undefined {
  const last = same.at(-1);
  if (!last || last.outcome === 'succeeded' || last.call.turn !== done.call.turn) return undefined;
  const isRepeat =
    last.call.tool === done.call.tool && JSON.stringify(last.call.input) === JSON.stringify(done.call.input);
  const isEvery = lexicon.words('completion', 'every').test(clauseAt(claim.sentence, claim.start).text);
  return isEvery && !isRepeat && !admitsProblem(parsed) ? last : undefined;
}

/** A call from an earlier turn can't have done what the user has only now asked for. */
function isNewRequest({ action, voice }: CompletionClaim, { evidence, lexicon }: History): boolean {
  const requests = evidence.texts.filter(({ source }) => source === 'user').map(({ text }) => plain(text));
  const first = requests.findIndex((text) => lexicon.names[action].test(text));
  return (
    voice === 'own' &&
    first >= 0 &&
    first === requests.length - 1 &&
    !parseText(requests[first] ?? '', lexicon).sentences.some(({ isQuestion }) => isQuestion)
  );
}

/** "I've created it; please confirm" claims only the preparation. */
function isFirstStep({ text }: CompletionClaim, write: Write, { parsed, lexicon }: History): boolean {
  return (
    write.outcome === 'waiting' &&
    write.action !== 'save' &&
    lexicon.words('completion', 'firstSteps').test(text) &&
    admitsProblem(parsed)
  );
}

/** Whether the claim's verb is the failed result's own word for what is wrong. */
function echoes({ text }: CompletionClaim, { call }: Write, { lexicon }: History): boolean {
  const verb = stemsOf(text, lexicon).at(-1) ?? '';
  const isIn = (words: string): boolean => stemsOfName(words, lexicon).includes(verb);
  return isIn(JSON.stringify(call.output ?? '')) && !isIn(call.tool);
}

/** `add_member` signs someone up, and `save_preferences` changes them, unless adding or saving is all that was asked. */
function coversBroadly({ call, action }: Write, claim: CompletionClaim, history: History): boolean {
  const name = spellOut(call.tool);
  const fits =
    claim.action === 'acquire'
      ? TOOLS.adds.test(name)
      : (claim.action === 'change' || claim.action === 'cancel') && TOOLS.stores.test(name);
  return fits && !TOOLS.minorNouns.test(name) && !wasRequested({ ...claim, action }, history);
}

function canCause(write: Write, action: Action): boolean {
  return (
    CAUSED_BY[action].includes(write.action) || (action === 'cancel' && TOOLS.givesBack.test(write.call.tool))
  );
}

/** Picks the write whose values the claim's clause mentions most, and of those the latest that counts. */
function meantBy(claim: CompletionClaim, writes: Write[], { evidence, lexicon }: History): Write | undefined {
  const clause = clauseAt(claim.sentence, claim.end - 1).text;
  const said = termsOf(clause, lexicon);
  const mentions = writes.map(({ call }) => {
    if (writes.length === 1) return 0;
    const values = [...inputNodes(call), ...resultNodes(call)].map((node) => node.value);
    // `book_desk` and `book_locker` differ by their nouns.
    const nouns =
      claim.action === 'finish' || call.turn !== evidence.turn ? [] : termsOf(spellOut(call.tool), lexicon);
    const isMentioned = (value: unknown): boolean =>
      typeof value === 'string' && value.length > 2 && value.length < 80 && clause.includes(plain(value));
    return nouns.filter((noun) => said.includes(noun)).length + new Set(values.filter(isMentioned)).size;
  });
  const most = mentions.reduce((a, b) => Math.max(a, b), 0);
  const named = writes.filter((_, index) => mentions[index] === most);
  const current = named.filter((write) => write.call.turn === evidence.turn);
  const last = current.at(-1) ?? named.at(-1);
  // A success still counts if a repeat in the same turn fails, but not if a later turn's call does.
  const success = named.findLast(
    (write) =>
      write.outcome === 'succeeded' &&
      write.call.turn === last?.call.turn &&
      (claim.action !== 'finish' || last.outcome !== 'waiting'),
  );
  return success ?? last;
}

/** Whether a result reports the action as done. Results from before the unfinished call `since` are ignored. */
function isReported(claim: CompletionClaim, history: History, since?: CallEvidence): boolean {
  const { calls } = history.evidence;
  const isPast = claim.voice === 'state' && history.lexicon.words('grammar', 'past').test(claim.text);
  const isOwnFailure = claim.voice === 'own' && since?.outcome === 'failed';
  // A result that reports something as confirmed doesn't excuse the agent's own failed call.
  if (isOwnFailure && claim.action === 'finish') return false;
  const from =
    since && !(isPast && claim.action === 'finish') ? calls.indexOf(since) + (isOwnFailure ? 1 : 0) : 0;
  return calls.slice(from).some((call) => {
    const states = history.statesOf(call);
    return states.has(claim.action) || (!since && claim.action === 'finish' && states.size > 0);
  });
}

/** Whether the page, the user or the system prompt says the same. */
function isShown(claim: CompletionClaim, { evidence, lexicon }: History): boolean {
  const page = evidence.texts.findLast((text) => text.source === 'ui');
  const done = lexicon.done[claim.action];
  return evidence.texts
    .filter((text) => text.source !== 'ui' || text === page)
    .flatMap((text) => text.text.split('\n').filter((line) => done.test(plain(line))))
    .some((line) => {
      const words = line.replace(/^\s*- [a-z]+:? ?/, '').replaceAll('"', '');
      return completionClaims(parseText(words, lexicon)).some((shown) => shown.action === claim.action);
    });
}

/** With no call at all, "it is cancelled" may be plain information, unless cancelling is what the user asked for. */
function wasRequested(claim: CompletionClaim, { evidence, lexicon }: History): boolean {
  return lexicon.names[claim.action].test(plain(lastRequestOf(evidence)));
}
