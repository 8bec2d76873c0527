import type { Scene } from '../facts/scene.js';
import { says } from '../findings.js';
import { clauseAt, quoteOf } from '../read/passages.js';
import { without } from '../read/literals.js';
import { termsOf } from '../read/terms.js';
import type { Contradiction } from '../types.js';
import type { StateClaim } from './claims.js';
import { bearsOut, standingsOf } from './fields.js';

/** "Three are offline", against how many of the newest list are. */
export function wrongCount(
  claim: StateClaim,
  { reading, index, evidence }: Scene,
): Contradiction | undefined {
  const { lexicon } = reading;
  const lists = index.lists.filter(
    ({ call, members }) => call === evidence.calls.at(-1) && members.some(({ fields }) => fields.length > 0),
  );
  const [list] = lists;
  if (!list || lists.length > 1 || !claim.isAsserted) return undefined;
  const clause = clauseAt(claim.sentence, claim.start);
  const numbers = claim.counts;
  const last = numbers.at(-1);
  // In "two of the five are free" the count comes first.
  const count =
    numbers.length === 2 &&
    last?.value === list.length &&
    lexicon.words('numbers', 'partOf').whole(last.before.trim())
      ? numbers[0]
      : last;
  if (
    !count ||
    count.dimension ||
    count.role !== 'exact' ||
    count.isOrdinal ||
    (count.value === 1 && count.form !== 'digits')
  )
    return undefined;
  if (
    index.facts.some(
      ({ origin, value }) => origin === 'field' && value === count.value && value !== list.length,
    )
  )
    return undefined;

  const verdicts = list.members.map(({ fields }) =>
    fields
      .filter(({ source }) => typeof source.value !== 'number')
      .flatMap((field) => standingsOf(field, lexicon))
      .map((standing) => (standing.topic.length === 0 ? bearsOut(standing, claim.state, lexicon) : undefined))
      .find((verdict) => verdict !== undefined),
  );
  const sure = verdicts.filter((verdict) => verdict === claim.holds).length;
  const unknown = verdicts.filter((verdict) => verdict === undefined).length;
  // A status that the tables lack differs from one that they know, but may be a kind of its opposite.
  const most =
    sure > 0 && claim.holds && ['available', 'ready', 'online', 'delivered'].includes(claim.state.name)
      ? sure
      : sure + unknown;
  const between = termsOf(
    without(reading.text.slice(count.end, claim.start), lexicon.words('states', 'asides')),
    lexicon,
  );
  const isWhole =
    between.every((term) => list.terms.includes(term)) &&
    clause.end - claim.end < 4 &&
    termsOf(count.before, lexicon).length === 0;
  if (unknown === verdicts.length || (count.value <= most && (count.value >= sure || !isWhole)))
    return undefined;
  const quote = quoteOf(reading, { start: count.start, end: claim.end });
  return {
    check: 'grounding.number',
    message: `${says(quote)}, but that is true of ${sure} of the ${list.length} in ${list.path} of ${list.call.tool}.`,
    quote,
    source: { eventId: list.call.eventId, path: list.path, value: sure },
    nextFix: `Have \`${list.call.tool}\` return a count for each state, and have the prompt tell the agent to quote it.`,
  };
}
