import { scriptedAgent } from '../../agents/scripted.js';
import { mapValues, type JsonObject } from '../../base/json.js';
import { makeAttempt } from '../../run/attempt/make-attempt.js';
import { withEnvironment } from '../../run/plan/environment.js';
import { plannedOf } from '../../run/plan/planned.js';
import { emptySuite } from '../../suite/empty.js';
import { escapeReferences } from '../../suite/environment.js';
import type { RequestPattern } from '../../suite/patterns/request-pattern.js';
import { requestPattern } from '../../suite/schema/fields.js';
import { gate } from '../../suite/schema/gate.js';
import { step, withKind } from '../../suite/schema/step.js';
import type { Scenario } from '../../suite/schema/suite.js';
import { Secrets } from '../../trace/secrets.js';
import type { Visitor } from './visit.js';

/** A scenario as it is written in a suite: with `steps`, or with the keys of its only turn. */
export interface WrittenScenario {
  id: string;
  path?: string | undefined;
  steps?: JsonObject[];
  user?: string;
  expect?: JsonObject;
}

/** Makes one attempt at a scenario, as `run` would with these gates and reads. */
export function tryOut(
  { id, path, steps: written, ...turn }: WrittenScenario,
  { gates = {}, reads = [] }: { gates?: Record<string, JsonObject>; reads?: RequestPattern[] },
  { run, site, holdsBack }: Visitor,
): ReturnType<typeof makeAttempt> {
  const steps = (written ?? [turn]).map((each) =>
    // A scenario that only expects something just opens its page.
    withKind('user' in each || written ? step.parse(each) : { goto: '', ...each }),
  );
  const scenario: Scenario = { id, path, tags: [], vars: {}, setup: [], steps };
  const suite = {
    ...emptySuite({ ...site, url: escapeReferences(site.url) }),
    gates: mapValues(gates, (each) => gate.parse(each)),
    writes: { ignore: reads.map((each) => requestPattern.parse(each)), also: [] },
  };
  const job = { suite, scenario, agent: scriptedAgent, attempt: 1 };
  const planned = plannedOf(job, id, { release: 'init', revision: 'init' }, new Secrets());
  return makeAttempt(run, { ...withEnvironment(job), holdsBack }, planned);
}
