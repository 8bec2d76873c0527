import type { Step, StepKind } from '../../suite/schema/step.js';
import { click, fill } from './click-and-fill.js';
import { confirm, decline } from './confirm-and-decline.js';
import { goto } from './goto.js';
import type { StepHandler } from './handler.js';
import { fault, request, resend } from './network.js';
import { press } from './press.js';
import { race } from './race.js';
import { call, user } from './turn-and-call.js';

const HANDLERS: { [Kind in StepKind]: StepHandler<Kind> } = {
  user,
  call,
  confirm,
  decline,
  race,
  goto,
  click,
  fill,
  press,
  fault,
  request,
  resend,
};

export function handlerOf<Kind extends StepKind>(step: Step<Kind>): StepHandler<Kind> {
  return HANDLERS[step.kind];
}
