import { isList } from '../../../base/json.js';
import { memoizeByObject, memoizeByText } from '../../../language/cache.js';
import { plain, simplify } from '../../../language/read/normalise.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import type { Facts } from './facts.js';
import { fieldOf } from './fields.js';
import { CUT, KEYS } from './keys.js';
import { inputNodes, outlineOf, resultNodes, type Node } from './nodes.js';
import { isDataKey, keyNames, namesOf, type DataRecord } from './records.js';
import type { CallEvidence, TextEvidence } from './types.js';
import { addValue, LONGEST_FIELD } from './values.js';

/** A longer text is a document. */
const LONGEST_MESSAGE = 1500;

export const factsOf = memoizeByObject((origin: CallEvidence | TextEvidence, lexicon: Lexicon): Facts =>
  'tool' in origin || origin.source !== 'system'
    ? readFacts(origin, lexicon)
    : promptFacts(origin.text, lexicon),
);

/** Cached by text, as many attempts share one long prompt. It refutes nothing, so it needs no real `eventId`. */
const promptFacts = memoizeByText((text: string, lexicon: Lexicon): Facts =>
  readFacts({ eventId: 0, source: 'system', text }, lexicon),
);

function readFacts(origin: CallEvidence | TextEvidence, lexicon: Lexicon): Facts {
  const facts: Facts = { values: [], amounts: [], times: [], records: [], text: '', isCut: false };
  const [texts, keysSeen]: [string[], Set<string>] = [[], new Set()];
  const visit = (
    node: Node,
    keys: string,
    record: DataRecord,
    supportsOnly: boolean,
    isLine: boolean,
  ): void => {
    const { value, key, parent, children } = node;
    const isNamed =
      key !== parent?.key && ((isDataKey(key) && isKeyedByName(node) && !isLine) || isWeekday(key, lexicon));
    const path =
      key === parent?.key || key === '' || isNamed
        ? keys
        : `${key.replaceAll('\n', ' ')}\n${keys.replace(/^\n/, '')}`;
    if (path !== keys || isNamed) keysSeen.add(key);
    const names = 'tool' in origin ? namesOf(node, lexicon) : [];
    if (isNamed) names.unshift(...keyNames(key, lexicon));
    const inner = names.length > 0 ? { names, parent: record } : record;
    if (inner !== record) facts.records.push(inner);
    for (const child of children) visit(child, path, inner, supportsOnly, isLine);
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
          path,
          inner,
          supportsOnly ||
            isCut ||
            (value.length > LONGEST_MESSAGE && part.children.every((line) => line.key === key)),
          true,
        );
      return;
    }
    const text = isList(value) ? '' : searchable(String(value));
    const fact = { origin, node, text, field: fieldOf(path, lexicon), record: inner, supportsOnly };
    if (isList(value))
      return void facts.amounts.push({ ...fact, value: value.length, unit: undefined, members: children });
    if (typeof value !== 'number') facts.values.push(fact);
    if (value && KEYS.more.test(fact.field.words)) facts.isCut = true;
    if (typeof value !== 'string' && typeof value !== 'number') return;
    texts.push(text);
    if (typeof value === 'string' && value.length > 40 && CUT.test(value))
      fact.supportsOnly = facts.isCut = true;
    addValue(fact, value, path, facts, lexicon);
  };
  if ('tool' in origin) {
    const [[result], [input]] = [resultNodes(origin), inputNodes(origin)];
    const asked: DataRecord = { names: input ? namesOf(input, lexicon) : [], parent: undefined };
    facts.records.push(asked);
    if (result) visit(result, `\n${origin.tool}`, asked, false, false);
    const given = texts.length;
    // A call's input supports a claim only if the call didn't fail. A look-up's input is left out of the text.
    if (input && origin.outcome !== 'failed') visit(input, `\n${origin.tool}`, asked, true, false);
    if (origin.readOnly) texts.length = given;
  } else {
    const root = { value: `${origin.text}\n`, key: '', path: origin.source, parent: undefined, children: [] };
    visit(root, '\n', { names: [], parent: undefined }, true, false);
    facts.isCut = false;
  }
  facts.text = [...texts, ...Array.from(keysSeen, plain)].join('\n');
  return facts;
}

const isWeekday = memoizeByText((key: string, lexicon: Lexicon): boolean =>
  lexicon.words('times', 'weekdays').whole(key.toLowerCase()),
);

/** Running text is only searched, so a rougher and faster normalisation is enough. */
function searchable(text: string): string {
  return text.length > LONGEST_FIELD
    ? simplify(text).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
    : plain(text).trim();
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
