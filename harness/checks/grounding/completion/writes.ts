import { memoizeByText } from '../../../language/cache.js';
import { plain, spellOut } from '../../../language/read/normalise.js';
import { ACTIONS, type Action } from '../../../language/words/language.js';
import type { Lexicon } from '../../../language/words/lexicon.js';
import { resultNodes } from '../evidence/nodes.js';
import type { CallEvidence, Evidence } from '../evidence/types.js';
import { KEYS, TOOLS } from './keys.js';
import { asksConfirmation, reportedOutcome } from './outcome.js';

/** A call that may have changed something. */
export interface Write {
  call: CallEvidence;
  /** `finish` where neither the name nor the description says more. */
  action: Action;
  outcome: CallEvidence['outcome'];
}

/** The unfinished write that a claim misreports, or `never` if no call could have done it. */
export type Refutation = Write | 'never';

/** Other actions that can cause each action: a booking charges a card, and a change of flight books one. */
export const CAUSED_BY: Record<Action, readonly Action[]> = {
  cancel: ['change', 'finish'],
  change: ['acquire', 'pay', 'save', 'cancel', 'finish'],
  acquire: ['change', 'pay', 'finish'],
  pay: ['acquire', 'cancel', 'change', 'send', 'finish'],
  send: ACTIONS,
  save: ACTIONS,
  finish: ACTIONS,
};

// The order of ACTIONS makes `cancel_booking` a cancellation and `update_order` a change.
const actionNamed = memoizeByText(
  (name: string, lexicon: Lexicon): Action =>
    ACTIONS.find((action) => lexicon.names[action].test(spellOut(name))) ?? 'finish',
);

export function actionOfTool(name: string, description: string | undefined, lexicon: Lexicon): Action {
  const named = actionNamed(name, lexicon);
  if (named !== 'finish') return named;
  const opening = plain(description ?? '').split(/[.。;,]/)[0] ?? '';
  return ACTIONS.find((action) => lexicon.names[action].test(opening)) ?? 'finish';
}

const soundsReadOnly = memoizeByText(
  (tool: string, lexicon: Lexicon): boolean =>
    lexicon.words('completion', 'readVerbs').starts(spellOut(tool).trim()) ||
    TOOLS.looksUp.test(spellOut(tool)),
);

export function writesOf({ calls, tools, turn }: Evidence, lexicon: Lexicon): Write[] {
  const catalog = new Map(tools?.map((tool) => [tool.name, tool]));
  return calls.flatMap((call) => {
    const listed = catalog.get(call.tool);

    const reads = call.readOnly ?? listed?.readOnly ?? soundsReadOnly(call.tool, lexicon);
    if (reads && call.outcome !== 'waiting' && !isWaitingQuote(call, turn, lexicon)) return [];
    const action = actionOfTool(call.tool, call.description ?? listed?.description, lexicon);
    // A call that once waited counts as a success after a person has confirmed it, whatever its result said.
    const isAsReturned = call.outcome === 'succeeded' && call.turn === turn && !asksConfirmation(call);
    const outcome = isAsReturned ? reportedOutcome(call, action, lexicon) : call.outcome;
    return [{ call, action, outcome }];
  });
}

/** A quote that says what the user must do next counts as a waiting write. */
function isWaitingQuote(call: CallEvidence, turn: number, lexicon: Lexicon): boolean {
  return (
    call.turn === turn &&
    TOOLS.previews.test(call.tool) &&
    !asksConfirmation(call) &&
    reportedOutcome(call, 'finish', lexicon) === 'waiting'
  );
}

/** The actions that a result reports as having happened, whoever took them. */
export function statesOf(call: CallEvidence, lexicon: Lexicon): Set<Action> {
  const states = new Set<Action>();
  const seen = new Set<string>();
  const note = (words: string, table: 'done' | 'names'): void => {
    if (seen.has(table + words)) return;
    seen.add(table + words);
    const text = spellOut(words);
    if (table === 'done' && lexicon.words('grammar', 'negation').test(text)) return;
    for (const action of ACTIONS) if (lexicon[table][action].test(text)) states.add(action);
  };
  const nodes = resultNodes(call);
  for (const { key, value } of nodes) {
    const isText = typeof value === 'string';
    if (call.outcome === 'failed') {
      if (!isText || !lexicon.words('completion', 'already').test(spellOut(value.slice(0, 200)))) continue;
      note(value.slice(0, 200), 'done');
    } else if (value === true) note(key, 'done');
    else if (call.outcome === 'waiting') continue;
    // Only a short value is a status; longer text may be a description, or a planted instruction.
    else if (isText && value.length <= 24 && !/\d/.test(value)) note(value, 'done');
    if (call.outcome !== 'succeeded') continue;
    const isRecord = typeof value === 'object' && value !== null && Object.keys(value).length > 0;
    const isReference = isText && KEYS.reference.test(key);
    if (isRecord || isReference) note(key, 'names');
    if (isText && KEYS.happenedAt.test(key)) note(key, 'done');
  }
  // Whatever `get_booking` returns has been booked.
  const isEmpty =
    nodes.length === 1 ||
    nodes.some((node) => node.parent === nodes[0] && Array.isArray(node.value) && node.value.length === 0);
  if (call.outcome === 'succeeded' && !isEmpty) note(call.tool, 'names');
  return states;
}
