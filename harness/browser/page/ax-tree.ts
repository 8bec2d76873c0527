import { getOrAdd } from '../../base/group.js';
import { Queue } from '../../base/waiting.js';
import { changedElements, CHANGES_KEY } from '../in-page/changed-elements.js';
import { flatTree } from '../in-page/shadow-roots.js';
import { asOwnScript } from '../in-page/sources.js';
import { CLOSED_ROOTS } from './declared-roots.js';
import type { Realm, Targets } from './targets.js';

export interface AxNode {
  nodeId: string;
  ignored: boolean;
  role?: { value?: unknown };
  name?: { value?: unknown };
  value?: { value?: unknown };
  properties?: { name: string; value: { value?: unknown } }[];
  childIds?: string[];
  backendDOMNodeId?: number;
}

/** Below this many elements, reading the whole tree is as quick as finding what has changed. */
const FEWEST_ELEMENTS = 2000;
const MOST_CHANGES = 500;
const CHANGED = asOwnScript(
  `(${changedElements.toString()})('${CHANGES_KEY}', ${FEWEST_ELEMENTS}, ${MOST_CHANGES}, (${flatTree.toString()})(${CLOSED_ROOTS}))`,
);
const TEXT_ROLES: unknown[] = ['StaticText', 'InlineTextBox'];

const trees = new WeakMap<Realm, AxTree>();

/** A document's accessibility tree, root first. Empty if the document can't answer. */
export async function axNodes(targets: Targets, realm: Realm): Promise<AxNode[]> {
  const tree = getOrAdd(trees, realm, () => new AxTree(realm));
  return (await targets.ask(realm, () => tree.read())) ?? [];
}

/** Keeps the tree of a large document, and reads again only the parts that have changed. */
class AxTree {
  readonly #queue = new Queue();
  #nodes: AxNode[] | undefined;
  #isLarge = true;

  constructor(readonly realm: Realm) {}

  read(): Promise<AxNode[]> {
    return this.#queue.add(async () => {
      const known = this.#nodes;
      // A read that fails has used up the page's list of changes.
      this.#nodes = undefined;
      const changes = this.#isLarge ? this.#changes().catch(() => undefined) : undefined;
      const changed = known && (await changes);
      const patched = known && changed && (await this.#patch(known, changed).catch(() => undefined));
      const nodes =
        patched ??
        (await this.realm.cdp.send('Accessibility.getFullAXTree', { frameId: this.realm.frameId })).nodes;
      if (changes) this.#nodes = nodes;
      this.#isLarge = nodes.length >= FEWEST_ELEMENTS || (known?.length ?? 0) >= FEWEST_ELEMENTS;
      return nodes;
    });
  }

  /** The DOM ids of the elements that have changed. Undefined if the whole tree must be read. */
  async #changes(): Promise<Set<number | undefined> | undefined> {
    const { cdp, contextId } = this.realm;
    const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', {
      expression: CHANGED,
      contextId,
      objectGroup: CHANGES_KEY,
    });
    if (exceptionDetails || result.objectId === undefined) return undefined;
    const { result: items } = await cdp.send('Runtime.getProperties', {
      objectId: result.objectId,
      ownProperties: true,
    });
    const elements = items.flatMap(({ value }) => (value?.subtype === 'node' ? [value] : []));
    const described = await Promise.all(
      elements.map(({ objectId }) => cdp.send('DOM.describeNode', { objectId })),
    );
    await cdp.send('Runtime.releaseObjectGroup', { objectGroup: CHANGES_KEY });
    return new Set(described.map(({ node }) => node.backendNodeId));
  }

  async #patch(known: AxNode[], changed: Set<number | undefined>): Promise<AxNode[]> {
    if (changed.size === 0) return known;
    const { cdp, frameId } = this.realm;
    const old = new Map(known.map((node) => [node.nodeId, node]));
    const fresh = new Map<string, AxNode>();
    const readChildren = async (parent: AxNode): Promise<void> => {
      const { childIds = [] } = parent;
      if (childIds.some((id) => !fresh.has(id)))
        for (const node of (await cdp.send('Accessibility.getChildAXNodes', { id: parent.nodeId, frameId }))
          .nodes)
          fresh.set(node.nodeId, node);
      await Promise.all(
        childIds
          .flatMap((id) => fresh.get(id) ?? [])
          .filter(isStale)
          .map(readChildren),
      );
    };
    // Text that a style adds, and the inside of a field, are under nodes that are no element of the page.
    const isStale = (node: AxNode): boolean =>
      !TEXT_ROLES.includes(node.role?.value) &&
      (changed.has(node.backendDOMNodeId) ||
        node.backendDOMNodeId === undefined ||
        (node.childIds ?? []).some((id) => !old.has(id)));
    await cdp.send('Accessibility.enable');
    const { node: root } = await cdp.send('Accessibility.getRootAXNode', { frameId });
    await readChildren(root);
    const nodes: AxNode[] = [root];
    for (const { childIds = [] } of nodes)
      for (const id of childIds) {
        const node = fresh.get(id) ?? old.get(id);
        if (node) nodes.push(node);
      }
    return nodes;
  }
}
