import * as z from 'zod';
import { show } from '../../../base/text.js';
import { FormatError } from '../importer.js';
import type { Entry } from './entries.js';

/** Fields that may be absent. Python's clients write `null` for those. */
export const maybeText = z.string().nullish();
export const maybeList = z.array(z.unknown()).nullish();
export const anything = z.unknown().optional();

/** Content is text or a list of parts in nearly every format. */
export const textOrList = z.union([z.string(), z.array(z.unknown())], 'expected text or a list').nullish();

export function roleAmong<const T extends readonly string[]>(...roles: T): z.ZodType<T[number]> {
  return z.enum(roles, {
    error: ({ input }) => `expected one of ${roles.join(', ')}, received ${show(input, 40)}`,
  });
}

export function parse<T>(schema: z.ZodType<T>, value: unknown): T {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  const { path = [], message = '' } = error.issues[0] ?? {};
  const field = path.length > 0 ? `\`${path.join('.')}\`: ` : '';
  throw new FormatError(`${field}${message.replace(/^Invalid input: /, '')}`);
}

/** Makes a function that validates a value against `shape`, and then reads it. */
export function reader<Shape extends z.ZodRawShape>(
  shape: Shape,
  read: (value: z.infer<z.ZodObject<Shape>>) => Entry[],
): (value: unknown) => Entry[] {
  const schema = z.object(shape);
  return (value) => read(parse(schema, value));
}

/** Reads each item. Errors and unread content get the item's position, such as `message 3`. */
export function readEach(items: unknown[], noun: string, read: (item: unknown) => Entry[]): Entry[] {
  return items.flatMap((item, index) => {
    const place = `${noun} ${index + 1}`;
    try {
      return read(item).map((entry) =>
        entry.kind === 'unread' ? { ...entry, what: `${entry.what} in ${place}` } : entry,
      );
    } catch (error) {
      throw error instanceof FormatError ? new FormatError(`${place}: ${error.message}`) : error;
    }
  });
}
