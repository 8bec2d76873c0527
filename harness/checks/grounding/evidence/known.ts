import { memoizeByObject } from '../../../language/cache.js';
import { plain } from '../../../language/read/normalise.js';
import { termsOf } from '../../../language/read/terms.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { writesOf } from '../completion/writes.js';
import type { CallEvidence, Evidence, TextEvidence } from '../types.js';
import { factsOf, type Amount, type Fact, type Facts, type Timed } from './facts.js';
import type { Field } from './fields.js';
import { clockName, dateName, numberName } from './records.js';

/** The evidence for one answer, ready to be searched. */
export interface Known {
  evidence: Evidence;
  /** One for each recent call, page and message; the newest call comes first. */
  sources: Facts[];
  values: Fact[];
  amounts: Amount[];
  times: Timed[];
  /** The same from the agent's earlier answers. They prove nothing, but were judged where they were first said. */
  repeated: () => Facts[];
  /** The numbers, moments and words of everything older. */
  older: ReadonlySet<string>;
  isCut: boolean;
  /** Whether the results and the prompt are so short that an answer can speak of little else. */
  isSmall: boolean;
  /** Where the results have figures of one field only, as a series has. */
  soleField: Field | undefined;
  /** Whether it comes from a call of this turn. What is older may since have been talked over. */
  isFresh: (fact: Fact) => boolean;
  /** Whether the same call was made again, so that a newer result stands. */
  isReplaced(fact: Fact): boolean;
  /** Whether a write has gone through since, which may have changed it. */
  mayHaveChanged(fact: Fact): boolean;
}

/** Only so many calls and texts are aligned with an answer, which keeps the work linear in a trace's length. */
const [RECENT_CALLS, RECENT_TEXTS] = [32, 32];
/** In characters. */
const SMALL = 1200;

function recentOf(evidence: Evidence): Evidence {
  const { calls, texts, turn } = evidence;
  const thisTurn = calls.findLastIndex((call) => call.turn !== turn) + 1;
  const opening = texts.slice(0, Math.min(4, Math.max(0, texts.length - RECENT_TEXTS)));
  return {
    ...evidence,
    calls: calls.slice(Math.min(thisTurn, Math.max(0, calls.length - RECENT_CALLS))),
    texts: [...opening.filter(({ source }) => source === 'system'), ...texts.slice(-RECENT_TEXTS)],
  };
}

export function knownFrom(all: Evidence, lexicon: Lexicon): Known {
  const evidence = recentOf(all);
  const { calls, texts } = evidence;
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
    amounts.filter(({ isLoose, members }) => !isLoose && !members).map(({ field }) => field),
  );
  const replaced = new Set([
    ...calls.filter(
      (call) =>
        (call.turn < evidence.turn || size <= SMALL) && newest.get(signatureOf(call)) !== call.eventId,
    ),
    ...given.filter((text) => text.source === 'ui' && text !== page),
  ]);
  const lastWrite = writesOf(evidence, lexicon).findLast(({ outcome }) => outcome === 'succeeded');
  return {
    evidence,
    sources,
    values: withBoundNames(joined(sources.map(({ values }) => values)), evidence, lexicon),
    soleField: fields.size === 1 && amounts.length > 4 ? [...fields][0] : undefined,
    amounts: withBoundNames(amounts, evidence, lexicon),
    times: withBoundNames(joined(sources.map(({ times }) => times)), evidence, lexicon),
    repeated: () =>
      texts.filter(({ source }) => source === 'assistant').map((text) => factsOf(text, lexicon)),
    older: olderOf(all, evidence, lexicon),
    isCut: all.hasGaps === true || calls.some((call) => factsOf(call, lexicon).isCut),
    isSmall: size <= SMALL && all.hasGaps !== true,
    isFresh: ({ origin }) => 'tool' in origin && (size <= SMALL || origin.turn === evidence.turn),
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
    return fact && terms.length > 0 ? [{ ...fact, field: { ...fact.field, terms, telling: terms } }] : [];
  });
  return bound.length > 0 ? [...facts, ...bound] : facts;
}

/** It is kept with the list of calls, which grows as a trace is read, so that each is taken in once. */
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
