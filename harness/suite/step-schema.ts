import { z } from 'zod';
import { expectShape, statusPattern, turnExpectation } from './expect-schema.js';
import {
  checkLocator,
  locator,
  locatorShape,
  oneOrMany,
  requestLine,
  requestPattern,
  text,
  valuePattern,
} from './field-schemas.js';

const scriptCall = z.strictObject({ tool: text, args: z.record(z.string(), z.unknown()).optional() });

export const turnShape = {
  user: text,
  /** Pinned values, or stages, that this message asks to change. */
  changes: oneOrMany(text).optional(),
  expect: turnExpectation.optional(),
  script: z
    .strictObject({
      calls: z.array(scriptCall).optional(),
      answer: z.union([z.string(), text]).optional(),
      fillRequired: z.boolean().optional(),
    })
    .optional(),
};

/** `as` plays the step in another person's session. */
const person = { as: text.optional() };
const common = { ...person, expect: z.strictObject(expectShape).optional() };

const confirm = { confirm: text };
const request = {
  request: requestLine,
  headers: z.record(z.string(), text).optional(),
  body: z.unknown().optional(),
};
const reply = z.strictObject({
  ...expectShape,
  status: statusPattern.optional(),
  body: valuePattern.optional(),
});

export const step = z.union([
  z.strictObject(turnShape),
  z.strictObject({
    ...confirm,
    ...person,
    probe: z.union([z.boolean(), z.strictObject({ as: text })]).optional(),
    expect: z.strictObject({ ...expectShape, status: statusPattern.optional() }).optional(),
  }),
  z.strictObject({ decline: text, ...common }),
  z.strictObject({ goto: text, ...common }),
  z.strictObject({ click: locator, ...common }),
  z.strictObject({
    fill: z
      .strictObject({ ...locatorShape, value: z.union([z.string(), z.boolean(), text]) })
      .superRefine(checkLocator),
    ...common,
  }),
  z.strictObject({ call: scriptCall.extend({ result: valuePattern.optional() }), ...common }),
  z.strictObject({
    fault: z.strictObject({
      request: requestPattern,
      status: z.int().min(200).max(599),
      body: z.unknown().optional(),
      times: z.int().positive().optional(),
    }),
    ...common,
  }),
  z.strictObject({ ...request, ...person, save: text.optional(), expect: reply.optional() }),
  z.strictObject({ resend: requestPattern, ...person, expect: reply.optional() }),
  z.strictObject({
    race: z
      .array(z.union([z.strictObject({ ...confirm, ...person }), z.strictObject({ ...request, ...person })]))
      .min(2),
    expect: z.strictObject({ ...expectShape, winners: z.int().nonnegative() }),
  }),
]);

export type Step = z.output<typeof step>;

/** The step that has this key, such as `StepWith<'confirm'>`. */
export type StepWith<Key extends string> = Extract<Step, Record<Key, unknown>>;
export type Turn = StepWith<'user'>;
