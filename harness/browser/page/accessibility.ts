import { getOrAdd } from '../../base/group.js';
import { clip, collapseSpaces } from '../../base/text.js';
import { axNodes, type AxNode } from './ax-tree.js';
import type { Targets } from './targets.js';

const MAX_CHARACTERS = 200_000;
const OMITTED = ['InlineTextBox', 'ListMarker', 'LineBreak', 'MenuListPopup'];
/** Grouping roles, which are replaced by their children. */
const GROUPING = ['RootWebArea', 'generic', 'none', 'LabelText', 'paragraph', 'Legend', 'DescriptionList'];
/** These are part of a line of text. */
const INLINE = ['StaticText', 'strong', 'emphasis', 'time', 'code', 'mark', 'subscript', 'superscript'];
const STATES = ['checked', 'pressed', 'selected', 'disabled', 'expanded', 'modal'];

/** A tree that has not changed is the same list. */
const rendered = new WeakMap<AxNode[], string[]>();

export function axText(field: { value?: unknown } | undefined): string {
  const value = field?.value;
  return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
}

/** Every document's accessibility tree as indented text, one node a line. */
export async function visibleUi(targets: Targets): Promise<string> {
  if (targets.dialogs.held !== undefined) return `- alertdialog ${JSON.stringify(targets.dialogs.held)}`;
  const trees = await Promise.all(targets.documents().map((realm) => axNodes(targets, realm)));
  return clip(
    trees.flatMap((nodes) => getOrAdd(rendered, nodes, () => renderTree(nodes))).join('\n'),
    MAX_CHARACTERS,
  );
}

function renderTree(nodes: AxNode[]): string[] {
  const byId = new Map(nodes.map((node) => [node.nodeId, node]));
  const childrenOf = (node: AxNode): AxNode[] => (node.childIds ?? []).flatMap((id) => byId.get(id) ?? []);
  const textOf = (node: AxNode): string =>
    axText(node.role) === 'StaticText' ? axText(node.name) : childrenOf(node).map(textOf).join('');

  const renderChildren = (node: AxNode): string[] => {
    const lines: string[] = [];
    let text = '';
    const endText = (): void => {
      if (collapseSpaces(text)) lines.push(`- text: ${collapseSpaces(text)}`);
      text = '';
    };
    for (const child of childrenOf(node)) {
      if (INLINE.includes(axText(child.role)) && !child.ignored) {
        text += textOf(child);
      } else {
        endText();
        for (const line of render(child)) lines.push(line);
      }
    }
    endText();
    return lines;
  };

  const render = (node: AxNode): string[] => {
    const role = axText(node.role);
    const name = collapseSpaces(axText(node.name));
    const value = collapseSpaces(axText(node.value));
    if (OMITTED.includes(role)) return [];
    if (node.ignored || GROUPING.includes(role)) return renderChildren(node);
    const states = (node.properties ?? [])
      .filter((property) => STATES.includes(property.name) && String(property.value.value) === 'true')
      .map((property) => ` [${property.name}]`);
    const head = `- ${role.toLowerCase()}${name ? ` ${JSON.stringify(name)}` : ''}${states.join('')}`;
    if (value) return [`${head}: ${value}`];
    const inner = renderChildren(node).filter((line) => line !== `- text: ${name}`);
    const [only] = inner;
    if (inner.length === 1 && only?.startsWith('- text: '))
      return [`${head}:${only.slice('- text:'.length)}`];
    return [head, ...inner.map((line) => `  ${line}`)];
  };

  const [root] = nodes;
  return root ? render(root) : [];
}
