import { z } from 'zod';
import { locator, objectPattern, oneOrMany, requestPattern, text, valuePattern } from './field-schemas.js';
import { regexProblem } from './value-pattern.js';

export const expectedCall = z.strictObject({
  tool: text,
  args: objectPattern.optional(),
  result: valuePattern.optional(),
  exact: z.boolean().optional(),
  optional: z.boolean().optional(),
});

export type ExpectedCall = z.output<typeof expectedCall>;
export type CallNode = ExpectedCall | { ordered: CallNode[] } | { unordered: CallNode[] };

const callNode: z.ZodType<CallNode> = z.lazy(() =>
  z.union([
    expectedCall,
    z.strictObject({ ordered: z.array(callNode) }),
    z.strictObject({ unordered: z.array(callNode) }),
  ]),
);

export const ASSERTION_TYPES = [
  'equals',
  'contains',
  'icontains',
  'contains-any',
  'contains-all',
  'icontains-any',
  'icontains-all',
  'starts-with',
  'regex',
] as const;

export type AssertionType = (typeof ASSERTION_TYPES)[number];

const assertion = z
  .strictObject({
    type: z.enum([...ASSERTION_TYPES, ...ASSERTION_TYPES.map((type) => `not-${type}` as const)]),
    value: z.union([text, z.array(text).min(1)]),
  })
  .superRefine(({ type, value }, context) => {
    const takesList = /-(?:any|all)$/.test(type);
    const problem =
      Array.isArray(value) && !takesList
        ? 'takes one value, not a list'
        : type.endsWith('regex')
          ? regexProblem(value)
          : undefined;
    if (problem) context.addIssue({ code: 'custom', path: ['value'], message: `\`${type}\` ${problem}` });
  });

export type Assertion = z.output<typeof assertion>;

/** An HTTP status, or a pattern for one. */
export const statusPattern = z.union([z.int().min(100).max(599), objectPattern]);

/** Ties a field of a result, by its dotted path, to the place on the page that shows it. */
const binding = z.strictObject({ result: text, shows: locator, tool: text.optional() });

export type Binding = z.output<typeof binding>;

/** What any step may expect of the page and the server once it has been played. */
export const expectShape = {
  catalog: z.array(text).optional(),
  writes: z.union([z.int().nonnegative(), z.array(requestPattern)]).optional(),
  visible: oneOrMany(locator).optional(),
  binds: oneOrMany(binding).optional(),
  state: z
    .array(z.strictObject({ get: text, status: statusPattern.optional(), body: valuePattern.optional() }))
    .optional(),
};

export const turnExpectation = z.strictObject({
  calls: z.array(callNode).optional(),
  extraCalls: z.enum(['none', 'read-only', 'any']).optional(),
  forbid: z.array(text).optional(),
  asks: z.boolean().optional(),
  answer: z.array(assertion).optional(),
  ...expectShape,
});

export type TurnExpectation = z.output<typeof turnExpectation>;
