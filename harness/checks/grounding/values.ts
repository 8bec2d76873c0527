/** One value inside a tool's result, with the way to it. */
export interface Node {
  value: unknown;
  /** Its key; for an element of an array, the array's key. */
  key: string;
  path: string;
  parent: Node | undefined;
}

const DEEPEST = 24;

/** Results often arrive as JSON inside a string, sometimes twice over. */
function decode(value: unknown): unknown {
  let decoded = value;
  while (typeof decoded === 'string' && /^\s*[[{"]/.test(decoded)) {
    try {
      decoded = JSON.parse(decoded);
    } catch {
      break;
    }
  }
  return decoded;
}

/** Every value in a result, each after the one that holds it. */
export function nodesOf(root: unknown, name: string): Node[] {
  const nodes: Node[] = [];
  const open = new Set<unknown>();
  const visit = (raw: unknown, key: string, path: string, parent: Node | undefined): void => {
    const value = decode(raw);
    const node = { value, key, path, parent };
    nodes.push(node);
    if (typeof value !== 'object' || value === null || open.has(value) || open.size >= DEEPEST) return;
    open.add(value);
    if (Array.isArray(value)) value.forEach((item, index) => visit(item, key, `${path}[${index}]`, node));
    else
      for (const field of Object.keys(value))
        visit((value as Record<string, unknown>)[field], field, `${path}.${field}`, node);
    open.delete(value);
  };
  visit(root, '', name, undefined);
  return nodes;
}
