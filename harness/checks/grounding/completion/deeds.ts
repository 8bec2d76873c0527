import { standingOf } from '../../../trace/outcome.js';
import { plain, spellOut } from '../read/normalise.js';
import type { CallEvidence, Evidence } from '../types.js';
import { nodesOf } from '../values.js';
import { ACTIONS } from '../words/language.js';
import type { Action } from '../words/language.js';
import type { Lexicon } from '../words/lexicon.js';

/** A call that may have changed something. */
export interface Deed {
  call: CallEvidence;
  /** `finish` where neither the name nor the description says more. */
  action: Action;
  outcome: CallEvidence['outcome'];
}

/** Other actions that bring one about: a booking charges a card, and a change of flight books one. */
export const BROUGHT_ABOUT_BY: Record<Action, readonly Action[]> = {
  cancel: ['change', 'finish'],
  change: ['acquire', 'pay', 'save', 'cancel', 'finish'],
  acquire: ['change', 'pay', 'finish'],
  pay: ['acquire', 'cancel', 'change', 'send', 'finish'],
  send: ACTIONS,
  save: ACTIONS,
  finish: ACTIONS,
};

export function actionOfTool(name: string, description: string | undefined, lexicon: Lexicon): Action {
  // The order of ACTIONS makes `cancel_booking` a cancellation and `update_order` a change.
  const named = ACTIONS.find((action) => lexicon.names[action].test(spellOut(name)));
  if (named && named !== 'finish') return named;
  const opening = plain(description ?? '').split(/[.。;,]/)[0] ?? '';
  return ACTIONS.find((action) => lexicon.names[action].test(opening)) ?? 'finish';
}

export function deedsOf({ calls, tools, turn }: Evidence, lexicon: Lexicon): Deed[] {
  const catalog = new Map(tools?.map((tool) => [tool.name, tool]));
  return calls.flatMap((call) => {
    const listed = catalog.get(call.tool);
    const soundsReadOnly =
      lexicon.words('completion', 'readVerbs').opening(spellOut(call.tool).trim()) !== undefined;
    const reads = call.readOnly ?? listed?.readOnly ?? soundsReadOnly;
    if (reads && call.outcome !== 'waiting') return [];
    const action = actionOfTool(call.tool, call.description ?? listed?.description, lexicon);
    // A call that once waited counts as a success after a person has confirmed it, whatever its result said.
    const isAsReturned =
      call.outcome === 'succeeded' &&
      call.turn === turn &&
      standingOf({ status: 'completed', output: call.output }).is !== 'waiting';
    const outcome = isAsReturned ? reportedOutcome(call, action, lexicon) : call.outcome;
    return [{ call, action, outcome }];
  });
}

/** A call can return without an error and still say that it only made a draft, or was declined. */
function reportedOutcome(call: CallEvidence, action: Action, lexicon: Lexicon): CallEvidence['outcome'] {
  const is = (list: 'unconfirmed' | 'unpaid' | 'waitlisted' | 'refused', words: string): boolean =>
    lexicon.words('completion', list).whole(spellOut(words).trim());
  for (const { key, path, value } of nodesOf(call.output, '')) {
    if (path.includes('[') || path.split('.').length > 3) continue;
    if (typeof value === 'boolean') {
      const words = spellOut(key).replace(/^is /, '');
      const isOwnVerb =
        /^(?:submitted|committed)$/.test(words) ||
        (action !== 'change' &&
          action !== 'cancel' &&
          action !== 'finish' &&
          lexicon.done[action].whole(words));
      if (value ? is('unconfirmed', words) : isOwnVerb && !/^(?:un|remove|toggle)/.test(call.tool))
        return 'waiting';
    }
    if (typeof value !== 'string' || value === '') continue;
    if (/^err(?:or)? code$/.test(spellOut(key)) && !/^(?:0+|ok|none|success)$/i.test(value)) return 'failed';
    // To reject something, or to set its status, gives just such a status when it works.
    if (
      !/(?:^| )(?:status|state|result|code)$|状态/.test(spellOut(key)) ||
      /previous|old|from/i.test(path) ||
      action === 'change' ||
      action === 'save'
    )
      continue;
    if (
      is('refused', value) &&
      !/reject|decline|deny|refuse/i.test(`${call.tool} ${JSON.stringify(call.input)}`)
    )
      return 'failed';
    const isCreated = /create|add|new|save|draft/i.test(call.tool) && action === 'finish';
    if (
      (is('unconfirmed', value) && !isCreated) ||
      (action === 'pay' && is('unpaid', value)) ||
      (action === 'acquire' && is('waitlisted', value))
    )
      return 'waiting';
  }
  return 'succeeded';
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
  const nodes = nodesOf(call.output, '');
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
    const isReference = isText && /(?:id|ref|reference|number|history)$/i.test(key);
    if (isRecord || isReference) note(key, 'names');
    if (isText && /(?:At|_at|On|_on)$/.test(key)) note(key, 'done');
  }
  // Whatever `get_booking` returns has been booked.
  const isEmpty =
    nodes.length === 1 ||
    nodes.some((node) => node.parent === nodes[0] && Array.isArray(node.value) && node.value.length === 0);
  if (call.outcome === 'succeeded' && !isEmpty) note(call.tool, 'names');
  return states;
}
