import { isList, isObject, valueAt } from '../../base/json.js';
import type { Gate } from '../../suite/schema.js';
import { matches } from '../../suite/value-pattern.js';
import type { RequestEvent } from '../../trace/events.js';
import { standingOf } from '../../trace/outcome.js';

const LOGIN_PAGE = /(?:^|[/._-])(?:log|sign)[-_]?(?:in|on)\b/i;
/** A redirect that keeps the method, a token to refresh, or a server that is busy. */
const SEND_AGAIN = [307, 308, 401, 419, 429, 503];

/** A refusal is a 4xx, unless the gate says what its server's refusal looks like. */
export function isRefusal({ refusal }: Gate, status: number, response: unknown): boolean {
  if (status >= 400 && status < 500) return true;
  if (!refusal || (refusal.status === undefined && status >= 500)) return false;
  return (
    (refusal.status === undefined || matches(refusal.status, status)) &&
    (refusal.body === undefined || matches(refusal.body, response)) &&
    (refusal.location === undefined || redirectOf(status, response).includes(refusal.location))
  );
}

/** Whether a server took a request. Some say no with a 200, as GraphQL and JSON-RPC do, or with their login page. */
export function isSuccess(status: number | undefined, response: unknown, gate?: Gate): boolean {
  if (status === undefined || status >= 400 || (gate && isRefusal(gate, status, response))) return false;
  const saysNo = (reply: unknown): boolean =>
    (isObject(reply) && isList(reply['errors']) && reply['errors'].length > 0) ||
    standingOf({ status: 'completed', output: reply }).is === 'failed';
  return (
    ![response].flat().some(saysNo) && !LOGIN_PAGE.test(redirectOf(status, response).split('?', 1)[0] ?? '')
  );
}

/** Whether a write did not land, in a way that makes sending it again the same write and not a second one. */
export function asksToBeSentAgain({ status, stopped }: RequestEvent): boolean {
  return stopped === 'fault' || SEND_AGAIN.includes(status ?? 0);
}

function redirectOf(status: number, response: unknown): string {
  const location = status >= 300 && status < 400 ? valueAt(response, 'location') : undefined;
  return typeof location === 'string' ? location : '';
}
