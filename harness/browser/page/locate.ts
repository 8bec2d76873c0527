import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { ownValue } from '../../base/json.js';
import { collapseSpaces } from '../../base/text.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { Locator } from '../../suite/schema/fields.js';
import { CLICK_LOG_KEY } from '../in-page/click-log.js';
import { findElements } from '../in-page/find.js';
import { fieldsIn } from '../in-page/fields.js';
import { FOUND_KEY, look, type LookOptions, type LookResult } from '../in-page/look.js';
import { reach } from '../in-page/reach.js';
import { flatTree } from '../in-page/shadow-roots.js';
import { textIn } from '../in-page/text.js';
import { axText } from './accessibility.js';
import { axNodes } from './ax-tree.js';
import { CLOSED_ROOTS, findDeclaredRoots } from './declared-roots.js';
import type { Realm, Targets } from './targets.js';
import { wordsPattern } from './words-pattern.js';

export type LookQuery = Pick<LookOptions, 'purpose' | 'keepAs' | 'near' | 'names'>;

/** Roles that Chromium names differently, or that include a subtype. */
const ROLE_ALIASES: Record<string, string[]> = { img: ['image'], dialog: ['dialog', 'alertdialog'] };

/** The elements that have a role with no `role` attribute. */
const NATIVE_ROLES: Record<string, string> = {
  button: 'button, input[type=button], input[type=submit], input[type=reset]',
  link: 'a[href]',
  heading: 'h1, h2, h3, h4, h5, h6',
  textbox:
    'textarea, input:not([type]), input[type=text], input[type=email], input[type=tel], input[type=url]',
  searchbox: 'input[type=search]',
  spinbutton: 'input[type=number]',
  checkbox: 'input[type=checkbox]',
  radio: 'input[type=radio]',
  combobox: 'select',
  list: 'ul, ol',
  listitem: 'li',
  row: 'tr',
  cell: 'td',
  navigation: 'nav',
  region: 'section',
  group: 'fieldset, details',
  status: 'output',
  progressbar: 'progress',
};

/** It returns null if the document's declared shadow roots must be found first. */
const LOOK = `function (locator, options, knowsRoots, ...given) {
  if (!knowsRoots && ${CLOSED_ROOTS}?.mayBeIncomplete) return null;
  const tree = (${flatTree.toString()})(${CLOSED_ROOTS});
  const textIn = (root, seenOnly) => (${textIn.toString()})(root, seenOnly, tree);
  const candidates = locator ? (${findElements.toString()})(locator, textIn, tree) : given;
  return (${look.toString()})(candidates, options, { reach: ${reach.toString()}, fieldsIn: ${fieldsIn.toString()}, textIn, tree });
}`;

const NOT_FOUND: LookResult = {
  found: false,
  visible: false,
  problem: 'it is not on the page, or it is hidden',
};

/** What a person finds at a locator, in any frame or popup. The page gets no user activation from it. */
export async function locate(targets: Targets, locator: Locator, query: LookQuery): Promise<LookResult> {
  if (targets.dialogs.held !== undefined)
    return { ...NOT_FOUND, problem: 'a native dialog stands in front of it' };
  const names = [locator.name ?? locator.text ?? []].flat();
  let best = NOT_FOUND;
  for (const realm of targets.documents()) {
    const seen = await lookIn(targets, realm, locator, { ...query, names });
    const problem = seen.visible ? await frameProblem(targets, realm, query) : seen.problem;
    if (problem === undefined) return seen;
    if (seen.found && !best.found) best = { ...seen, visible: false, problem };
  }
  return best;
}

async function lookIn(
  targets: Targets,
  realm: Realm,
  locator: Locator,
  query: LookQuery,
): Promise<LookResult> {
  if (locator.role === undefined) return lookAt(targets, realm, locator, query);
  if (query.purpose === 'drawn') {
    // The accessibility tree lacks what is behind a modal dialog.
    const { role } = locator;
    const native = ownValue(NATIVE_ROLES, role) ?? (/^[a-z]+$/.test(role) ? role : ':not(*)');
    const css = `[role=${JSON.stringify(role)}], :is(${native}):not([role])`;
    const behind = await lookAt(targets, realm, { ...locator, css }, query);
    if (behind.visible) return behind;
  }
  for (let tries = 1; ; tries++) {
    const nodes = await withRole(targets, realm, locator);
    const seen = await lookAt(targets, realm, nodes, query);
    // A page that re-renders may have replaced the nodes since its accessibility tree was read.
    if (nodes.length === 0 || seen.found || tries === 4) return seen;
  }
}

/** The DOM nodes that have the role and the name, exact names first. */
async function withRole(targets: Targets, realm: Realm, { role = '', name }: Locator): Promise<number[]> {
  const normalize = (text: string): string => collapseSpaces(text).toLowerCase();
  const roles = ownValue(ROLE_ALIASES, role) ?? [normalize(role)];
  const names = [name ?? ''].flat().map(normalize);
  const nodes = (await axNodes(targets, realm)).filter(
    (node) => !node.ignored && roles.includes(axText(node.role).toLowerCase()),
  );
  const exact = nodes.filter((node) => name !== undefined && names.includes(normalize(axText(node.name))));
  const part = new RegExp(wordsPattern(names), 'i');
  // An icon font's ligature is joined to the label, as in "checkConfirm".
  const splitCamelCase = (text: string): string => text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const partial = nodes.filter((node) =>
    [axText(node.name), splitCamelCase(axText(node.name))].some((each) => part.test(each)),
  );
  return (exact.length > 0 ? exact : partial).slice(0, 50).flatMap((node) => node.backendDOMNodeId ?? []);
}

async function lookAt(
  targets: Targets,
  realm: Realm,
  what: Locator | number[],
  query: LookQuery,
  knowsRoots = false,
): Promise<LookResult> {
  const { cdp, contextId: executionContextId } = realm;
  const options: LookOptions = { ...query, foundKey: FOUND_KEY, clickLogKey: CLICK_LOG_KEY };
  const locator = Array.isArray(what) ? undefined : what;
  const pattern = wordsPattern(
    [locator?.text ?? locator?.label ?? locator?.name ?? (locator?.role ? '' : [])].flat(),
  );
  const reply = await targets.ask(realm, async () => {
    const nodes = await Promise.all(
      (Array.isArray(what) ? what : []).map((backendNodeId) =>
        cdp.send('DOM.resolveNode', { backendNodeId, executionContextId }),
      ),
    );
    return cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: LOOK,
      executionContextId,
      arguments: [
        { value: locator && { ...locator, pattern } },
        { value: options },
        { value: knowsRoots },
        ...nodes.map(({ object }) => ({ objectId: object.objectId })),
      ],
      returnByValue: true,
    });
  });
  if (reply?.exceptionDetails) {
    const cause = firstLineOf(reply.exceptionDetails.exception?.description ?? reply.exceptionDetails.text);
    const subject = locator ? describeLocator(locator) : 'an element';
    throw new EnvironmentError(
      'locator',
      `Looking for ${subject} failed: ${cause}`,
      'Correct the locator in the suite.',
    );
  }
  if (reply?.result.value === null) {
    await findDeclaredRoots(targets, realm);
    return lookAt(targets, realm, what, query, true);
  }
  return (reply?.result.value as LookResult | undefined) ?? NOT_FOUND;
}

/** An element in a frame is visible only if the frame is. */
async function frameProblem(
  targets: Targets,
  { frameId = '' }: Realm,
  { purpose }: LookQuery,
): Promise<string | undefined> {
  const parent = targets.documentIn(targets.parents.get(frameId));
  if (!parent) return undefined;
  const owner = await targets.ask(parent, () => parent.cdp.send('DOM.getFrameOwner', { frameId }));
  const { problem } = await lookAt(targets, parent, owner ? [owner.backendNodeId] : [], { purpose });
  return problem === undefined
    ? frameProblem(targets, parent, { purpose })
    : problem.replace(/^it /, 'its frame ');
}
