import type { JsonObject } from '../base/json.js';
import { describeLocator } from './patterns/locator.js';
import { describePattern } from './patterns/request-pattern.js';
import { fillVariables } from './patterns/template.js';
import { withKind, type Step, type StepKind } from './schema/step.js';
import type { Suite } from './schema/suite.js';

/** A filled value is left out, since it may be a password. */
const LABELS: { [Kind in StepKind]: (step: Step<Kind>) => string } = {
  user: () => 'user',
  confirm: ({ confirm }) => `confirm ${confirm}`,
  decline: ({ decline }) => `decline ${decline}`,
  goto: ({ goto }) => (goto === '' ? 'look at the page' : `go to ${goto}`),
  click: ({ click }) => `click ${describeLocator(click)}`,
  fill: ({ fill }) => `fill ${describeLocator(fill)}`,
  press: ({ press }) => `press ${press}`,
  call: ({ call }) => `call ${call.tool}`,
  fault: ({ fault }) => `answer ${describePattern(fault.request)} with ${fault.status}`,
  request: ({ request }) => request,
  resend: ({ resend }) => `resend ${describePattern(resend)}`,
  race: ({ race }) => `race: ${race.map(withKind).map(labelOf).join(', ')}`,
};

/** A step in a few words. Traces store it, and `check` compares it, so a kind's label must not change. */
export function labelOf(step: Step): string {
  const action = <Kind extends StepKind>(each: Step<Kind>): string => LABELS[each.kind](each);
  const person = personOf(step);
  return `${action(step)}${person === undefined ? '' : ` (as ${person})`}`;
}

/** The other person in whose session a step is played. Undefined is the user. */
export function personOf(step: Step | undefined): string | undefined {
  return step && 'as' in step ? step.as : undefined;
}

/** The gates that a step confirms or declines, each with the person who does so. */
export function decisionsOf(step: Step): { gate: string; person: string | undefined }[] {
  if (step.kind === 'race') return step.race.map(withKind).flatMap(decisionsOf);
  if (step.kind === 'confirm') return [{ gate: step.confirm, person: step.as }];
  return step.kind === 'decline' ? [{ gate: step.decline, person: step.as }] : [];
}

/** A copy of a suite with each step changed, as by `withKind` or `withoutKind`. */
export function mapSteps<From, To>(suite: Suite<From>, change: (step: From) => To): Suite<To> {
  const scenarios = suite.scenarios.map((each) => ({
    ...each,
    setup: each.setup.map(change),
    steps: each.steps.map(change),
  }));
  return { ...suite, scenarios };
}

/** A step whose request patterns are filled from the replies that earlier steps have saved. */
export function withSavedValues(step: Step, saved: JsonObject): Step {
  if (Object.keys(saved).length === 0) return step;
  const fill = <T>(value: T): T => fillVariables(value, saved) as T;
  const { expect } = step;
  const filled = (
    expect?.writes ? { ...step, expect: { ...expect, writes: fill(expect.writes) } } : step
  ) as Step;
  if (filled.kind === 'resend') return { ...filled, resend: fill(filled.resend) };
  if (filled.kind !== 'fault') return filled;
  return { ...filled, fault: { ...filled.fault, request: fill(filled.fault.request) } };
}
