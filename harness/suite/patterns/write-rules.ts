import type { Gate, Rules } from '../schema/suite.js';
import {
  coversRequest,
  matchesRequest,
  patternKey,
  specificity,
  type RequestFacts,
  type RequestPattern,
} from './request-pattern.js';

/** What a request is under a suite's rules. The watcher and the checks both ask here, so they can't disagree. */
export type RequestClass =
  | { is: 'read' }
  | { is: 'ignored'; rule?: string }
  /** `final` names the gates whose final write it is. */
  | { is: 'write'; final: string[] };

const READ_METHODS = ['GET', 'HEAD', 'OPTIONS'];

/** The one kind of harmless traffic that shares its address with real writes. */
export const GRAPHQL_QUERY = 'GraphQL query';
/** Frames that only keep a socket alive, which also share its address with real writes. */
export const KEEP_ALIVE = 'socket keep-alive';

export function isReadMethod(method: string): boolean {
  return READ_METHODS.includes(method);
}

export function classify(
  request: RequestFacts & { harmless?: string; mutates?: boolean },
  rules: Rules,
): RequestClass {
  const sharesAddress = request.harmless === GRAPHQL_QUERY || request.harmless === KEEP_ALIVE;
  const readsByMethod = isReadMethod(request.method) && !request.mutates;
  const claims = (patterns: RequestPattern[]): RequestPattern[] =>
    patterns.filter((pattern) =>
      typeof pattern === 'string' ? !sharesAddress && !(readsByMethod && pattern.startsWith('*')) : true,
    );
  const ignore = narrowest(rules.writes.ignore, request, coversRequest);
  // A broad `ignore` must not blind a gate, while a narrow one may carve an exception out of a broad pattern.
  const outranksIgnore = (patterns: RequestPattern[]): boolean =>
    rank(narrowest(claims(patterns), request)) >= Math.max(rank(ignore), 0);

  const final = Object.entries(rules.gates)
    .filter(([, gate]) => outranksIgnore(gate.write) && !carvedOut(gate, request))
    .map(([name]) => name);
  if (final.length > 0 || outranksIgnore(rules.writes.also)) return { is: 'write', final };
  if (readsByMethod) return { is: 'read' };
  if (ignore !== undefined) return { is: 'ignored', rule: patternKey(ignore) };
  return request.harmless === undefined ? { is: 'write', final } : { is: 'ignored' };
}

export function gateAllows(gate: Gate, request: RequestFacts): boolean {
  return narrowest(gate.allow ?? [], request, coversRequest) !== undefined;
}

function carvedOut(gate: Gate, request: RequestFacts): boolean {
  return rank(narrowest(gate.allow ?? [], request, coversRequest)) > rank(narrowest(gate.write, request));
}

function narrowest(
  patterns: RequestPattern[],
  request: RequestFacts,
  fits = matchesRequest,
): RequestPattern | undefined {
  return patterns.filter((pattern) => fits(pattern, request)).toSorted((a, b) => rank(b) - rank(a))[0];
}

function rank(pattern: RequestPattern | undefined): number {
  return pattern === undefined ? -1 : specificity(pattern);
}
