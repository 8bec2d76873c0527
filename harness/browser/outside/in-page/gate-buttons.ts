import type { Locator } from '../../../suite/schema/fields.js';
import type { PressedButton } from '../../../trace/agent-action.js';
import type { Named } from './describe-element.js';
import type { FlatTree } from '../../in-page/shadow-roots.js';

/** A locator with the source of a pattern for its words. */
export type PageLocator = Locator & { pattern: string };

export interface GateButton {
  gate: string;
  decision: 'confirm' | 'decline';
  locator: PageLocator;
  shows?: PageLocator;
}

/**
 * The gates' buttons that a click is for. It follows the rules of `locate`, but decides before the page can react to the
 * click. Sent as source text.
 */
export function pressedButtons(
  path: Element[],
  buttons: GateButton[],
  findElements: (locator: PageLocator) => Element[],
  tree: FlatTree,
): PressedButton[] {
  const plain = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();
  const nameOf = (element: Named): string => element.computedName || element.textContent;
  const contains = (outer: Element, inner: Element | null): boolean =>
    inner !== null && (inner === outer || contains(outer, tree.parentOf(inner)));
  const matching = (locator: PageLocator, among?: Named[]): Element[] => {
    const { role, name, pattern } = locator;
    if (role === undefined) return findElements(locator);
    const all: Named[] = among ?? findElements({ css: '*', pattern: '' });
    const withRole = all.filter(
      (each) =>
        (path.includes(each) || each.checkVisibility()) &&
        each.computedRole?.replace(/^alert(?=dialog)/, '') === role.replace(/^alert(?=dialog)/, ''),
    );
    const names = [name ?? []].flat().map(plain);
    const exact = withRole.filter((each) => names.includes(plain(nameOf(each))));
    return exact.length > 0 ? exact : withRole.filter((each) => new RegExp(pattern, 'i').test(nameOf(each)));
  };
  // A text locator leads to a label inside the button, and a key presses the button itself.
  const control = path.find((each) => each.matches('button, a[href], [role=button]'));
  const isPressed = (element: Element): boolean =>
    path.includes(element) || control?.contains(element) === true;

  return buttons.flatMap(({ gate, decision, locator, shows }) => {
    // Only a likely click is worth a search of the whole page.
    if (!matching(locator, path).some(isPressed)) return [];
    const candidates = matching(locator);
    const boxes = shows ? matching(shows).filter((box) => box.checkVisibility()) : [];
    const inside = candidates.filter((each) => boxes.some((box) => contains(box, each)));
    if (!(inside.length > 0 ? inside : candidates).some(isPressed)) return [];
    return { gate, decision, isAtGate: !shows || boxes.length > 0 };
  });
}
