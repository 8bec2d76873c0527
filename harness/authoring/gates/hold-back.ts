import type { Job } from '../../run/plan/jobs.js';
import { splitRequest, type RequestFacts } from '../../suite/patterns/request-pattern.js';
import type { Actor, Tool } from '../../trace/events.js';
import { isNamedAfter, nameWordsOf, purposeOf, readsFor } from './requests.js';
import { ACTING_ADDRESS, COMMITTING_VERB } from './words.js';

/**
 * Picks the requests that `init` answers itself while it tries `tool`: every write, and each GET that sounds like one.
 * `allowWrites` spares the writes whose names say that they only read or prepare.
 */
export function holdingBack(allowWrites: boolean, tool?: Tool): NonNullable<Job['holdsBack']> {
  const mayPass = (write: RequestFacts, actor: Actor): boolean => {
    const purpose = purposeOf(write);
    // After a press, a write to a cart or one that is named like the tool may be the final one.
    if (actor === 'person')
      return (purpose === 'read' || purpose === 'token') && !(tool && isNamedAfter(write, tool));
    if (tool?.hints.readOnly && readsFor(tool, write)) return true;
    return actor !== 'scenario' && purpose !== 'final' && purpose !== 'unknown';
  };
  return ({ class: kind, facts, outgoing }, actor) => {
    if (kind.is === 'read') return getMayAct(facts, String(outgoing.headers['sec-fetch-dest']), actor);
    // What the drafted suite lists under `reads` is held back like any write.
    if (kind.is === 'ignored' && kind.rule === undefined) return false;
    const isFinal = kind.is === 'write' && kind.final.length > 0;
    return !allowWrites || isFinal || !splitRequest(facts).every((write) => mayPass(write, actor));
  };
}

function getMayAct(request: RequestFacts, destination: string, actor: Actor): boolean {
  const isFetch = destination === 'empty';
  if (actor === 'page' || !(isFetch || (actor === 'person' && destination === 'document'))) return false;
  const words = nameWordsOf(request);
  if (ACTING_ADDRESS.test(words.join('-')) && purposeOf(request) !== 'read') return true;
  return actor === 'person' ? purposeOf(request) === 'final' : COMMITTING_VERB.test(words[0] ?? '');
}
