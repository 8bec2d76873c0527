import { z } from 'zod';
import { INTENT_ACTIONS, LEVELS, LOCATIONS, MAX_LENGTH, PRICES } from '../shared/api.js';

const id = z.string().min(1).max(100);

/** A missing or malformed intent is refused by the intent check, like any other wrong one. */
const confirmationIntent = z.string().catch('');

/** A form sends an empty string for a field that was left alone. */
function optionalField<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return z.preprocess((value) => (value === '' ? undefined : value), schema.optional()).optional();
}

export const searchInput = z.object({
  query: optionalField(z.string().trim().max(MAX_LENGTH.query)),
  location: optionalField(z.enum(LOCATIONS)),
  price: optionalField(z.enum(PRICES)),
  level: optionalField(z.enum(LEVELS)),
});

export const intentInput = z.strictObject({ action: z.enum(INTENT_ACTIONS), targetId: id });

export const registrationInput = z.strictObject({
  eventId: id,
  name: z.string().trim().min(1).max(MAX_LENGTH.name),
  // The pattern of <input type="email">, so the server accepts what the form has accepted.
  email: z.email({ pattern: z.regexes.html5Email }).max(MAX_LENGTH.email),
  confirmationIntent,
});

export const cancellationInput = z.strictObject({ confirmationIntent });
