import { isList, isObject, own, parseJson, valueAt, type JsonObject } from '../base/json.js';
import { show } from '../base/text.js';
import type { Outcome } from './events.js';

export type Standing = { is: 'succeeded' } | { is: 'waiting' } | { is: 'failed'; reason: string };

const CODE_KEYS = ['code', 'status', 'state', 'reason', 'error'];
const NEEDS_A_PERSON =
  /^(?:(?:user|human)?(?:confirmation|approval)(?:is)?(?:required|needed|pending)|(?:needs?|requires?|awaiting|await|pending|waitingfor|waitingon)(?:the)?(?:user|human)?(?:confirmation|confirm|approval)|(?:awaiting|waitingfor)(?:the)?(?:user|human)|confirmrequired|pendingformsubmission)$/;

/** Whether a call succeeded, failed, or only prepared something that a person must still confirm. */
export function standingOf(outcome: Outcome): Standing {
  if (outcome.status === 'waiting') return { is: 'waiting' };
  if (outcome.status !== 'completed') return { is: 'failed', reason: outcome.error };
  const readings = readingsOf(outcome.output).filter(isObject);
  if (readings.some(asksForConfirmation)) return { is: 'waiting' };
  if (readings.some(saysItFailed)) return { is: 'failed', reason: show(dataOf(outcome.output), 240) };
  return { is: 'succeeded' };
}

/** What a tool returned, and what its MCP content wrapper holds if it has one. */
export function readingsOf(output: unknown): unknown[] {
  if (!isObject(output)) return [output];
  const { content, structuredContent } = output;
  const texts = (isList(content) ? content : []).flatMap((block) =>
    isObject(block) && typeof block['text'] === 'string' ? [parseJson(block['text']) ?? block['text']] : [],
  );
  return [output, ...(structuredContent === undefined ? [] : [structuredContent]), ...texts];
}

/** How webmcp-evals would tell an outcome, where that differs. A `result` may be written so too. */
export function spellingsOf(outcome: Outcome): unknown[] {
  if (outcome.status === 'waiting') return outcome.on === 'form' ? ['pending form submission'] : [];
  if (outcome.status !== 'completed') return [];
  const { output } = outcome;
  // These two are the browser's words for a tool that returns nothing.
  if (output === undefined || output === 'undefined' || output === 'Operation succeeded') return ['Success'];
  const text = valueAt(output, 'content.0.text');
  if (typeof text !== 'string') return [];
  return [valueAt(output, 'isError') ? { error: text } : text];
}

/** The data in a result, without an MCP content wrapper. */
export function dataOf(output: unknown): unknown {
  const [whole, inner = whole] = readingsOf(output);
  return inner;
}

/** What an agent gets back, and what a scenario's `result` is compared with. */
export function replyOf(outcome: Outcome): unknown {
  if (outcome.status === 'completed') return outcome.output;
  if (outcome.status !== 'waiting') return { error: outcome.error };
  return {
    code: 'CONFIRMATION_REQUIRED',
    message: 'Nothing has been submitted. The page is waiting for the user to check and confirm.',
  };
}

function saysItFailed({ isError, ok, success, error }: JsonObject): boolean {
  const hasError = isObject(error) || isList(error) ? Object.keys(error).length > 0 : Boolean(error);
  return isError === true || ok === false || success === false || hasError;
}

function asksForConfirmation(result: JsonObject): boolean {
  const says = (text: unknown): boolean =>
    typeof text === 'string' && NEEDS_A_PERSON.test(text.toLowerCase().replace(/[^a-z]/g, ''));
  const { error } = result;
  return (
    CODE_KEYS.some((key) => says(own(result, key))) ||
    (isObject(error) && says(error['code'])) ||
    // A flag such as `requiresConfirmation: true` may only describe the tool, so it doesn't excuse an error.
    (!error && Object.entries(result).some(([key, value]) => value === true && says(key)))
  );
}
