import { isList } from '../../../base/json.js';
import { memoizeByObject } from '../../../language/cache.js';
import { NUMERIC } from '../../../language/displays.js';
import { plain, spellOut } from '../../../language/read/normalise.js';
import { quantitiesIn, type Quantity } from '../../../language/read/quantities.js';
import { timesOf } from '../../../language/read/timestamps.js';
import { unitNamed } from '../../../language/read/units.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { Unit } from '../../../language/words/units.js';
import type { Fact, Facts } from './facts.js';
import { fieldOf } from './fields.js';
import { KEYS } from './keys.js';
import type { Node } from './nodes.js';

/** A longer line is running text. */
export const LONGEST_FIELD = 160;

/** Adds the amounts and the times that one value gives. `keys` are its keys, as `fieldOf` takes them. */
export function addValue(
  fact: Fact,
  value: string | number,
  keys: string,
  facts: Facts,
  lexicon: Lexicon,
): void {
  // The objects below list their fields, because spreading is several times slower.
  const { origin, node, text, record } = fact;
  const isRunning = typeof value === 'string' && value.length > LONGEST_FIELD;
  // For speed, long text in a result is searched for figures only if it has digits.
  if (isRunning && 'tool' in origin && !/\d/.test(value)) return;
  const supportsOnly = fact.supportsOnly || isRunning;
  const isNumber = typeof value === 'number' || NUMERIC.test(value);
  const isName = fact.field.isIdentifier;
  const times = isName && isNumber ? undefined : timesOf(isNumber ? Number(value) : value, lexicon);
  if (times) facts.times.push({ origin, node, text, record, field: fact.field, supportsOnly, times });
  if (isNumber) {
    facts.amounts.push({
      origin,
      node,
      text,
      record,
      field: fact.field,
      supportsOnly: supportsOnly || isName,
      value: Number(value),
      unit: unitAround(fact),
    });
    return;
  }
  // A timestamp or a code measures nothing.
  if ((times && /^[\d:TZ. +-]+$/.test(value)) || /^[A-Za-z][\w.@-]*$/.test(value)) return;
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
      supportsOnly: supportsOnly || isLabel,
      value: signed,
      unit: quantity.unit ?? unitAround(fact),
    });
  }
}

/** The few words on each side of a number in text. */
function labelOf({ before, after }: Quantity): string {
  const head = before.split(' ').slice(-4).join(' ');
  const [tail] = /^(?:[^a-z.(]*[a-z']+){0,2}/.exec(after) ?? [];
  return `${before.match(/[\u3400-\u9fff]{1,6}(?=:?$)/)?.[0] ?? head} ${after.match(/^[\u3400-\u9fff]{1,3}/)?.[0] ?? tail}`;
}

/** A number's unit: from its key, a `unit` or `currency` beside or above it, or a table of `units`. */
function unitAround({ node, field }: Fact): Unit | undefined {
  const isCents = field.unit?.dimension === 'money' && !field.unit.currencies;
  if (field.unit && !isCents) return field.unit;
  for (let parent = node.parent; parent; parent = parent.parent) {
    const { declared, currency, table } = unitsIn(parent);
    if (
      declared &&
      parent === node.parent &&
      !field.isMoney &&
      (/^(?:value|amount|quantity|qty)$/.test(field.words) ||
        parent.children.filter(({ value }) => NUMERIC.test(String(value))).length === 1)
    )
      return declared;
    if (currency && field.isMoney) return { ...currency, size: field.unit?.size ?? 1 };
    const listed = table.find(
      ([key]) =>
        key === node.key ||
        `${key} ` === field.words.slice(0, key.length + 1) ||
        (key === node.parent?.key && !KEYS.angle.test(field.words)),
    );
    if (listed) return listed[1];
  }
  return field.unit;
}

const unitsIn = memoizeByObject(
  (parent: Node): { declared?: Unit; currency?: Unit; table: [string, Unit | undefined][] } => {
    const fields = isList(parent.value) ? [] : parent.children;
    const unitOf = (node: Node | undefined): Unit | undefined =>
      typeof node?.value === 'string' ? unitNamed(plain(node.value)) : undefined;
    const unit = fields.find(({ key }) => KEYS.unit.test(spellOut(key)));
    return {
      declared: unitOf(unit),
      currency: unitOf(fields.find(({ key }) => KEYS.currency.test(spellOut(key)))),
      table: unit?.children.map((each) => [each.key, unitOf(each)]) ?? [],
    };
  },
);
