import * as z from 'zod';
import { statusPattern } from './expect.js';
import { locator, oneOrMany, requestPattern, text, valuePattern } from './fields.js';

export const guard = z.union([
  z.strictObject({ header: text }),
  z.strictObject({ body: text }),
  z.strictObject({ query: text }),
  z.strictObject({ cookie: text }),
]);

export const gate = z.strictObject({
  tool: text,
  write: oneOrMany(requestPattern),
  allow: oneOrMany(requestPattern).optional(),
  shows: z.union([locator, z.strictObject({ native: z.literal('confirm') })]).optional(),
  confirm: locator.optional(),
  decline: locator.optional(),
  displays: z.array(text).optional(),
  carries: z.array(text).optional(),
  guards: z
    .strictObject({ session: guard.optional(), csrf: guard.optional(), intent: guard.optional() })
    .optional(),
  refusal: z
    .strictObject({
      status: statusPattern.optional(),
      body: valuePattern.optional(),
      location: text.optional(),
    })
    .refine(
      (refusal) => Object.keys(refusal).length > 0,
      'A refusal needs a `status`, a `body` or a `location`.',
    )
    .optional(),
  idempotent: z.boolean().optional(),
});
