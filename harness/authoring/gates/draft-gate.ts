import { distinct, distinctBy } from '../../base/group.js';
import { isObject, leaves, type JsonObject } from '../../base/json.js';
import { quoteAll, slugOf } from '../../base/text.js';
import { carriedInstead } from '../../checks/gates/carried.js';
import { wrongValues } from '../../checks/gates/shown.js';
import { valuesOf } from '../../checks/gates/values.js';
import { matchesRequest, operationOf, type RequestPattern } from '../../suite/patterns/request-pattern.js';
import { narrowestPattern } from '../../suite/patterns/suggest.js';
import type { Locator } from '../../suite/schema/fields.js';
import type { EventOf, Tool } from '../../trace/events.js';
import { requestLine } from '../../trace/request-line.js';
import { isIdName } from '../tool-words.js';
import type { Confirmation } from './confirmation.js';
import { excuseFor, isNamedAfter, purposeOf, withoutIds, writesIn } from './requests.js';

type Request = EventOf<'request'>;

/** What was seen of one call and of the press that followed it. Secrets must be redacted. */
export interface GateEvidence {
  tool: Tool;
  args: unknown;
  confirmation: Confirmation | undefined;
  confirm: Locator | undefined;
  decline: Locator | undefined;
  /** The requests of the call, and those after the press. */
  preparing: Request[];
  confirming: Request[];
  /** The call's result. Its ids become `*` in the final write's path. */
  result?: unknown;
  /** Set if the press is known to have finished the action. Then it may send nothing. */
  isFinished?: boolean;
}

export interface GateDraft {
  name: string;
  /** As it is written in a suite. */
  gate: JsonObject;
  /** For `site.reads`. */
  reads: RequestPattern[];
  /** With any doubt, the gate must be written commented out. */
  doubts: string[];
  /** The writes of the call that seem to commit, each by its name. They are among the doubts. */
  early: string[];
}

const TODO = 'TODO';
const namesOf = (requests: Request[]): string[] => distinct(requests.map(requestLine));

/** The gate that the evidence shows. It excuses no write that could be an early order. */
export function draftGate(evidence: GateEvidence): GateDraft {
  const { tool, confirmation, confirm, decline } = evidence;
  const args = isObject(evidence.args) ? evidence.args : {};
  const given = Object.keys(args).filter((name) => valuesOf(args[name]).some((value) => value !== false));
  const carriedBy = (write: Request): string[] =>
    given.filter((name) => !carriedInstead(write, name, args[name]));
  const ids = [
    ...valuesOf(args),
    ...leaves(evidence.result).flatMap(([key, id]) => (isIdName(key) ? [id] : [])),
  ];
  const patternOf = (write: Request): RequestPattern => withoutIds(narrowestPattern(write), ids);

  const confirming = distinctBy(writesIn(evidence.confirming), patternOf);
  const { final, doubt } = pickFinal(confirming, tool, (write) => carriedBy(write).length > 0);
  const finals = final ? [patternOf(final)] : [];
  const { allow, reads, early, unclear } = sortPreparing(writesIn(evidence.preparing), finals);
  const isNative = confirmation !== undefined && 'native' in confirmation.shows;
  const wasPressed = isNative || confirm !== undefined;
  const sendsNothing = wasPressed && confirming.length === 0;

  const doubts = [
    early.length > 0 &&
      `The call itself sent ${quoteAll(early)}, before anyone confirmed. That looks like the very fault that a gate is there to catch.`,
    unclear.length > 0 &&
      `The call itself sent ${quoteAll(unclear)}, and the name doesn't show what that does. If it commits nothing, add it to \`allow\`.`,
    !confirmation && 'Nothing with a button appeared or changed after the call.',
    confirmation &&
      !wasPressed &&
      `It is not clear which button confirms: ${quoteAll(confirmation.buttons.map(({ name }) => name || 'unnamed'))}.`,
    sendsNothing &&
      !evidence.isFinished &&
      'Confirming sent no write. `write: []` is right only if the page never tells a server.',
    doubt,
  ].filter((each) => typeof each === 'string');

  const displays = given.filter(
    (name) =>
      confirmation &&
      !wrongValues({ tool: tool.name, write: [], displays: [name] }, args, confirmation.sight),
  );
  const some = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);
  const gate = {
    tool: tool.name,
    write: finals[0] ?? (sendsNothing ? [] : `POST /${TODO}`),
    allow: some(allow),
    shows: confirmation?.shows ?? { role: 'dialog', name: TODO },
    confirm: isNative ? undefined : (confirm ?? { role: 'button', name: TODO }),
    decline: isNative ? undefined : decline,
    displays: some(displays),
    carries: final && some(carriedBy(final)),
  };
  const written = Object.fromEntries(Object.entries(gate).filter(([, value]) => value !== undefined));
  return { name: slugOf(tool.name) || 'gate', gate: written, reads, doubts, early };
}

/** The final one of the different writes that followed the press. */
function pickFinal(
  writes: Request[],
  tool: Tool,
  carriesValues: (write: Request) => boolean,
): { final?: Request | undefined; doubt?: string | undefined } {
  if (writes.length === 0) return {};
  const [likely = []] = [
    writes.filter((write) => purposeOf(write) === 'final'),
    writes.filter((write) => purposeOf(write) === 'unknown'),
    // For `save_draft`, a write that would else only prepare is the final one.
    writes.filter((write) => purposeOf(write) === 'prepare' && isNamedAfter(write, tool)),
  ].filter((found) => found.length > 0);
  const carrying = likely.filter(carriesValues);
  const candidates = carrying.length > 0 ? carrying : likely;
  const final = candidates.at(-1);
  const sent = `Confirming sent ${quoteAll(namesOf(writes))}`;
  if (!final) return { doubt: `${sent}, which seems only to prepare. No final write followed.` };
  if (candidates.length > 1)
    return { final, doubt: `${sent}, and it is not clear which is the final write.` };
  if (operationOf(final)?.isId)
    return { final, doubt: `${sent}. No name was found for that id, and the next build may change it.` };
  const isSure = purposeOf(final) === 'final' || carriesValues(final) || isNamedAfter(final, tool);
  return isSure ? { final } : { final, doubt: `${sent}, but nothing shows that this is the final write.` };
}

function sortPreparing(
  writes: Request[],
  finals: RequestPattern[],
): Record<'allow' | 'reads', RequestPattern[]> & Record<'early' | 'unclear', string[]> {
  const early = writes.filter(
    (write) => purposeOf(write) === 'final' || finals.some((pattern) => matchesRequest(pattern, write)),
  );
  const others = writes.filter((write) => !early.includes(write));
  const excuse = (write: Request): RequestPattern | undefined =>
    purposeOf(write) === 'unknown' ? undefined : excuseFor(write, finals);
  const patterns = (list: Request[]): RequestPattern[] =>
    distinctBy(list.flatMap((write) => excuse(write) ?? []));
  return {
    allow: patterns(others.filter((write) => purposeOf(write) !== 'read')),
    reads: patterns(others.filter((write) => purposeOf(write) === 'read')),
    early: namesOf(early),
    unclear: namesOf(others.filter((write) => !excuse(write))),
  };
}
