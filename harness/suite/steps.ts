import { describeLocator } from './locator.js';
import { patternKey } from './request-pattern.js';
import type { Step } from './step-schema.js';

/** A step in a few words. A filled value is left out: it may be a password. */
export function labelOf(step: Step): string {
  return `${actionOf(step)}${personOf(step) === undefined ? '' : ` (as ${personOf(step)})`}`;
}

function actionOf(step: Step): string {
  if ('user' in step) return 'user';
  if ('confirm' in step) return `confirm ${step.confirm}`;
  if ('decline' in step) return `decline ${step.decline}`;
  if ('goto' in step) return step.goto === '' ? 'look at the page' : `go to ${step.goto}`;
  if ('click' in step) return `click ${describeLocator(step.click)}`;
  if ('fill' in step) return `fill ${describeLocator(step.fill)}`;
  if ('race' in step) return `race: ${step.race.map(labelOf).join(', ')}`;
  if ('call' in step) return `call ${step.call.tool}`;
  if ('fault' in step) return `answer ${patternKey(step.fault.request)} with ${step.fault.status}`;
  return 'resend' in step ? `resend ${patternKey(step.resend)}` : step.request;
}

/** The other person in whose session a step is played. Undefined is the user. */
export function personOf(played: Step): string | undefined {
  return 'as' in played ? played.as : undefined;
}

/** The gates that a step confirms or declines, each with the person who does so. */
export function decisionsOf(played: Step): { gate: string; person: string | undefined }[] {
  if ('race' in played) return played.race.flatMap(decisionsOf);
  const gate = 'confirm' in played ? played.confirm : 'decline' in played ? played.decline : undefined;
  return gate === undefined ? [] : [{ gate, person: personOf(played) }];
}
