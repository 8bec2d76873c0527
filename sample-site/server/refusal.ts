import type { ErrorRequestHandler } from 'express';
import type { z } from 'zod';
import type { Language, RefusalCode } from '../shared/api.js';
import { languageOf } from './language.js';
import { REFUSALS } from './refusal-table.js';

/** Thrown by any rule that says no. It reaches the client as `{ code, message }`. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly fields: string[];

  constructor(code: RefusalCode, fields: string[] = []) {
    super(code);
    this.code = code;
    this.fields = fields;
  }
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const fields = parsed.error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys : issue.path.slice(0, 1).map(String),
  );
  throw new Refusal('INVALID_INPUT', [...new Set(fields)]);
}

export const answerWithRefusal: ErrorRequestHandler = (error: unknown, request, response, _next) => {
  const refusal = asRefusal(error);
  response
    .status(REFUSALS[refusal.code].status)
    .json({ code: refusal.code, message: messageOf(refusal, languageOf(request)) });
};

function messageOf({ code, fields }: Refusal, language: Language): string {
  const message = REFUSALS[code][language];
  return fields.length > 0 ? `${message} (${fields.join(', ')})` : message;
}

function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  // Express gives a 4xx status to its errors about a request, such as broken JSON.
  if (error instanceof Error && 'status' in error && Number(error.status) < 500) {
    return new Refusal('INVALID_INPUT');
  }
  console.error(error);
  return new Refusal('TEMPORARY_FAILURE');
}
