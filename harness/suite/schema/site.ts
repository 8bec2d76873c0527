import * as z from 'zod';
import { hasReference } from '../environment.js';
import { variables } from './agent.js';
import { oneOrMany, requestPattern, resetLine, text } from './fields.js';

function formatsWith(locale: string, timeZone?: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat(locale, { timeZone }));
  } catch {
    return false;
  }
}

const isLocale = (locale: string): boolean => hasReference(locale) || formatsWith(locale);
const isTimeZone = (zone: string): boolean => hasReference(zone) || formatsWith('en', zone);

export const site = z.strictObject({
  url: z.string().optional(),
  start: z.string().min(1).optional(),
  cwd: z.string().min(1).optional(),
  env: variables.optional(),
  headers: z.record(z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/), text).optional(),
  /** Requests that only read, though they are sent as writes are. */
  reads: oneOrMany(requestPattern).optional(),
  reset: resetLine.optional(),
  perWorker: z.boolean().optional(),
  version: z.string().min(1).optional(),
  selfSigned: z.boolean().optional(),
  storageState: z.string().min(1).optional(),
  locale: z.string().refine(isLocale, '`locale` must be a language tag, such as en-GB or zh-TW.').optional(),
  timezoneId: z
    .string()
    .refine(isTimeZone, '`timezoneId` must be a zone such as Asia/Taipei or UTC.')
    .optional(),
  viewport: z
    .strictObject({ width: z.int().min(100).max(8000), height: z.int().min(100).max(8000) })
    .optional(),
});
