import { randomUUID } from 'node:crypto';
import { distinct } from '../../base/group.js';
import { collapseSpaces } from '../../base/text.js';
import { axText } from '../../browser/page/accessibility.js';
import { axNodes, type AxNode } from '../../browser/page/ax-tree.js';
import { locate } from '../../browser/page/locate.js';
import { callOn, locatorFor } from '../../browser/page/locator-for.js';
import type { Realm } from '../../browser/page/targets.js';
import type { BrowserSession } from '../../browser/session.js';
import { mentions, valuesOf } from '../../checks/gates/values.js';
import type { Locator } from '../../suite/schema/fields.js';
import type { Gate } from '../../suite/schema/suite.js';
import type { ElementState, Tool } from '../../trace/events.js';
import { wordsOf } from '../tool-words.js';
import { confirmingButton, declines, isDecisive, type Button } from './buttons.js';

export { confirmingButton, decliningButton } from './buttons.js';

/** What every document showed at one moment. It is read from the accessibility tree, which has shadow roots too. */
export interface PageSnapshot {
  documents: { realm: Realm; nodes: AxNode[] }[];
}

export interface Confirmation {
  shows: NonNullable<Gate['shows']>;
  sight: ElementState;
  buttons: Button[];
  /** Set for a dialog, native or not. */
  isDialog?: boolean;
  /** Its checkboxes that are not ticked, such as one for the terms. */
  unticked?: Locator[];
}

/** A part of a document that may be the confirmation, with the parts around it, innermost first. */
interface Area {
  realm: Realm;
  boxes: AxNode[];
  controls: AxNode[];
  checkboxes: AxNode[];
  isDialog: boolean;
}

const DIALOGS = ['dialog', 'alertdialog'];
const GROUPS = ['form', 'region', 'group', 'article', 'complementary'];
const MOST_BUTTONS = 12;
const MOST_AREAS = 4;
const MOST_CHECKBOXES = 3;

const MARKS = `(button) => [
  button.form && button.type === 'submit' && button.form.method !== 'dialog' ? 'submit' : '',
  ...[button, ...button.querySelectorAll('svg, i, span, img')].flatMap((each) =>
    ['id', 'class', 'value', 'data-testid', 'data-action', 'data-variant', 'data-icon'].map((name) => each.getAttribute(name) ?? '')),
].join(' ').slice(0, 1000)`;

export async function snapshotPage({ targets }: BrowserSession): Promise<PageSnapshot> {
  const reading = targets.documents().map(async (realm) => ({ realm, nodes: await axNodes(targets, realm) }));
  return { documents: await Promise.all(reading) };
}

/**
 * What has appeared or changed since `before` and has buttons, in any frame. The call's `args` help to find all of it,
 * and are kept out of its locators. That a page has changed doesn't mean that it asks for a decision.
 */
export async function findConfirmation(
  session: BrowserSession,
  before: PageSnapshot,
  tool: Tool,
  args?: unknown,
): Promise<Confirmation | undefined> {
  const text = session.targets.dialogs.held;
  if (text !== undefined) return nativeConfirmation(text);
  const now = await snapshotPage(session);
  const changed = changedNodes(before, now);
  const values = valuesOf(args);
  const areas = now.documents
    .flatMap((document) => areasIn(document, changed, values, tool))
    .toSorted((a, b) => Number(b.isDialog) - Number(a.isDialog));
  let first: Confirmation | undefined;
  for (const area of areas.slice(0, MOST_AREAS)) {
    const found = await describe(session, area, values);
    if (found && confirmingButton(found)) return found;
    first ??= found;
  }
  return first;
}

export function nativeConfirmation(text: string): Confirmation {
  const sight = { found: true, visible: true, text };
  return { shows: { native: 'confirm' }, sight, buttons: [], isDialog: true };
}

const roleOf = (node: AxNode): string => (node.ignored ? 'none' : axText(node.role));
const nameOf = (node: AxNode): string => collapseSpaces(axText(node.name));
const isTicked = ({ properties = [] }: AxNode): boolean =>
  properties.some(({ name, value }) => name === 'checked' && String(value.value) === 'true');

/** A page that is drawn again has new nodes, so a node counts as changed only if its content is on the page more often. */
function changedNodes(before: PageSnapshot, now: PageSnapshot): Set<AxNode> {
  const entries = ({ documents }: PageSnapshot): { node: AxNode; content: string; key: string }[] =>
    documents.flatMap(({ realm, nodes }) =>
      nodes
        .filter((node) => node.backendDOMNodeId !== undefined && roleOf(node) !== 'RootWebArea')
        .filter((node) => !node.ignored && (nameOf(node) || axText(node.value) || isControl(node)))
        .map((node) => {
          const content = JSON.stringify([roleOf(node), nameOf(node), axText(node.value), isTicked(node)]);
          return { node, content, key: `${realm.frameId} ${node.backendDOMNodeId} ${content}` };
        }),
    );
  const [old, current] = [entries(before), entries(now)];
  const known = new Set(old.map(({ key }) => key));
  const gain = new Map<string, number>();
  for (const { content } of current) gain.set(content, (gain.get(content) ?? 0) + 1);
  for (const { content } of old) gain.set(content, (gain.get(content) ?? 0) - 1);
  const changed = current.filter(({ key, content }) => !known.has(key) && (gain.get(content) ?? 0) > 0);
  return new Set(changed.map(({ node }) => node));
}

function isControl(node: AxNode): boolean {
  return roleOf(node) === 'button' || (roleOf(node) === 'link' && isDecisive({ name: nameOf(node) }));
}

function areasIn(
  { realm, nodes }: PageSnapshot['documents'][number],
  changed: Set<AxNode>,
  values: unknown[],
  tool: Tool,
): Area[] {
  const parents = new Map(nodes.flatMap((node) => (node.childIds ?? []).map((id) => [id, node] as const)));
  const around = (node: AxNode): AxNode[] => {
    const parent = parents.get(node.nodeId);
    return parent ? [parent, ...around(parent)] : [];
  };
  const inside = (box: AxNode, all: AxNode[]): AxNode[] => all.filter((node) => around(node).includes(box));
  const controls = nodes.filter(isControl);
  const content = nodes.filter((node) => changed.has(node) && ![node, ...around(node)].some(isControl));
  const holders = new Set(content.flatMap(around));
  const shownValues = values
    .map((value) => content.filter((node) => mentions(`${nameOf(node)} ${axText(node.value)}`, value)))
    .filter((found) => found.length > 0)
    .map((found) => new Set(found.flatMap(around)));

  const boxFor = (control: AxNode): AxNode | undefined => {
    const boxes = around(control);
    const dialog = boxes.find((box) => DIALOGS.includes(roleOf(box)));
    if (dialog) return holders.has(dialog) || changed.has(control) ? dialog : undefined;
    const form = tool.kind === 'form' && boxes.find((box) => roleOf(box) === 'form' && holders.has(box));
    if (form) return form;
    const core = boxes.find((box) => holders.has(box) && shownValues.every((each) => each.has(box)));
    // A named group just around it makes a better locator than a bare box.
    const group = core && [core, ...around(core)].slice(0, 3).find((box) => GROUPS.includes(roleOf(box)));
    return group ?? core ?? (changed.has(control) ? boxes[0] : undefined);
  };
  const areas = distinct(controls.flatMap((control) => boxFor(control) ?? [])).map((box) => {
    const all = inside(box, controls);
    const fresh = all.filter((control) => changed.has(control));
    const isDialog = DIALOGS.includes(roleOf(box));
    // Where the buttons that came with the call offer a decision, the page's other buttons don't count.
    const decides = fresh.some((control) => isDecisive({ name: nameOf(control) }));
    // A form may have had its way out all along.
    const waysOut =
      roleOf(box) === 'form' ? all.filter((control) => declines({ name: nameOf(control) })) : [];
    const boxes = [box, ...around(box)];
    const checkboxes = inside(
      box,
      nodes.filter((node) => roleOf(node) === 'checkbox' && !isTicked(node)),
    );
    return {
      realm,
      boxes,
      checkboxes,
      controls: decides && !isDialog ? distinct([...fresh, ...waysOut]) : all,
      isDialog,
      isNew: fresh.length > 0,
    };
  });
  return areas.toSorted((a, b) => Number(b.isNew) - Number(a.isNew) || b.boxes.length - a.boxes.length);
}

async function describe(
  session: BrowserSession,
  { realm, boxes, controls, checkboxes, isDialog }: Area,
  values: unknown[],
): Promise<Confirmation | undefined> {
  const { targets } = session;
  let shows;
  for (const box of boxes.slice(0, isDialog ? 1 : 3)) {
    if (box.backendDOMNodeId === undefined) continue;
    // The tree's root stands for the document, which is no element.
    if (roleOf(box) === 'RootWebArea')
      shows ??= targets.parents.has(realm.frameId ?? '') ? shows : { css: 'body' };
    else shows ??= await locatorFor(targets, realm, box.backendDOMNodeId, { values });
  }
  const near = randomUUID();
  if (shows) await locate(targets, shows, { purpose: 'see', keepAs: near });
  const likely = controls.filter((control) => isDecisive({ name: nameOf(control) }));
  const buttons: Button[] = [];
  for (const control of (controls.length > MOST_BUTTONS ? likely : controls).slice(0, MOST_BUTTONS)) {
    const id = control.backendDOMNodeId ?? 0;
    const locator = await locatorFor(targets, realm, id, { values, near });
    const marks = wordsOf((await callOn<string>(targets, realm, id, MARKS)) ?? '').join(' ');
    if (locator) buttons.push({ locator, name: nameOf(control), marks });
  }
  // In a frame that has no box of its own to name, the button stands for the confirmation.
  shows ??= confirmingButton({ buttons })?.locator;
  if (!shows || buttons.length === 0) return undefined;
  const unticked: Locator[] = [];
  for (const { backendDOMNodeId: id = 0 } of checkboxes.slice(0, MOST_CHECKBOXES)) {
    const locator = await locatorFor(targets, realm, id, { values });
    if (locator) unticked.push(locator);
  }
  const sight = session.sightOf(await locate(targets, shows, { purpose: 'see' }));
  return { shows, sight, buttons, isDialog, unticked };
}
