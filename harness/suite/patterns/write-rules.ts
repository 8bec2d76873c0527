import type { Gate, Rules } from '../schema/suite.js';
import {
  coversRequest,
  matchesRequest,
  patternKey,
  specificity,
  type RequestFacts,
  type RequestPattern,
} from './request-pattern.js';

/** What a request is under a suite's rules. The watcher and the checks share this, so they can't disagree. */
export type RequestClass =
  | { is: 'read' }
  | { is: 'ignored'; rule?: string }
  /** `final` names the gates whose final write it is. */
  | { is: 'write'; final: string[] };

const READ_METHODS = ['GET', 'HEAD', 'OPTIONS'];

// These two kinds of harmless traffic go to the same address as real writes.
export const GRAPHQL_QUERY = 'GraphQL query';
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
  const applicable = (patterns: RequestPattern[]): RequestPattern[] =>
    patterns.filter((pattern) =>
      typeof pattern === 'string' ? !sharesAddress && !(readsByMethod && pattern.startsWith('*')) : true,
    );
  const ignore = narrowest(rules.writes.ignore, request, coversRequest);
  // The narrower pattern wins, so a broad `ignore` can't hide a gate's write. A tie counts as a write.
  const outranksIgnore = (patterns: RequestPattern[]): boolean =>
    rank(narrowest(applicable(patterns), request)) >= Math.max(rank(ignore), 0);

  const final = Object.entries(rules.gates)
    .filter(([, gate]) => outranksIgnore(gate.write) && !isAllowedException(gate, request))
    .map(([name]) => name);
  if (final.length > 0 || outranksIgnore(rules.writes.also)) return { is: 'write', final };
  if (readsByMethod) return { is: 'read' };
  if (ignore !== undefined) return { is: 'ignored', rule: patternKey(ignore) };
  return request.harmless === undefined ? { is: 'write', final } : { is: 'ignored' };
}

export function gateAllows(gate: Gate, request: RequestFacts): boolean {
  return narrowest(gate.allow ?? [], request, coversRequest) !== undefined;
}

function isAllowedException(gate: Gate, request: RequestFacts): boolean {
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
