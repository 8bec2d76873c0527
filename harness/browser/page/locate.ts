import { EnvironmentError, firstLineOf } from '../../base/errors.js';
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

/** Chromium's names for the ARIA roles that it spells otherwise, and roles that stand for their kinds. */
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
  let best = NOTHING;
  for (const realm of targets.documents()) {
    const seen = await lookIn(targets, realm, locator, {
      ...looking,
      names: [locator.name ?? locator.text ?? []].flat(),
    });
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
  tries = 4,
): Promise<LookResult> {
  if (locator.role === undefined) return lookAt(targets, realm, locator, looking);
  const nodes = await withRole(targets, realm, locator);
  const seen = await lookAt(targets, realm, nodes, looking);
  // A page that redraws itself may have replaced the nodes since its tree was read.
  return nodes.length > 0 && !seen.found && tries > 1
    ? lookIn(targets, realm, locator, looking, tries - 1)
    : seen;
}

/** The DOM nodes that have the role and the name, exact names first. */
async function withRole(targets: Targets, realm: Realm, { role = '', name }: Locator): Promise<number[]> {
  const plain = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();
  const roles = Object.hasOwn(ROLE_ALIASES, role) ? (ROLE_ALIASES[role] ?? []) : [plain(role)];
  const names = [name ?? ''].flat().map(plain);
  const nodes = (await axNodes(targets, realm)).filter(
    (node) => !node.ignored && roles.includes(plain(wordsOf(node.role))),
  );
  const exact = nodes.filter((node) => name !== undefined && names.includes(plain(wordsOf(node.name))));
  const part = new RegExp(wordsPattern(names), 'i');
  // An icon font's word runs into the label: "checkConfirm".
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
        {
          value: locator && {
            ...locator,
            pattern: wordsPattern([locator.text ?? locator.label ?? []].flat()),
          },
        },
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

/** What is in a frame can be seen only if the frame itself can. */
async function frameProblem(
  targets: Targets,
  { frameId = '' }: Realm,
  { purpose }: Looking,
): Promise<string | undefined> {
  const parentId = targets.parents.get(frameId);
  const parent = targets.documents().find((realm) => realm.frameId === parentId);
  if (!parent) return undefined;
  const owner = await targets.ask(parent, () => parent.cdp.send('DOM.getFrameOwner', { frameId }));
  const { problem } = await lookAt(targets, parent, owner ? [owner.backendNodeId] : [], { purpose });
  return problem === undefined
    ? frameProblem(targets, parent, { purpose })
    : problem.replace(/^it /, 'its frame ');
}
