import { memoizeByObject } from '../../../language/cache.js';
import { plain } from '../../../language/read/normalise.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { writesOf } from '../completion/writes.js';
import type { Amount, Fact, Facts, Timed } from './facts.js';
import type { Field } from './fields.js';
import { factsOf } from './read-facts.js';
import { clockName, dateName, numberName } from './records.js';
import type { CallEvidence, Evidence, TextEvidence } from './types.js';

/** The recent evidence for one answer, with its facts. */
export interface EvidenceIndex extends Evidence {
  /** One for each recent call, page and message; the newest call comes first. */
  sources: Facts[];
  values: Fact[];
  amounts: Amount[];
  times: Timed[];
  /** The facts of the agent's earlier answers. They prove nothing, but were checked when first said. */
  repeated: () => Facts[];
  /** The numbers, moments and words of the evidence that is no longer recent. */
  older: ReadonlySet<string>;
  isCut: boolean;
  /** Whether the results and the prompt are so short that an answer can speak of little else. */
  isSmall: boolean;
  /** The field of all the results' figures, if they have only one, as in a series. */
  soleField: Field | undefined;
  /** Whether a fact comes from a call of this turn, or from any call if the evidence is small. */
  isFresh: (fact: Fact) => boolean;
  /** Whether a repeat of the same call, or a newer page, has replaced the fact. */
  isReplaced(fact: Fact): boolean;
  /** Whether a write has succeeded since the fact was read. */
  mayHaveChanged(fact: Fact): boolean;
}

/** Only so many calls and texts are aligned with an answer, which keeps the work linear in a trace's length. */
const [RECENT_CALLS, RECENT_TEXTS] = [32, 32];
/** In characters. */
const SMALL = 1200;

function recentOf(recent: Evidence): Evidence {
  const { calls, texts, turn } = recent;
  const thisTurn = calls.findLastIndex((call) => call.turn !== turn) + 1;
  const opening = texts.slice(0, Math.min(4, Math.max(0, texts.length - RECENT_TEXTS)));
  return {
    ...recent,
    calls: calls.slice(Math.min(thisTurn, Math.max(0, calls.length - RECENT_CALLS))),
    texts: [...opening.filter(({ source }) => source === 'system'), ...texts.slice(-RECENT_TEXTS)],
  };
}

export function indexEvidence(all: Evidence, lexicon: Lexicon): EvidenceIndex {
  const recent = recentOf(all);
  const { calls, texts } = recent;
  const page = texts.findLast(({ source }) => source === 'ui');
  const given = texts.filter(({ source }) => source !== 'assistant').toReversed();
  const sources = [...calls.toReversed(), ...given].map((origin) => factsOf(origin, lexicon));
  const newest = new Map(calls.map((call) => [signatureOf(call), call.eventId]));
  const size = [...calls, ...given.filter(({ source }) => source === 'system')].reduce(
    (sum, origin) => sum + factsOf(origin, lexicon).text.length,
    0,
  );
  const amounts = joined(sources.map((source) => source.amounts));
  const fields = new Set(
    amounts.filter(({ supportsOnly, members }) => !supportsOnly && !members).map(({ field }) => field),
  );
  const replaced = new Set([
    ...calls.filter(
      (call) => (call.turn < recent.turn || size <= SMALL) && newest.get(signatureOf(call)) !== call.eventId,
    ),
    ...given.filter((text) => text.source === 'ui' && text !== page),
  ]);
  const lastWrite = writesOf(recent, lexicon).findLast(({ outcome }) => outcome === 'succeeded');
  return {
    ...recent,
    sources,
    values: withBoundNames(joined(sources.map(({ values }) => values)), recent, lexicon),
    soleField: fields.size === 1 && amounts.length > 4 ? [...fields][0] : undefined,
    amounts: withBoundNames(amounts, recent, lexicon),
    times: withBoundNames(joined(sources.map(({ times }) => times)), recent, lexicon),
    repeated: () =>
      texts.filter(({ source }) => source === 'assistant').map((text) => factsOf(text, lexicon)),
    older: olderOf(all, recent, lexicon),
    isCut: all.hasGaps === true || calls.some((call) => factsOf(call, lexicon).isCut),
    isSmall: size <= SMALL && all.hasGaps !== true,
    isFresh: ({ origin }) => 'tool' in origin && (size <= SMALL || origin.turn === recent.turn),
    isReplaced: ({ origin }) => replaced.has(origin),
    mayHaveChanged: ({ origin }) => lastWrite !== undefined && origin.eventId < lastWrite.call.eventId,
  };
}

/** Many times faster than `flat`. */
export const joined = <T>(lists: T[][]): T[] => ([] as T[]).concat(...lists);

const signatureOf = memoizeByObject(
  (call: CallEvidence): string => `${call.tool} ${call.outcome} ${JSON.stringify(call.input)}`,
);

/** Where a scenario binds a field to a place on the page, the page's words are a second name for it. */
function withBoundNames<F extends Fact>(facts: F[], { bindings = [] }: Evidence, lexicon: Lexicon): F[] {
  const bound = bindings.flatMap(({ eventId, path, value, shown }) => {
    const wanted = `result.${path.replace(/^result\.?/, '')}`.replace(/\.(\d+)/g, '[$1]').replace('.[', '[');
    const fact = facts.find(({ origin, node }) => origin.eventId === eventId && node.path === wanted);
    const terms = termsOf(plain(shown.replace(String(value), ' ')), lexicon);
    return fact && terms.length > 0
      ? [{ ...fact, field: { ...fact.field, terms, requiredTerms: terms } }]
      : [];
  });
  return bound.length > 0 ? [...facts, ...bound] : facts;
}

/** Cached on the list of calls, which grows as a trace is read, so that each call is archived once. */
const archiveOf = memoizeByObject<
  readonly CallEvidence[],
  [],
  { tokens: Set<string>; calls: number; texts: number }
>(() => ({ tokens: new Set<string>(), calls: 0, texts: 0 }));

function olderOf(all: Evidence, recent: Evidence, lexicon: Lexicon): ReadonlySet<string> {
  const archive = archiveOf(all.calls);
  const [calls, texts] = [all.calls.length - recent.calls.length, all.texts.length - RECENT_TEXTS];
  const origins: (CallEvidence | TextEvidence)[] = [
    ...all.calls.slice(archive.calls, calls),
    ...all.texts.slice(archive.texts, Math.max(0, texts)).filter(({ source }) => source !== 'assistant'),
  ];
  Object.assign(archive, { calls: Math.max(archive.calls, calls), texts: Math.max(archive.texts, texts) });
  for (const { amounts, times, text } of origins.map((origin) => factsOf(origin, lexicon))) {
    for (const { value } of amounts) archive.tokens.add(numberName(Math.abs(value)));
    for (const day of times.flatMap((each) => each.times.days)) archive.tokens.add(dateName(day));
    for (const minute of times.flatMap((each) => each.times.minutes)) archive.tokens.add(clockName(minute));
    for (const word of text.match(/[\w@./:#-]*\w/g) ?? []) archive.tokens.add(word);
  }
  return archive.tokens;
}
