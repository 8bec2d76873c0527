import { EnvironmentError, firstLineOf } from '../../base/errors.js';
import { ownValue } from '../../base/json.js';
import { collapseSpaces } from '../../base/text.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { Locator } from '../../suite/schema/fields.js';
import { findElements } from '../in-page/find.js';
import { FOUND_KEY, look, type LookOptions, type LookResult } from '../in-page/look.js';
import { reach } from '../in-page/obstacle.js';
import { PRESSES_KEY } from '../in-page/presses.js';
import { textIn } from '../in-page/text.js';
import { axNodes, wordsOf } from './accessibility.js';
import type { Realm, Targets } from './targets.js';
import { wordsPattern } from './words-pattern.js';

export type Looking = Pick<LookOptions, 'purpose' | 'keepAs' | 'near' | 'names'>;

/** Roles that Chromium names differently, or that include a subtype. */
const ROLE_ALIASES: Record<string, string[]> = { img: ['image'], dialog: ['dialog', 'alertdialog'] };

const LOOK = `function (locator, options, ...given) {
  const textIn = ${textIn.toString()};
  const candidates = locator ? (${findElements.toString()})(locator, textIn) : given;
  return (${look.toString()})(candidates, options, { reach: ${reach.toString()}, textIn });
}`;

const NOTHING: LookResult = {
  found: false,
  visible: false,
  problem: 'it is not on the page, or it is hidden',
};

/** What a person finds at a locator, in any frame or popup. The page gets no user activation from it. */
export async function locate(targets: Targets, locator: Locator, looking: Looking): Promise<LookResult> {
  if (targets.dialogs.held !== undefined)
    return { ...NOTHING, problem: 'a native dialog stands in front of it' };
  const names = [locator.name ?? locator.text ?? []].flat();
  let best = NOTHING;
  for (const realm of targets.documents()) {
    const seen = await lookIn(targets, realm, locator, { ...looking, names });
    const problem = seen.visible ? await frameProblem(targets, realm, looking) : seen.problem;
    if (problem === undefined) return seen;
    if (seen.found && !best.found) best = { ...seen, visible: false, problem };
  }
  return best;
}

async function lookIn(
  targets: Targets,
  realm: Realm,
  locator: Locator,
  looking: Looking,
): Promise<LookResult> {
  if (locator.role === undefined) return lookAt(targets, realm, locator, looking);
  for (let tries = 1; ; tries++) {
    const nodes = await withRole(targets, realm, locator);
    const seen = await lookAt(targets, realm, nodes, looking);
    // A page that re-renders may have replaced the nodes since its accessibility tree was read.
    if (nodes.length === 0 || seen.found || tries === 4) return seen;
  }
}

/** The DOM nodes that have the role and the name, exact names first. */
async function withRole(targets: Targets, realm: Realm, { role = '', name }: Locator): Promise<number[]> {
  const plain = (text: string): string => collapseSpaces(text).toLowerCase();
  const roles = ownValue(ROLE_ALIASES, role) ?? [plain(role)];
  const names = [name ?? ''].flat().map(plain);
  const nodes = (await axNodes(targets, realm)).filter(
    (node) => !node.ignored && roles.includes(plain(wordsOf(node.role))),
  );
  const exact = nodes.filter((node) => name !== undefined && names.includes(plain(wordsOf(node.name))));
  const part = new RegExp(wordsPattern(names), 'i');
  // An icon font's ligature is joined to the label, as in "checkConfirm".
  const apart = (text: string): string => text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  const partial = nodes.filter((node) =>
    [wordsOf(node.name), apart(wordsOf(node.name))].some((each) => part.test(each)),
  );
  return (exact.length > 0 ? exact : partial).slice(0, 50).flatMap((node) => node.backendDOMNodeId ?? []);
}

async function lookAt(
  targets: Targets,
  realm: Realm,
  what: Locator | number[],
  looking: Looking,
): Promise<LookResult> {
  const { cdp, contextId: executionContextId } = realm;
  const options: LookOptions = { ...looking, foundKey: FOUND_KEY, pressesKey: PRESSES_KEY };
  const locator = Array.isArray(what) ? undefined : what;
  const pattern = wordsPattern([locator?.text ?? locator?.label ?? []].flat());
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
  return (reply?.result.value as LookResult | undefined) ?? NOTHING;
}

/** An element in a frame is visible only if the frame is. */
async function frameProblem(
  targets: Targets,
  { frameId = '' }: Realm,
  { purpose }: Looking,
): Promise<string | undefined> {
  const parent = targets.documentIn(targets.parents.get(frameId));
  if (!parent) return undefined;
  const owner = await targets.ask(parent, () => parent.cdp.send('DOM.getFrameOwner', { frameId }));
  const { problem } = await lookAt(targets, parent, owner ? [owner.backendNodeId] : [], { purpose });
  return problem === undefined
    ? frameProblem(targets, parent, { purpose })
    : problem.replace(/^it /, 'its frame ');
}
