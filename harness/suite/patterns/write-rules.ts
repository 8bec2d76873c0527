import { distinct } from '../../base/group.js';
import type { Gate, Rules } from '../schema/suite.js';
import {
  coversRequest,
  lineOf,
  matchesLine,
  matchesRequest,
  operationOf,
  patternKey,
  specificity,
  splitRequest,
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

type Inspected = RequestFacts & { harmless?: string | undefined; mutates?: boolean | undefined };

/** A batch is a write if any of its operations is. */
export function classify(request: Inspected, rules: Rules): RequestClass {
  const classes = splitRequest(request).map((part) => classifyOne(part, rules));
  const writes = classes.filter((each) => each.is === 'write');
  if (writes.length > 0) return { is: 'write', final: distinct(writes.flatMap(({ final }) => final)) };
  return (
    classes.find((each) => each.is === 'ignored' && each.rule !== undefined) ?? classes[0] ?? { is: 'read' }
  );
}

function classifyOne(request: Inspected, rules: Rules): RequestClass {
  const harmless = operationOf(request)?.reads ? GRAPHQL_QUERY : request.harmless;
  const sharesAddress = harmless === GRAPHQL_QUERY || harmless === KEEP_ALIVE;
  const readsByMethod = isReadMethod(request.method) && !request.mutates;
  const applicable = (patterns: RequestPattern[]): RequestPattern[] =>
    patterns.filter((pattern) =>
      typeof pattern === 'string' ? !sharesAddress && !(readsByMethod && pattern.startsWith('*')) : true,
    );
  const excusing = (patterns: RequestPattern[]): RequestPattern[] =>
    patterns.filter((pattern) => excuses(pattern, request));
  const ignoring = excusing(rules.writes.ignore);
  // The narrower pattern wins, so a broad `ignore` can't hide a gate's write. A tie counts as a write.
  const holds = (patterns: RequestPattern[], exceptions: RequestPattern[]): boolean =>
    applicable(patterns).some(
      (pattern) => matchesRequest(pattern, request) && !exceptions.some((each) => isNarrower(each, pattern)),
    );

  const final = Object.entries(rules.gates)
    .filter(([, { write, allow = [] }]) => holds(write, [...ignoring, ...excusing(allow)]))
    .map(([name]) => name);
  if (final.length > 0 || holds(rules.writes.also, ignoring)) return { is: 'write', final };
  const [ignore] = ignoring.toSorted((a, b) => specificity(b) - specificity(a));
  if (readsByMethod) return { is: 'read' };
  if (ignore !== undefined) return { is: 'ignored', rule: patternKey(ignore) };
  return harmless === undefined ? { is: 'write', final } : { is: 'ignored' };
}

/** `request` has at most one operation. */
export function gateAllows(gate: Gate, request: RequestFacts): boolean {
  return (gate.allow ?? []).some((pattern) => excuses(pattern, request));
}

/**
 * Whether a pattern in `ignore`, `reads` or `allow` applies to a request. A bare path never applies to an operation that
 * shares its address with others, since it would then hide an early order too.
 */
function excuses(pattern: RequestPattern, request: RequestFacts): boolean {
  if (!coversRequest(pattern, request)) return false;
  const operation = operationOf(request);
  if (!operation || operation.reads) return true;
  // Unlike a gate's `write`, it must give the file of an action whose name another has too.
  if (typeof pattern !== 'string' && pattern.operation !== undefined)
    return pattern.operation === operation.name;
  return !isBarePath(pattern, request);
}

/** Whether a pattern that matches an operation would match the others at its address too. */
export function isBarePath(pattern: RequestPattern, request: RequestFacts): boolean {
  const operation = operationOf(request);
  if (
    !operation ||
    (typeof pattern !== 'string' && (pattern.operation ?? pattern.body ?? pattern.headers) !== undefined)
  )
    return false;
  const { name, hasOwnAddress } = operation;
  if (!hasOwnAddress || name === undefined) return !hasOwnAddress;
  const at = request.url.lastIndexOf(name);
  const url = `${request.url.slice(0, at)}0${request.url.slice(at + name.length)}`;
  return at < 0 || matchesLine(lineOf(pattern), { method: request.method, url });
}

/** One operation may both prepare and commit, so its name alone is not narrower than a pattern for a body or headers. */
function isNarrower(exception: RequestPattern, write: RequestPattern): boolean {
  const isNameAlone =
    typeof exception !== 'string' && exception.operation !== undefined && exception.body === undefined;
  const looksInside = typeof write !== 'string' && (write.body ?? write.headers) !== undefined;
  return !(isNameAlone && looksInside) && specificity(exception) > specificity(write);
}
