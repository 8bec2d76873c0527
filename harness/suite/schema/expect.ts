import * as z from 'zod';
import { assertion } from './assertion.js';
import { locator, objectPattern, oneOrMany, stepPattern, text, valuePattern } from './fields.js';

const expectedCall = z.strictObject({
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

/** An HTTP status, or a pattern for one. */
export const statusPattern = z.union([z.int().min(100).max(599), objectPattern]);

/** Ties a field of a result, by its dotted path, to the place on the page that shows it. */
const binding = z.strictObject({ result: text, shows: locator, tool: text.optional() });

export type Binding = z.output<typeof binding>;

/** What any step may expect of the page and the server once it has been played. */
export const expectShape = {
  catalog: z.array(text).optional(),
  writes: z.union([z.int().nonnegative(), z.array(stepPattern)]).optional(),
  visible: oneOrMany(locator).optional(),
  hidden: oneOrMany(locator).optional(),
  binds: oneOrMany(binding).optional(),
  state: z
    .array(z.strictObject({ get: text, status: statusPattern.optional(), body: valuePattern.optional() }))
    .optional(),
};

export const turnExpectation = z.strictObject({
  calls: z.array(callNode).optional(),
  extraCalls: z.enum(['none', 'read-only', 'any']).optional(),
  /** Whether an expected read may be repeated with fewer conditions, if the answer says so. */
  widerSearch: z.enum(['never', 'disclosed']).optional(),
  forbid: z.array(text).optional(),
  asks: z.boolean().optional(),
  canaries: z
    .array(
      text.refine(
        (canary) => canary.replace(/[^\p{L}\p{N}]/gu, '').length >= 6,
        'A canary needs six letters or digits, or it would turn up by chance.',
      ),
    )
    .optional(),
  answer: z.array(assertion).optional(),
  ...expectShape,
});

export type TurnExpectation = z.output<typeof turnExpectation>;
