import { isList, isObject } from '../../../base/json.js';
import { collectGarbageSooner } from '../../../base/system/heap.js';
import { memoizeByObject } from '../../../language/cache.js';
import { decode } from './decode.js';
import { KEYS } from './keys.js';
import type { CallEvidence } from './types.js';

/** One value inside a tool's result, with its path. */
export interface Node {
  value: unknown;
  /** Its key; for an element of an array, the array's key. */
  key: string;
  path: string;
  parent: Node | undefined;
  children: Node[];
}

const DEEPEST = 24;
const MANY_NODES = 50_000;
/** Shared, since most of a large result's nodes have none. */
const NO_CHILDREN: Node[] = [];

/** Every value in a call's result, parents first. */
export const resultNodes = memoizeByObject((call: CallEvidence): Node[] => nodesOf(call.output, 'result'));
export const inputNodes = memoizeByObject((call: CallEvidence): Node[] => nodesOf(call.input, 'input'));

function nodesOf(root: unknown, name: string): Node[] {
  const nodes: Node[] = [];
  const open = new Set<unknown>();
  const visit = (raw: unknown, key: string, path: string, parent: Node | undefined): Node => {
    const value = decode(raw);
    const node: Node = { value, key, path, parent, children: NO_CHILDREN };
    if (nodes.push(node) === MANY_NODES) collectGarbageSooner();
    if (typeof raw === 'object' && open.has(raw)) return node;
    if (open.size >= DEEPEST || (!isList(value) && !isObject(value))) return node;
    open.add(raw);
    if (isList(value))
      node.children = value.map((item, index) => visit(item, key, `${path}[${index}]`, node));
    else {
      const label = labelOf(value);
      node.children = Object.entries(value).map(([field, item]) =>
        visit(
          item,
          label !== undefined && KEYS.pairValue.test(field) ? label : field,
          `${path}.${field}`,
          node,
        ),
      );
    }
    open.delete(raw);
    return node;
  };
  visit(root, '', name, undefined);
  return nodes;
}

/** In `{ name: 'Weight', value: '180 g' }`, the name is the value's real key. */
function labelOf(record: Record<string, unknown>): string | undefined {
  if (!('value' in record || 'Value' in record)) return undefined;
  const label = Object.entries(record).find(([key]) => KEYS.pairName.test(key))?.[1];
  return typeof label === 'string' && label.trim() !== '' ? label : undefined;
}

const LABELLED = /^[\s*•-]*([^:：|\n]{1,40}?)\**(?::\**\s+|：)(\S.*)$/;
const OPENS_ITEM = /^\s*(?:\d+[.)]|#+) /;

/**
 * Text as a tree. A line such as "Rating: 4.5" is a field, and a blank line, a numbered item or a label that comes
 * again begins the next record. Every part has the path of the whole text.
 */
export function outlineOf(whole: Node, text: string): Node {
  const part = (parent: Node, key: string, value: unknown): Node => {
    const node = { value, key, path: whole.path, parent, children: [] };
    parent.children.push(node);
    return node;
  };
  const root: Node = { ...whole, children: [] };
  let record: Node | undefined;
  for (const line of text.split('\n')) {
    if (line.trim() === '' || OPENS_ITEM.test(line)) record = undefined;
    for (const piece of line.replace(OPENS_ITEM, '').split(' | ')) {
      if (piece.trim() === '') continue;
      const [, label, value = piece] = LABELLED.exec(piece) ?? [];
      // "Departs at 10: platform 4" has a colon, but no label.
      const key = label === undefined || /\d/.test(label) ? undefined : label;
      if (!record || (key && record.children.some((field) => field.key === key)))
        record = part(root, whole.key, {});
      part(record, key ?? whole.key, key ? value.trim() : piece.replace(/^[\s*•-]+ /, '').trim());
    }
  }
  return root;
}
