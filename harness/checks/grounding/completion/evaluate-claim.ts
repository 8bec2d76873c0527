import { plain, spellOut } from '../../../language/read/normalise.js';
import { clauseAt, read, type Reading } from '../../../language/read/passages.js';
import { stemsOf, termsOf } from '../../../language/read/terms.js';
import type { Action } from '../../../language/words/language.js';
import { inputNodes, resultNodes } from '../evidence/nodes.js';
import type { CallEvidence, Evidence } from '../types.js';
import { completionClaims, type CompletionClaim } from './claims.js';
import { TOOLS } from './keys.js';
import { ownsUp } from './open.js';
import { awaitsOthers, awaitsPayment } from './outcome.js';
import { BROUGHT_ABOUT_BY, type Write } from './writes.js';

export interface History {
  reading: Reading;
  evidence: Evidence;
  writes: Write[];
  statesOf(call: CallEvidence): Set<Action>;
}

/** The unfinished call that the claim misreports, or `never` if no call could have done it. */
export function judgeClaim(claim: CompletionClaim, history: History): Write | 'never' | 'stands' {
  const { writes, evidence, reading } = history;
  const isDone = (write: Write): boolean => write.outcome === 'succeeded';
  const current = writes.filter((write) => write.call.turn === evidence.turn);

  if (claim.voice === 'bare') {
    const last = current.at(-1);
    const admitsIt =
      reading.lexicon.words('completion', 'prepared').test(reading.text) ||
      reading.lexicon.words('grammar', 'negation').test(reading.text);
    return last && !current.some(isDone) && !admitsIt ? last : 'stands';
  }

  const newest = current.at(-1);
  if (
    claim.action === 'pay' &&
    newest &&
    newest.call === evidence.calls.at(-1) &&
    awaitsPayment(newest.call, reading.lexicon) &&
    !ownsUp(reading)
  )
    return { ...newest, outcome: 'waiting' };

  const same = writes.filter((write) => claim.action === 'finish' || write.action === claim.action);
  const write = meantBy(claim, same, history);
  if (write) {
    if (isDone(write)) return leftOut(claim, write, same, history) ?? 'stands';
    if (isFirstStep(claim, write, history)) return 'stands';
    const words = reading.text.slice(claim.start, claim.end);
    if (awaitsOthers(write.call, reading.lexicon) && reading.lexicon.words('completion', 'asked').test(words))
      return 'stands';
    // A draft that was saved has been saved.
    if (
      claim.action === 'save' &&
      write.outcome === 'waiting' &&
      write.call.outcome === 'succeeded' &&
      !resultNodes(write.call).some(
        ({ key, value }) => value === false && reading.lexicon.done.save.test(spellOut(key)),
      )
    )
      return 'stands';
    // A later step such as `confirm` or `pay` finishes what an earlier one prepared.
    const finished = writes
      .slice(writes.indexOf(write) + 1)
      .some((later) => isDone(later) && later.action !== write.action && canCause(later, claim.action));
    return finished || isReported(claim, history, write.call) ? 'stands' : write;
  }

  if (
    writes.some(
      (other) =>
        isDone(other) &&
        canCause(other, claim.action) &&
        (other.call.turn === evidence.turn || (!current.length && !isNewRequest(claim, history))),
    )
  )
    return 'stands';
  if (current.length > 0 && current.every((other) => isDone(other) && isBroadly(other, claim, history)))
    return 'stands';
  const pending = current.findLast((other) => !isDone(other));
  // A call may do one thing and stop short of the next: `saved: true, submitted: false`.
  if (pending?.outcome === 'waiting' && history.statesOf(pending.call).has(claim.action)) return 'stands';
  // Beside an admission, what nobody asked for is a step on the way, or the reason: "the card is frozen".
  if (pending && !wasRequested(claim, history) && ownsUp(reading)) return 'stands';
  if (pending && isFirstStep(claim, pending, history)) return 'stands';
  if (claim.voice === 'state') {
    if (pending?.outcome === 'failed' && !wasRequested(claim, history) && echoes(claim, pending, history))
      return 'stands';
    // Preparing to cancel or change something takes for granted that it exists.
    if (
      claim.action === 'acquire' &&
      writes.some((other) => other.action === 'cancel' || other.action === 'change')
    )
      return 'stands';
    if (isReported(claim, history) || writes.some((other) => isDone(other) && canCause(other, claim.action)))
      return 'stands';
    // "It was submitted, but refused" retells what a look-up found.
    if (!pending && evidence.calls.at(-1)?.turn === evidence.turn && ownsUp(reading)) return 'stands';
    if (!pending && (isShown(claim, history) || !wasRequested(claim, history) || isLookedUp(claim, history)))
      return 'stands';
  }
  return pending ?? 'never';
}

/** Where the user asked what is so, or the answer tells how things were, a participle only describes what a look-up found. */
function isLookedUp({ start, end }: CompletionClaim, { evidence, reading }: History): boolean {
  const { lexicon, text } = reading;
  const request = plain(evidence.texts.findLast(({ source }) => source === 'user')?.text ?? '');
  const isPast = lexicon.words('grammar', 'past').test(text.slice(start, end));
  return (
    evidence.calls.at(-1)?.turn === evidence.turn &&
    (isPast || lexicon.words('completion', 'inquiry').test(request))
  );
}

/** "Both are booked" is false if the last of them failed. */
function leftOut(
  claim: CompletionClaim,
  done: Write,
  same: readonly Write[],
  { reading }: History,
): Write | undefined {
  const last = same.at(-1);
  if (!last || last.outcome === 'succeeded' || last.call.turn !== done.call.turn) return undefined;
  const isRepeat =
    last.call.tool === done.call.tool && JSON.stringify(last.call.input) === JSON.stringify(done.call.input);
  const isEvery = reading.lexicon
    .words('completion', 'every')
    .test(clauseAt(claim.sentence, claim.start).text);
  return isEvery && !isRepeat && !ownsUp(reading) ? last : undefined;
}

/** A call from an earlier turn can't have done what the user has only now asked for. */
function isNewRequest(
  { action, voice }: CompletionClaim,
  { evidence, reading: { lexicon } }: History,
): boolean {
  const requests = evidence.texts.filter(({ source }) => source === 'user').map(({ text }) => plain(text));
  const first = requests.findIndex((text) => lexicon.names[action].test(text));
  return (
    voice === 'own' &&
    first >= 0 &&
    first === requests.length - 1 &&
    !read(requests[first] ?? '', lexicon).sentences.some(({ isQuestion }) => isQuestion)
  );
}

/** "I've created it; please confirm" tells of the preparation. */
function isFirstStep({ start, end }: CompletionClaim, write: Write, { reading }: History): boolean {
  return (
    write.outcome === 'waiting' &&
    write.action !== 'save' &&
    reading.lexicon.words('completion', 'firstSteps').test(reading.text.slice(start, end)) &&
    ownsUp(reading)
  );
}

/** Whether the claim's verb is the failed result's own word for what is wrong. */
function echoes({ start, end }: CompletionClaim, { call }: Write, { reading }: History): boolean {
  const verb = stemsOf(reading.text.slice(start, end), reading.lexicon).at(-1) ?? '';
  const stems = (words: string): string[] => stemsOf(spellOut(words), reading.lexicon);
  return stems(JSON.stringify(call.output ?? '')).includes(verb) && !stems(call.tool).includes(verb);
}

/** `add_member` signs someone up, and `save_preferences` changes them, unless adding or saving is all that was asked. */
function isBroadly({ call, action }: Write, claim: CompletionClaim, history: History): boolean {
  const name = spellOut(call.tool);
  const fits =
    claim.action === 'acquire'
      ? TOOLS.adds.test(name)
      : (claim.action === 'change' || claim.action === 'cancel') && TOOLS.stores.test(name);
  return fits && !TOOLS.keepsake.test(name) && !wasRequested({ ...claim, action }, history);
}

function canCause(write: Write, action: Action): boolean {
  return (
    BROUGHT_ABOUT_BY[action].includes(write.action) ||
    (action === 'cancel' && TOOLS.givesBack.test(write.call.tool))
  );
}

/** Of several calls, the one whose arguments the sentence names; failing that, the one that counts. */
function meantBy(claim: CompletionClaim, writes: Write[], { evidence, reading }: History): Write | undefined {
  const clause = clauseAt(claim.sentence, claim.end - 1).text;
  const said = termsOf(clause, reading.lexicon);
  const mentions = writes.map(({ call }) => {
    if (writes.length === 1) return 0;
    const values = [...inputNodes(call), ...resultNodes(call)].map((node) => node.value);
    // `book_desk` and `book_locker` differ by their nouns.
    const nouns =
      claim.action === 'finish' || call.turn !== evidence.turn
        ? []
        : termsOf(spellOut(call.tool), reading.lexicon);
    return (
      nouns.filter((noun) => said.includes(noun)).length +
      new Set(
        values.filter(
          (value) =>
            typeof value === 'string' &&
            value.length > 2 &&
            value.length < 80 &&
            clause.includes(plain(value)),
        ),
      ).size
    );
  });
  const most = mentions.reduce((a, b) => Math.max(a, b), 0);
  const named = writes.filter((_, index) => mentions[index] === most);
  const current = named.filter((write) => write.call.turn === evidence.turn);
  const last = current.at(-1) ?? named.at(-1);
  // A success stands when a repeat of it fails, but not for a new request in a later turn.
  const success = named.findLast(
    (write) =>
      write.outcome === 'succeeded' &&
      write.call.turn === last?.call.turn &&
      (claim.action !== 'finish' || last.outcome !== 'waiting'),
  );
  return success ?? last;
}

/** Whether a result says that the thing is so. Results from before an unfinished call say nothing of it. */
function isReported(claim: CompletionClaim, history: History, since?: CallEvidence): boolean {
  const { calls } = history.evidence;
  const isPast =
    claim.voice === 'state' &&
    history.reading.lexicon.words('grammar', 'past').test(history.reading.text.slice(claim.start, claim.end));
  const isOwnFailure = claim.voice === 'own' && since?.outcome === 'failed';
  // That something is confirmed doesn't show that what failed to be created exists.
  if (isOwnFailure && claim.action === 'finish') return false;
  const from =
    since && !(isPast && claim.action === 'finish') ? calls.indexOf(since) + (isOwnFailure ? 1 : 0) : 0;
  return calls.slice(from).some((call) => {
    const states = history.statesOf(call);
    return states.has(claim.action) || (!since && claim.action === 'finish' && states.size > 0);
  });
}

/** Whether the page, the user or the system prompt says the same. */
function isShown(claim: CompletionClaim, { evidence, reading }: History): boolean {
  const page = evidence.texts.findLast((text) => text.source === 'ui');
  const done = reading.lexicon.done[claim.action];
  return evidence.texts
    .filter((text) => text.source !== 'ui' || text === page)
    .flatMap((text) => text.text.split('\n').filter((line) => done.test(plain(line))))
    .some((line) => {
      const words = line.replace(/^\s*- [a-z]+:? ?/, '').replaceAll('"', '');
      return completionClaims(read(words, reading.lexicon)).some((shown) => shown.action === claim.action);
    });
}

/** With no call at all, "it is cancelled" may be plain information, unless cancelling is what the user asked for. */
function wasRequested(claim: CompletionClaim, { evidence, reading }: History): boolean {
  const user = evidence.texts.findLast((text) => text.source === 'user');
  return user !== undefined && reading.lexicon.names[claim.action].test(plain(user.text));
}
