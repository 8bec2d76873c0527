import { momentsOf, type Moment } from '../../language/read/moments.js';
import { plain } from '../../language/read/normalise.js';
import {
  parseText,
  quoteOf,
  type ParsedText,
  type Passage,
  type Span,
} from '../../language/read/passages.js';
import { quantitiesOf } from '../../language/read/quantities.js';
import { statesNamed } from '../../language/read/states.js';
import { termsOf } from '../../language/read/terms.js';
import { EVERY_OFFSET, hasMoment, timesAt } from '../../language/read/timestamps.js';
import type { Lexicon } from '../../language/words/lexicon.js';
import type { PageMark } from '../../record/claim.js';
import { uiLines } from '../../trace/events.js';
import type { EvidenceIndex } from './evidence/evidence-index.js';
import type { Amount, Fact, Timed } from './evidence/facts.js';
import type { DataRecord } from './evidence/records.js';
import { isComparable, matchesAmount } from './numbers/amounts.js';

/** How many lines of a page after a record's name still count as that record's. */
const RECORD_LINES = 12;

/**
 * Finds where the page shows a result's value. Of several places, it prefers one under the record's name and beside the
 * field's words. Returns nothing if no place stands out.
 */
export function markOnPage(
  fact: Fact | Amount | Timed,
  said: string,
  evidence: EvidenceIndex,
  lexicon: Lexicon,
): PageMark | undefined {
  const kind = momentsOf(said, lexicon)[0]?.kind;
  const page = evidence.texts.findLast(({ source }) => source === 'ui');
  const lines = page ? uiLines(page.text) : [];
  const identifying = (record: DataRecord): string[] =>
    record.names.flatMap(({ text, identifies, category }) =>
      identifies && /name|title/.test(category) ? [text] : [],
    );
  const recordNames = identifying(fact.record);
  const others = evidence.sources
    .flatMap(({ records }) => records.flatMap(identifying))
    .filter((name) => !recordNames.includes(name));
  const bound = evidence.bindings?.find(
    ({ eventId, value }) => eventId === fact.origin.eventId && value === fact.node.value,
  );
  let [owner, since] = [0, 0];
  const places = lines.flatMap((line) => {
    const text = plain(line);
    const named = recordNames.some((name) => text.includes(name))
      ? 1
      : others.some((name) => text.includes(name))
        ? -1
        : 0;
    [owner, since] = named === 0 ? [since < RECORD_LINES ? owner : 0, since + 1] : [named, 0];
    if (owner < 0 && recordNames.length > 0) return [];
    return spellingsIn(parseText(line.replace(/["「」]/g, ' '), lexicon), fact, kind).map(
      ({ quote, words }) => {
        const isLabelled = termsOf(words, lexicon).some((term) => fact.field.terms.includes(term));
        const score =
          4 * Number(bound !== undefined && line.includes(bound.shown)) +
          Number(owner > 0) +
          2 * Number(isLabelled);
        return { score, mark: { line, start: quote.start, end: quote.end } };
      },
    );
  });
  const [first, second] = places.toSorted((a, b) => b.score - a.score);
  const isUnclear =
    first?.score === 0 && (second !== undefined || ('value' in fact && !fact.field.isMoney && !fact.members));
  return isUnclear ? undefined : first?.mark;
}

function spellingsIn(
  parsed: ParsedText,
  fact: Fact | Amount | Timed,
  kind: Moment['kind'] | undefined,
): { quote: Passage; words: string }[] {
  const { lexicon, text } = parsed;
  const at = (span: Span, words = text): { quote: Passage; words: string } => ({
    quote: quoteOf(parsed, span),
    words,
  });
  const moments = momentsOf(text, lexicon);
  if ('times' in fact) {
    const { instant, isUniversal } = fact.times;
    const variants = [
      fact.times,
      ...(isUniversal && instant ? EVERY_OFFSET.map((offset) => timesAt(instant + offset)) : []),
    ];
    return moments
      .filter(
        (moment) =>
          moment.kind === (kind === 'clock' ? kind : 'date') &&
          variants.some((times) => hasMoment(times, moment)),
      )
      .map((moment) => at(moment));
  }
  if ('value' in fact) {
    return parsed.sentences
      .flatMap((sentence) => quantitiesOf(parsed, sentence, moments))
      .filter(
        (each) =>
          each.role !== 'name' &&
          isComparable(each, fact) &&
          matchesAmount(each, fact) &&
          (!each.unit || fact.unit !== undefined || (each.unit.dimension === 'money') === fact.field.isMoney),
      )
      .map((each) =>
        at(each, `${each.before} ${each.after} ${each.unit?.dimension === 'money' ? 'price' : ''}`),
      );
  }
  const value = plain(String(fact.node.value));
  const said = statesNamed(String(fact.node.value), lexicon).flatMap((state) => state.said.all(text));
  const found =
    typeof fact.node.value === 'string' && text.includes(value)
      ? [{ 0: value, index: text.indexOf(value) }]
      : said;
  return found.map(({ 0: words, index }) => at({ start: index, end: index + words.length }));
}
