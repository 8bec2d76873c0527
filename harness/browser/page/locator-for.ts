import { randomUUID } from 'node:crypto';
import { collapseSpaces, escapeRegExp } from '../../base/text.js';
import type { Locator } from '../../suite/schema/fields.js';
import { FOUND_KEY } from '../in-page/look.js';
import { ownLocators, type OwnLocators } from '../in-page/own-locators.js';
import { pageGlobal } from '../in-page/sources.js';
import { axText } from './accessibility.js';
import { axNodes } from './ax-tree.js';
import { locate } from './locate.js';
import type { Realm, Targets } from './targets.js';

interface LocatorOptions {
  /** The values of this call or visit, which a name must not hold. Numbers are left out of names in any case. */
  values?: unknown[];
  /** The name under which `locate` has kept an element, inside which the locator will be looked for first. */
  near?: string;
}

/** Roles of which a page mostly shows one at a time, so that they need no name. */
const SINGLE_ROLES = ['dialog', 'alertdialog', 'main'];
const NO_ROLES = ['generic', 'none', 'paragraph'];
/** A word with a digit, a currency sign, or a sign that a suite reads as a placeholder. */
const NUMBER = /[\w#\p{Sc}.,:/-]*[\d\p{Sc}{}][\w.,:/%-]*/u.source;
const MAX_NAME = 60;

/** A locator that leads back to a visible element, and should do so on another visit too. */
export async function locatorFor(
  targets: Targets,
  realm: Realm,
  backendNodeId: number,
  { values = [], near }: LocatorOptions = {},
): Promise<Locator | undefined> {
  const nodes = (await axNodes(targets, realm)).filter(({ ignored }) => !ignored);
  const node = nodes.find(({ backendDOMNodeId }) => backendDOMNodeId === backendNodeId);
  const role = axText(node?.role);
  const whole = collapseSpaces(axText(node?.name));
  const name = stablePart(whole, values);
  // Chromium's own roles, such as `LabelText`, start with a capital.
  const hasRole = /^[a-z]+$/.test(role) && !NO_ROLES.includes(role);
  const others = nodes.filter((other) => other !== node && axText(other.role) === role);
  const hasTwin = others.some((other) => stablePart(axText(other.name), values) === name);
  const byName = hasRole && name ? [{ role, name }] : [];
  const own = await callOn<OwnLocators>(targets, realm, backendNodeId, ownLocators.toString());
  const candidates = [
    ...(hasTwin && near === undefined ? [] : byName),
    ...(own?.named ?? []).filter((locator) => !holdsAny(JSON.stringify(locator), values)),
    ...(SINGLE_ROLES.includes(role) && others.length === 0 ? [{ role }] : []),
    ...(own?.structural ?? []),
    ...byName,
  ];
  for (const locator of candidates) {
    const keepAs = randomUUID();
    await locate(targets, locator, { purpose: 'see', keepAs, ...(near !== undefined && { near }) });
    const kept = `${pageGlobal(FOUND_KEY)}?.get(${JSON.stringify(keepAs)})`;
    // A styled checkbox is found by its label.
    const isSame = `(element) => [element, ...(element.labels ?? [])].includes(${kept})`;
    if (await callOn<boolean>(targets, realm, backendNodeId, isSame)) return locator;
  }
  return undefined;
}

/** Calls a function, given as source text, with an element. The page gets no user activation from it. */
export async function callOn<T>(
  targets: Targets,
  realm: Realm,
  backendNodeId: number,
  source: string,
): Promise<T | undefined> {
  const { cdp, contextId: executionContextId } = realm;
  const reply = await targets.ask(realm, async () => {
    const { object } = await cdp.send('DOM.resolveNode', { backendNodeId, executionContextId });
    return cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: source,
      executionContextId,
      arguments: [{ objectId: object.objectId }],
      returnByValue: true,
    });
  });
  return reply?.exceptionDetails ? undefined : (reply?.result.value as T | undefined);
}

function patternsFor(values: unknown[]): string[] {
  return values
    .filter((value): value is string => typeof value === 'string' && value.trim().length > 1)
    .map((value) => `(?<![a-z])${escapeRegExp(value.trim())}(?:e?s)?(?![a-z])`);
}

function holdsAny(text: string, values: unknown[]): boolean {
  return patternsFor(values).some((source) => new RegExp(source, 'iu').test(text));
}

/** The first words of a name that are the same on each visit: "Pay" of "Pay $12 now". A locator may name a part. */
function stablePart(name: string, values: unknown[]): string | undefined {
  const parts = collapseSpaces(name).split(new RegExp([...patternsFor(values), NUMBER].join('|'), 'iu'));
  const [only] = parts;
  if (only && parts.length === 1 && only.length <= MAX_NAME) return only;
  return parts
    .map((part) => part.slice(0, MAX_NAME).replace(/^\P{L}+|\P{L}+$/gu, ''))
    .find((part) => part.length > 1);
}
