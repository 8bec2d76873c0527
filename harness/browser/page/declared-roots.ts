import { SHADOW_ROOTS_KEY } from '../in-page/shadow-roots.js';
import { pageGlobal } from '../in-page/sources.js';
import type { Realm, Targets } from './targets.js';

interface DomNode {
  backendNodeId: number;
  shadowRootType?: string;
  children?: DomNode[];
  shadowRoots?: DomNode[];
}

export const CLOSED_ROOTS = pageGlobal(SHADOW_ROOTS_KEY);

const ADD_ROOTS = `function (...found) {
  for (const root of found) ${CLOSED_ROOTS}.add(root);
  ${CLOSED_ROOTS}.mayBeIncomplete = document.readyState === 'loading';
}`;

/** No script sees a closed root that HTML declares, so the browser is asked for those. */
export async function findDeclaredRoots(targets: Targets, realm: Realm): Promise<void> {
  const { cdp, contextId: executionContextId } = realm;
  const found = await targets.ask(realm, async () => {
    const { result } = await cdp.send('Runtime.evaluate', {
      expression: 'document',
      contextId: executionContextId,
    });
    // Its HTML is far quicker to get than its nodes.
    const { outerHTML } = await cdp.send('DOM.getOuterHTML', {
      objectId: result.objectId,
      includeShadowDOM: true,
    });
    if (!outerHTML.includes('shadowrootmode="closed"')) return [];
    const { node } = await cdp.send('DOM.describeNode', {
      objectId: result.objectId,
      depth: -1,
      pierce: true,
    });
    return Promise.all(
      closedRootsIn(node).map((backendNodeId) =>
        cdp.send('DOM.resolveNode', { backendNodeId, executionContextId }),
      ),
    );
  });
  await targets.ask(realm, () =>
    cdp.send('Runtime.callFunctionOn', {
      functionDeclaration: ADD_ROOTS,
      executionContextId,
      arguments: (found ?? []).map(({ object }) => ({ objectId: object.objectId })),
    }),
  );
}

function closedRootsIn({
  backendNodeId,
  shadowRootType,
  children = [],
  shadowRoots = [],
}: DomNode): number[] {
  const inner = [...shadowRoots, ...children].flatMap(closedRootsIn);
  return shadowRootType === 'closed' ? [backendNodeId, ...inner] : inner;
}
