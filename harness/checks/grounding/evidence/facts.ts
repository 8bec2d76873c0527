import { isList } from '../../../base/json.js';
import { kept } from '../../../language/cache.js';
import { plain, simplify, spellOut } from '../../../language/read/normalise.js';
import { quantitiesIn, type Quantity } from '../../../language/read/quantities.js';
import { timesOf, type Times } from '../../../language/read/timestamps.js';
import { unitNamed } from '../../../language/read/units.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { Unit } from '../../../language/words/units.js';
import type { CallEvidence, TextEvidence } from '../types.js';
import { fieldOf, type Field } from './fields.js';
import { CUT, KEYS } from './keys.js';
import { inputNodes, outlineOf, resultNodes, type Node } from './nodes.js';
import { isDataKey, keyNames, namesOf, type DataRecord } from './records.js';

/** One value that the agent was given. */
export interface Fact {
  origin: CallEvidence | TextEvidence;
  node: Node;
  /** The value, normalised. It is empty for a list. */
  text: string;
  field: Field;
  record: DataRecord;
  /** It stands in running text, or in what was cut for size. It can support a claim, and refutes none. */
  isLoose: boolean;
}

export interface Amount extends Fact {
  value: number;
  unit: Unit | undefined;
  /** For the length of a list: its members. */
  members?: Node[];
}

export interface Timed extends Fact {
  times: Times;
}

/** All that one result, page or message holds. */
export interface Facts {
  /** Every text, flag and null. */
  values: Fact[];
  amounts: Amount[];
  times: Timed[];
  records: DataRecord[];
  /** All of its keys and values, normalised. */
  text: string;
  isCut: boolean;
}

const NUMERIC = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;
/** A longer line is running text, and a longer text is a document. */
const [LONGEST_FIELD, LONGEST_MESSAGE] = [160, 1500];

export const factsOf = kept((origin: CallEvidence | TextEvidence, lexicon: Lexicon): Facts => {
  const facts: Facts = { values: [], amounts: [], times: [], records: [], text: '', isCut: false };
  const texts: string[] = [];
  const visit = (node: Node, keys: string, record: DataRecord, isLoose: boolean, isLine: boolean): void => {
    const { value, key, parent, children } = node;
    const isNamed =
      key !== parent?.key &&
      ((isDataKey(key) && isKeyedByName(node) && !isLine) ||
        (key.length < 10 && lexicon.words('times', 'weekdays').whole(key.toLowerCase())));
    const own =
      key === parent?.key || key === '' || isNamed
        ? keys
        : `${key.replaceAll('\n', ' ')}\n${keys.replace(/^\n/, '')}`;
    if (own !== keys || isNamed) texts.push(plain(key));
    const names = [...(isNamed ? keyNames(key, lexicon) : []), ...namesOf(node, lexicon)];
    const inner = names.length > 0 ? { names, parent: record } : record;
    if (inner !== record) facts.records.push(inner);
    for (const child of children) visit(child, own, inner, isLoose, isLine);
    if (typeof value === 'object' && value !== null && !isList(value)) return;
    if (
      typeof value === 'string' &&
      !isLine &&
      (value.includes('\n') || ((!parent || isNamed) && value.includes(': ')))
    ) {
      const isCut = CUT.test(value);
      facts.isCut ||= isCut;
      const outline = outlineOf(node, value);
      for (const part of outline.children)
        visit(
          part,
          own,
          inner,
          isLoose ||
            isCut ||
            (value.length > LONGEST_MESSAGE && part.children.every((line) => line.key === key)),
          true,
        );
      return;
    }
    const text = isList(value) ? '' : searchable(String(value));
    const fact = { origin, node, text, field: fieldOf(own, lexicon), record: inner, isLoose };
    if (isList(value))
      return void facts.amounts.push({ ...fact, value: value.length, unit: undefined, members: children });
    if (typeof value !== 'number') facts.values.push(fact);
    if (value && KEYS.more.test(fact.field.words)) facts.isCut = true;
    if (typeof value !== 'string' && typeof value !== 'number') return;
    texts.push(text);
    if (typeof value === 'string' && value.length > 40 && CUT.test(value)) fact.isLoose = facts.isCut = true;
    addValue(fact, value, own, facts, lexicon);
  };
  if ('tool' in origin) {
    const [[result], [input]] = [resultNodes(origin), inputNodes(origin)];
    const asked: DataRecord = { names: input ? namesOf(input, lexicon) : [], parent: undefined };
    facts.records.push(asked);
    if (result) visit(result, `\n${origin.tool}`, asked, false, false);
    const given = texts.length;
    // What a call asked for is so only if it went through, and a look-up makes nothing so.
    if (input && origin.outcome !== 'failed') visit(input, `\n${origin.tool}`, asked, true, false);
    if (origin.readOnly) texts.length = given;
  } else {
    const root = { value: `${origin.text}\n`, key: '', path: origin.source, parent: undefined, children: [] };
    visit(root, '\n', { names: [], parent: undefined }, true, false);
    facts.isCut = false;
  }
  facts.text = texts.join('\n');
  return facts;
});

/** Running text is only searched, for which a rougher and faster normalising is enough. */
function searchable(text: string): string {
  return text.length > LONGEST_FIELD ? simplify(text).normalize('NFKC').toLowerCase() : plain(text).trim();
}

/** Whether a key is one of many that hold the same kind of thing, as in `{ "Cozy Stay": 80, "Good Night": 95 }`. */
function isKeyedByName({ parent, value, children }: Node): boolean {
  if (children.length > 0) return !isList(value);
  const like = parent?.children.slice(0, 8) ?? [];
  const shapeOf = (each: unknown): string =>
    String(each)
      .replace(/[\d.,]+/g, '0')
      .slice(0, 6);
  return (
    like.every(
      (other) =>
        isDataKey(other.key) && (typeof value === 'boolean' || shapeOf(other.value) === shapeOf(value)),
    ) &&
    (like.length > 1 || !parent?.parent)
  );
}

function addValue(fact: Fact, value: string | number, keys: string, facts: Facts, lexicon: Lexicon): void {
  // Spelt out below, because spreading costs several times as much.
  const { origin, node, text, record } = fact;
  const isRunning = typeof value === 'string' && value.length > LONGEST_FIELD;
  // Documents are long, and write their figures in digits.
  if (isRunning && 'tool' in origin && !/\d/.test(value)) return;
  const isLoose = fact.isLoose || isRunning;
  const isNumber = typeof value === 'number' || NUMERIC.test(value);
  const isName = KEYS.identifier.test(fact.field.words);
  const times = isName && isNumber ? undefined : timesOf(isNumber ? Number(value) : value, lexicon);
  if (times) facts.times.push({ origin, node, text, record, field: fact.field, isLoose, times });
  if (isNumber) {
    facts.amounts.push({
      origin,
      node,
      text,
      record,
      field: fact.field,
      isLoose: isLoose || isName,
      value: Number(value),
      unit: unitAround(fact),
    });
    return;
  }
  if (/^[\d:TZ. +-]{10,}$/.test(value) && times) return;
  const seen = new Set<string>();
  for (const quantity of quantitiesIn(value, lexicon)) {
    if (isRunning && seen.size === seen.add(`${quantity.value} ${quantity.unit?.dimension}`).size) continue;
    const field = fieldOf(`${labelOf(quantity)} ${isRunning ? keys.replace(/^.*/, '') : keys}`, lexicon);
    const isLabel =
      quantity.role === 'name' || quantity.form === 'words' || KEYS.title.test(fact.field.words);
    const signed = quantity.isNegative ? -quantity.value : quantity.value;
    facts.amounts.push({
      origin,
      node,
      text,
      record,
      field,
      isLoose: isLoose || isLabel,
      value: signed,
      unit: quantity.unit ?? unitAround(fact),
    });
  }
}

/** The few words on each side of a number in text. */
function labelOf({ before, after }: Quantity): string {
  const [head] = /(?:[a-z']+[^a-z]*){0,3}$/.exec(before.slice(-40)) ?? [];
  const [tail] = /^(?:[^a-z.(]*[a-z']+){0,2}/.exec(after) ?? [];
  return `${before.match(/[\u3400-\u9fff]{1,6}(?=:?$)/)?.[0] ?? head} ${after.match(/^[\u3400-\u9fff]{1,3}/)?.[0] ?? tail}`;
}

/** A number's unit: from its key, a `unit` or `currency` beside or above it, or a table of `units`. */
function unitAround({ node, field }: Fact): Unit | undefined {
  const isCents = field.unit?.dimension === 'money' && !field.unit.currencies;
  if (field.unit && !isCents) return field.unit;
  for (let holder = node.parent; holder; holder = holder.parent) {
    const { own, currency, table } = unitsIn(holder);
    if (
      own &&
      holder === node.parent &&
      !field.isMoney &&
      holder.children.filter(({ value }) => NUMERIC.test(String(value))).length === 1
    )
      return own;
    if (currency && field.isMoney) return { ...currency, size: field.unit?.size ?? 1 };
    const listed = table.find(
      ([key]) =>
        key === node.key ||
        `${key} ` === field.words.slice(0, key.length + 1) ||
        (key === node.parent?.key && field.words !== 'deg'),
    );
    if (listed) return listed[1];
  }
  return field.unit;
}

const unitsIn = kept(
  (
    holder: Node,
  ): { own?: Unit | undefined; currency?: Unit | undefined; table: [string, Unit | undefined][] } => {
    const fields = isList(holder.value) ? [] : holder.children;
    const unitOf = (node: Node | undefined): Unit | undefined =>
      typeof node?.value === 'string' ? unitNamed(plain(node.value)) : undefined;
    const unit = fields.find(({ key }) => KEYS.unit.test(spellOut(key)));
    return {
      own: unitOf(unit),
      currency: unitOf(fields.find(({ key }) => KEYS.currency.test(spellOut(key)))),
      table: unit?.children.map((each) => [each.key, unitOf(each)]) ?? [],
    };
  },
);
