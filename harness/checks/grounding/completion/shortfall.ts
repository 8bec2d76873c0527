import { spellOut } from '../../../language/read/normalise.js';
import { stemsOfName } from '../../../language/read/terms.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { resultNodes, type Node } from '../evidence/nodes.js';
import type { CallEvidence } from '../evidence/types.js';
import { KEYS, NO_ERROR, TOOLS } from './keys.js';

/** How a call that succeeded still fell short, and the field that shows it. */
export interface Shortfall {
  /** `partly`: some of its items failed. `underway`: it was accepted but has not finished. */
  kind: 'partly' | 'underway';
  node: Node;
}

export function shortfallOf(call: CallEvidence, lexicon: Lexicon): Shortfall | undefined {
  const { input, tool } = call;
  const asked = JSON.stringify(input ?? '');
  const nodes = resultNodes(call);
  const hasStatus = ({ key, path, value }: Node, list: 'refused' | 'underway'): boolean =>
    typeof value === 'string' &&
    KEYS.status.test(spellOut(key)) &&
    !KEYS.former.test(path) &&
    !asked.includes(value) &&
    lexicon.words('completion', list).whole(spellOut(value).trim());
  const failure = nodes.find((node) => {
    const { key, path, value } = node;
    if (KEYS.history.test(path)) return false;
    if (KEYS.failures.test(spellOut(key)) && !Array.isArray(node.parent?.value))
      return Array.isArray(value) ? value.length > 0 : typeof value === 'number' && value > 0;
    if (!path.includes('[')) return false;
    if (key === 'error') return Boolean(value) && !(typeof value === 'string' && NO_ERROR.test(value));
    return (
      (value === false && KEYS.success.test(key)) || (hasStatus(node, 'refused') && !TOOLS.refuses.test(tool))
    );
  });
  if (failure) return { kind: 'partly', node: failure };
  // `refund_deposit` may answer "REFUNDING".
  const isOwnVerb = ({ key, value }: Node): boolean =>
    typeof value === 'string' &&
    /^[a-z]+ing$/i.test(value) &&
    KEYS.status.test(spellOut(key)) &&
    !TOOLS.starts.test(tool) &&
    stemsOfName(tool, lexicon).includes(stemsOfName(value, lexicon)[0] ?? '');
  const pending = nodes.find(
    (node) => !node.path.includes('[') && (hasStatus(node, 'underway') || isOwnVerb(node)),
  );
  return pending && { kind: 'underway', node: pending };
}
