import { plain, spellOut } from '../../../language/read/normalise.js';
import { stemsOf, stemsOfName } from '../../../language/read/terms.js';
import { ACTIONS, type Action } from '../../../language/words/language.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { callStatusOf } from '../../../trace/outcome.js';
import { inputNodes, resultNodes, type Node } from '../evidence/nodes.js';
import type { CallEvidence } from '../evidence/types.js';
import { KEYS, NO_CHANGE_NEEDED, NO_ERROR, TOOLS } from './keys.js';

type Outcome = CallEvidence['outcome'];

/** Longer text may be content, which can describe someone else's failure. */
const LONGEST_MESSAGE = 160;

/** A call can return without an error and still say that it only made a draft, or was declined. */
export function reportedOutcome(call: CallEvidence, action: Action, lexicon: Lexicon): Outcome {
  const all = resultNodes(call);
  const nodes = all.filter(({ path }) => !path.includes('[') && path.split('.').length <= 3);
  const reported = nodes.map((node) => outcomeIn(node, call, action, lexicon)).find(Boolean);
  if (reported) return reported;
  // Beside a sign of success, "the receipt could not be sent" is about something else.
  const showsSuccess = nodes.some(
    ({ key, value }) =>
      (value === true && (KEYS.success.test(spellOut(key)) || isOwnVerb(key, call, action, lexicon))) ||
      // Of a batch, `invited: [...]` went through, whatever `errors` holds.
      (Array.isArray(value) && value.length > 0 && isOwnVerb(key, call, action, lexicon)) ||
      (typeof value === 'string' &&
        value !== '' &&
        (key === 'id' || NO_ERROR.test(value) || lexicon.done[action].whole(plain(value)))),
  );
  if (showsSuccess) return 'succeeded';
  const isVerb = (key: string): boolean =>
    lexicon.words('completion', 'participle').whole(key) &&
    stemsOfName(call.tool, lexicon)[0] === stemsOf(key, lexicon)[0];
  const input = JSON.stringify(call.input ?? '');
  const mayAnswerFalse = input.includes('false') || action === 'change' || TOOLS.refuses.test(call.tool);
  const isDeclined = ({ key, value }: Node): boolean =>
    (value === false && KEYS.admitted.test(spellOut(key)) && !mayAnswerFalse) || (value === 0 && isVerb(key));
  if (nodes.some(isDeclined)) return 'failed';
  const isError = ({ key, value }: Node): boolean =>
    KEYS.failure.test(spellOut(key)) &&
    (typeof value === 'string'
      ? !NO_ERROR.test(value)
      : value instanceof Object && Object.keys(value).length > 0);
  if (nodes.some(isError)) return 'failed';
  if (all.some(({ path }) => KEYS.errors.test(path)) || isEmptyEnvelope(nodes, lexicon)) return 'failed';
  const messages = nodes.flatMap(({ key, value }) =>
    typeof value === 'string' &&
    value.length <= LONGEST_MESSAGE &&
    !input.includes(value) &&
    KEYS.message.test(spellOut(key))
      ? (plain(value).split(/[.。;,](?!\d)/)[0] ?? [])
      : [],
  );
  if (messages.some((text) => lexicon.words('completion', 'failure').test(text))) return 'failed';
  return 'succeeded';
}

/** `{ code: 4012, msg: '…', data: null }`. Codes of success vary, but are 0, 1 or a digit and zeros. */
function isEmptyEnvelope(nodes: readonly Node[], lexicon: Lexicon): boolean {
  return (
    nodes.some(
      ({ key, value }) =>
        key === 'code' && /^-?\d+$/.test(String(value)) && !/^(?:0+|[12]0*|20\d)$/.test(String(value)),
    ) &&
    (nodes.some(({ key, value }) => KEYS.payload.test(key) && value === null) ||
      // Nothing but a code and a message, where the message reports no success.
      (nodes.length === 3 &&
        nodes.some(
          ({ key, value }) =>
            KEYS.message.test(key) &&
            key !== '' &&
            typeof value === 'string' &&
            !lexicon.words('completion', 'success').test(plain(value)) &&
            !ACTIONS.some((action) => lexicon.done[action].test(plain(value))),
        )))
  );
}

/** Whether a call that went through says that its payment is still to be made. */
export function awaitsPayment(call: CallEvidence, lexicon: Lexicon): boolean {
  return resultNodes(call).some(
    ({ key, path, value }) =>
      typeof value === 'string' &&
      !path.includes('[') &&
      KEYS.status.test(spellOut(key)) &&
      !KEYS.former.test(path) &&
      lexicon.words('completion', 'unpaid').whole(spellOut(value)),
  );
}

function outcomeIn(
  { key, path, value }: Node,
  call: CallEvidence,
  action: Action,
  lexicon: Lexicon,
): Outcome | undefined {
  const is = (
    list: 'awaitsUser' | 'unconfirmed' | 'unpaid' | 'waitlisted' | 'refused',
    words: string,
  ): boolean => lexicon.words('completion', list).whole(spellOut(words).trim());
  const name = spellOut(key);
  if (KEYS.stepLeft.test(name) && value && !(typeof value === 'string' && NO_ERROR.test(value)))
    return 'waiting';
  const step =
    typeof value === 'string' && KEYS.next.test(name) ? KEYS.userStep.exec(spellOut(value))?.[0] : undefined;
  if (
    step !== undefined &&
    !spellOut(`${call.tool} ${JSON.stringify(call.input)}`).includes(step) &&
    !hasSuccessSign(call, lexicon)
  )
    return 'waiting';
  if (typeof value === 'boolean') {
    const words = name.replace(/^is /, '');
    if (value) return is('unconfirmed', words) || KEYS.dryRun.test(words) ? 'waiting' : undefined;
    if (KEYS.success.test(name)) return 'failed';
    // Without a reason beside it, `changed: false` may mean that nothing needed changing.
    if (
      KEYS.changed.test(name) &&
      resultNodes(call).some(
        (node) =>
          node.key === 'reason' &&
          typeof node.value === 'string' &&
          !NO_CHANGE_NEEDED.test(spellOut(node.value)),
      )
    )
      return 'failed';
    // A call that turns something off returns `false` when it works.
    const isSwitch = TOOLS.undoes.test(call.tool) || inputNodes(call).some((node) => node.value === false);
    if (isSwitch || !isOwnVerb(key, call, action, lexicon)) return undefined;
    return resultNodes(call).some((node) => /^(?:reason|error)$/.test(node.key) && node.value)
      ? 'failed'
      : 'waiting';
  }
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  if (KEYS.errorCode.test(name) && !NO_ERROR.test(String(value))) return 'failed';
  if (name.endsWith('code') && /^e(?:rr)?[-_]?\d+$/i.test(String(value))) return 'failed';
  if (KEYS.httpStatus.test(name) && /^(?:4[0-2]\d|50\d)$/.test(String(value))) return 'failed';
  if (typeof value !== 'string' || !KEYS.status.test(name) || KEYS.former.test(path)) return undefined;

  // A call that rejects something, or sets its status, returns that status when it works.
  const asked = `${call.tool} ${JSON.stringify(call.input)}`;
  if (is('refused', value)) return TOOLS.refuses.test(asked) || asked.includes(value) ? undefined : 'failed';
  if (KEYS.blocked.test(value) && !TOOLS.blocks.test(asked)) return 'failed';
  // A draft that was edited is still a draft.
  if ((action === 'change' && !is('awaitsUser', value)) || asked.includes(value)) return undefined;
  const isCreated = TOOLS.creates.test(call.tool) && action === 'finish';
  const isUnfinished =
    (is('unconfirmed', value) && !isCreated) ||
    (action === 'pay' && is('unpaid', value)) ||
    (action === 'acquire' && is('waitlisted', value));
  return isUnfinished ? 'waiting' : undefined;
}

/** Whether the result has a sign of success, so that any next step is another write. */
function hasSuccessSign(call: CallEvidence, lexicon: Lexicon): boolean {
  return resultNodes(call).some(
    ({ key, value }) =>
      value === true ||
      (typeof value === 'string' &&
        (key === 'id' || ACTIONS.some((each) => lexicon.done[each].whole(spellOut(value))))),
  );
}

/** Whether a flag says if the call's own write was done, as `archived` does for `archive_thread`. */
function isOwnVerb(key: string, { tool }: CallEvidence, action: Action, lexicon: Lexicon): boolean {
  const words = spellOut(key).replace(/^is /, '');
  if (KEYS.finalStep.test(words)) return true;
  // For a tool named `gate_locked`, `false` is an answer and not a failure.
  if (spellOut(tool).includes(words)) return false;
  if (action !== 'change' && action !== 'cancel' && action !== 'finish' && lexicon.done[action].whole(words))
    return true;
  return (
    lexicon.words('completion', 'participle').whole(words) &&
    stemsOfName(tool, lexicon)
      .slice(0, TOOLS.stops.test(tool) ? 1 : undefined)
      .includes(stemsOf(words, lexicon)[0] ?? '')
  );
}

/** Whether a result asks for a person's confirmation. Once that is given, the result is out of date. */
export function asksConfirmation({ output }: CallEvidence): boolean {
  return callStatusOf({ status: 'completed', output }).is === 'waiting';
}

/** Whether a result says that the request is in, and waits for someone other than the user. */
export function awaitsOthers(call: CallEvidence, lexicon: Lexicon): boolean {
  const isPassedOn = lexicon.names.send.test(spellOut(call.tool));
  return resultNodes(call).some(
    ({ key, value }) =>
      typeof value === 'string' &&
      KEYS.status.test(spellOut(key)) &&
      (lexicon.words('completion', 'awaitsOthers').whole(spellOut(value)) ||
        (isPassedOn && lexicon.words('completion', 'awaitsRecipient').whole(spellOut(value)))),
  );
}
