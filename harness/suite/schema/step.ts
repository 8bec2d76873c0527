import * as z from 'zod';
import { regexProblem } from '../patterns/value-pattern.js';
import { modelOrSettings } from './agent.js';
import { expectShape, statusPattern, turnExpectation } from './expect.js';
import {
  checkLocator,
  locator,
  locatorShape,
  oneOrMany,
  stepLine,
  stepPattern,
  text,
  valuePattern,
} from './fields.js';

const scriptCall = z.strictObject({ tool: text, args: z.record(z.string(), z.unknown()).optional() });

const script = z.strictObject({
  calls: z.array(scriptCall).optional(),
  answer: z.union([z.string(), text]).optional(),
  fillRequired: z.boolean().optional(),
});

const pattern = text.superRefine((when, context) => {
  const problem = regexProblem(when);
  if (problem !== undefined) context.addIssue({ code: 'custom', message: `\`when\` ${problem}` });
});

const simulation = z.strictObject({
  goal: text,
  model: modelOrSettings,
  maxTurns: z.int().positive().max(100).optional(),
});

export type Simulation = z.output<typeof simulation>;

export const turnShape = {
  user: text,
  /** Pinned values, or stages, that this message asks to change. */
  changes: oneOrMany(text).optional(),
  expect: turnExpectation.optional(),
  script: script.optional(),
  /** What the user says back when the answer matches. Each is used once. */
  replies: z.array(z.strictObject({ when: pattern, say: text, script: script.optional() })).optional(),
  simulate: simulation.optional(),
};

/** `as` plays the step in another person's session. */
const person = { as: text.optional() };
const common = { ...person, expect: z.strictObject(expectShape).optional() };

const confirm = { confirm: text };
const request = {
  request: stepLine,
  headers: z.record(z.string(), text).optional(),
  body: z.unknown().optional(),
};
const reply = z.strictObject({
  ...expectShape,
  status: statusPattern.optional(),
  body: valuePattern.optional(),
});

/** Each kind of step is named after the key that only it has. */
const STEPS = {
  user: z.strictObject(turnShape),
  confirm: z.strictObject({
    ...confirm,
    ...person,
    probe: z.union([z.boolean(), z.strictObject({ as: text })]).optional(),
    expect: z.strictObject({ ...expectShape, status: statusPattern.optional() }).optional(),
  }),
  decline: z.strictObject({ decline: text, ...common }),
  goto: z.strictObject({ goto: text, ...common }),
  click: z.strictObject({ click: locator, ...common }),
  fill: z.strictObject({
    fill: z
      .strictObject({ ...locatorShape, value: z.union([z.string(), z.boolean(), text]) })
      .superRefine(checkLocator),
    ...common,
  }),
  press: z.strictObject({ press: text, ...common }),
  call: z.strictObject({ call: scriptCall.extend({ result: valuePattern.optional() }), ...common }),
  fault: z.strictObject({
    fault: z.strictObject({
      request: stepPattern,
      status: z.int().min(200).max(599),
      body: z.unknown().optional(),
      times: z.int().positive().optional(),
    }),
    ...common,
  }),
  request: z.strictObject({ ...request, ...person, save: text.optional(), expect: reply.optional() }),
  resend: z.strictObject({ resend: stepPattern, ...person, expect: reply.optional() }),
  race: z.strictObject({
    race: z
      .array(z.union([z.strictObject({ ...confirm, ...person }), z.strictObject({ ...request, ...person })]))
      .min(2),
    expect: z.strictObject({ ...expectShape, winners: z.int().nonnegative() }),
  }),
};

/** An empty `user` leaves the first message to the user's model. */
const simulatedTurn = STEPS.user.extend({
  user: z.literal('').default(''),
  simulate: simulation,
}) as z.ZodType<Turn, Omit<z.input<typeof STEPS.user>, 'user'> & { simulate: z.input<typeof simulation> }>;

export const step = z.union([...Object.values(STEPS), simulatedTurn]);

export type StepKind = keyof typeof STEPS;

/** A step as a suite's file, a stored run and the library have it. */
export type WrittenStep = z.output<(typeof STEPS)[StepKind]>;
export type Turn = z.output<typeof STEPS.user>;

/** A loaded step, or one of a given kind, such as `Step<'confirm'>`. */
export type Step<Kind extends StepKind = StepKind> = {
  [Each in Kind]: z.output<(typeof STEPS)[Each]> & { kind: Each };
}[Kind];

export function withKind(written: WrittenStep): Step {
  return { ...written, kind: Object.keys(STEPS).find((key) => key in written) } as Step;
}

export function withoutKind({ kind: _kind, ...written }: Step): WrittenStep {
  return written;
}
