import { isCollection, isMap, isNode, isScalar, parseDocument, type Node, type YAMLMap } from 'yaml';
import { indented, linesUnlessDoubted } from '../gates/gate-text.js';

/** Entries for a map, or items for a list, at a path in a suite. With any doubt, they are only comments. */
export interface Addition {
  path: string[];
  value: object;
  doubts: string[];
}

/**
 * Inserts into a suite's text, and changes nothing that is there. Printing the parsed document again would keep most
 * comments, but would move some, and reformat the rest.
 */
export function addToSuite(text: string, { path, value, doubts }: Addition): string {
  const root = parseDocument(text).contents;
  let [node, key, rest]: [unknown, Node | undefined, string[]] = [root, undefined, path];
  while (isMap(node) && rest.length > 0) {
    const pair = (node as YAMLMap<Node>).items.find(
      (each) => isScalar(each.key) && each.key.value === rest[0],
    );
    if (!pair) break;
    [node, key, rest] = [pair.value, pair.key, rest.slice(1)];
  }
  const nested = rest.reduceRight<object>((inner, name) => ({ [name]: inner }), value);
  const [start = 0, end = text.length] = (isNode(node) && node.range) || [];
  const insert = (at: number, added: string): string => text.slice(0, at) + added + text.slice(at);
  const inline = JSON.stringify(nested).slice(1, -1);

  if (isCollection(node) && node.flow && Array.isArray(nested) !== isMap(node)) {
    if (doubts.length > 0) return text;
    const last: unknown = node.items.at(-1);
    const lastNode: unknown = isMap(node) ? node.items.at(-1)?.value : last;
    return isNode(lastNode) ? insert(lastNode.range?.[1] ?? end, `, ${inline}`) : insert(start + 1, inline);
  }
  // One pattern may stand for a list of one.
  const isSingle = isScalar(node) ? node.value !== null : isMap(node) && node.flow;
  if (isSingle) return `${text.slice(0, start)}[${text.slice(start, end)}, ${inline}]${text.slice(end)}`;

  const columnOf = (at: number): number => at - text.lastIndexOf('\n', at - 1) - 1;
  const column = isCollection(node) ? columnOf(start) : key ? columnOf(key.range?.[0] ?? 0) + 2 : 0;
  const own = linesUnlessDoubted(value, doubts);
  const lines = rest.reduceRight(
    (inner, name) => [`${doubts.length > 0 ? '# ' : ''}${name}:`, ...indented(inner)],
    own,
  );
  const block = lines.map((line) => ' '.repeat(column) + line + '\n').join('');
  const after = isCollection(node) ? end - 1 : (key?.range?.[1] ?? text.length);
  const lineEnd = node === root ? -1 : text.indexOf('\n', after);
  return lineEnd < 0 ? `${text}${/(?:^|\n)$/.test(text) ? '' : '\n'}${block}` : insert(lineEnd + 1, block);
}
