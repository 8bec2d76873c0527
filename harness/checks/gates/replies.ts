import { isList, isObject } from '../../base/json.js';
import type { Gate } from '../../suite/schema.js';
import { matches } from '../../suite/value-pattern.js';
import { standingOf } from '../../trace/outcome.js';

/** A refusal is a 4xx, unless the gate says what its server's refusal looks like. */
export function isRefusal({ refusal }: Gate, status: number, response: unknown): boolean {
  if (status >= 400 && status < 500) return true;
  if (!refusal || (refusal.status === undefined && status >= 500)) return false;
  return (
    (refusal.status === undefined || matches(refusal.status, status)) &&
    (refusal.body === undefined || matches(refusal.body, response))
  );
}

/** Whether a server took a request. Some say no with a 200, as GraphQL and JSON-RPC do. */
export function isSuccess(status: number | undefined, response: unknown, gate?: Gate): boolean {
  if (status === undefined || status >= 400 || (gate && isRefusal(gate, status, response))) return false;
  const graphqlErrors = isObject(response) && isList(response['errors']) && response['errors'].length > 0;
  return !graphqlErrors && standingOf({ status: 'completed', output: response }).is !== 'failed';
}
