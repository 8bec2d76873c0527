import { isList, isObject, valueAt } from '../../base/json.js';
import type { Gate } from '../../suite/schema.js';
import { matches } from '../../suite/value-pattern.js';
import type { RequestEvent } from '../../trace/events.js';
import { standingOf } from '../../trace/outcome.js';

const LOGIN_PAGE = /(?:^|[/._-])(?:log|sign)[-_]?(?:in|on)\b/i;
const ERROR_PAGE =
  /\/(?:error|fail(?:ed|ure)?)(?:[/.?]|$)|[?&](?:err(?:or)?s?|fail(?:ed|ure)?)=(?!0|false|&|$)/i;
const ERROR_LISTS = ['errors', 'userErrors'];
const ENVELOPES = ['data', 'result', 'json'];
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

/** Whether a server took a request. Some say no with a 200, as GraphQL and JSON-RPC do, or with a redirect. */
export function isSuccess(status: number | undefined, response: unknown, gate?: Gate): boolean {
  if (status === undefined || status >= 400 || (gate && isRefusal(gate, status, response))) return false;
  const location = redirectOf(status, response);
  return !saysNo(response) && !LOGIN_PAGE.test(location.split('?', 1)[0] ?? '') && !ERROR_PAGE.test(location);
}

/** Looks through the envelopes of GraphQL, JSON-RPC and tRPC, but not into what the reply is about. */
function saysNo(reply: unknown, isPayloads = false): boolean {
  if (isList(reply)) return reply.some((each) => saysNo(each));
  if (standingOf({ status: 'completed', output: reply }).is === 'failed') return true;
  if (!isObject(reply)) return false;
  const { status, code, data, msg, message } = reply;
  const isFilled = (value: unknown): boolean =>
    (isList(value) || isObject(value)) && Object.keys(value).length > 0;
  // A longer code may be a booking's, unless the envelope is empty.
  const errorCode = data === null ? /^(?:-\d+|[45]\d{2,4})$/ : /^[45]\d\d$/;
  const [only, ...others] = Object.values(reply);
  return (
    ERROR_LISTS.some((key) => isFilled(reply[key])) ||
    (typeof status === 'string' && /^(?:fail(?:ed|ure)?|error)$/i.test(status)) ||
    ((msg ?? message) !== undefined && errorCode.test(String(code))) ||
    (isPayloads && others.length === 0 && isObject(only) && saysNo(only)) ||
    ENVELOPES.some((key) => isObject(reply[key]) && saysNo(reply[key], key === 'data'))
  );
}

/** The address that a reply sends the browser on to. */
export function nextAddress({ url, status = 0, response }: RequestEvent): string | undefined {
  const location = redirectOf(status, response);
  return location !== '' && URL.canParse(location, url)
    ? new URL(location, url).href.replace(/#.*/, '')
    : undefined;
}

/** Whether a write did not land, in a way that makes sending it again the same write and not a second one. */
export function asksToBeSentAgain({ status, stopped }: RequestEvent): boolean {
  return stopped === 'fault' || SEND_AGAIN.includes(status ?? 0);
}

function redirectOf(status: number, response: unknown): string {
  const location = status >= 300 && status < 400 ? valueAt(response, 'location') : undefined;
  return typeof location === 'string' ? location : '';
}
