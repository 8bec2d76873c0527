import * as z from 'zod';
import { withoutReferences } from '../environment.js';
import { ANY_REQUEST, lineProblem } from '../patterns/request-pattern.js';
import { withoutPlaceholders } from '../patterns/template.js';
import { patternProblems } from '../patterns/value-pattern.js';

/** Text, where YAML may have read `1` or `2027` as a number. */
export const text = z.union([z.string().min(1), z.number()]).transform(String);

export function oneOrMany<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> {
  return z.union([z.array(item), item.transform((value) => [value])]);
}

function checkPattern(pattern: unknown, context: z.RefinementCtx): void {
  for (const problem of patternProblems(pattern)) context.addIssue({ code: 'custom', ...problem });
}

export const valuePattern = z.unknown().superRefine(checkPattern);
export const objectPattern = z.record(z.string(), z.unknown()).superRefine(checkPattern);

function lineSchema(withStandIns: (line: string) => string): z.ZodString {
  return z.string().superRefine((line, context) => {
    const message = lineProblem(line, withStandIns(line));
    if (message !== undefined) context.addIssue({ code: 'custom', message });
  });
}

// oxlint-disable-next-line typescript/explicit-function-return-type -- the suite's types are inferred from it
function patternSchema(line: z.ZodString) {
  return z.union([
    line,
    z.strictObject({ request: line, body: valuePattern.optional(), headers: objectPattern.optional() }),
    z.strictObject({
      operation: z.string().min(1),
      request: line.default(ANY_REQUEST),
      body: valuePattern.optional(),
    }),
  ]);
}

/** In a suite's rules nothing is filled in. */
export const requestPattern = patternSchema(lineSchema((line) => line));

/** A request pattern of a loaded suite, where each has a `request`. */
export type LoadedPattern = z.output<typeof requestPattern>;

export const resetLine = lineSchema((line) => withoutReferences(line, '/'));

/** In a step, `${NAME}` and `{{ path }}` may stand for any part of the address. */
export const stepLine = lineSchema((line) => withoutPlaceholders(withoutReferences(line, '/'), '/'));
export const stepPattern = patternSchema(stepLine);

/** A list gives alternatives, such as a button's name in each language. */
const wording = z.union([text, z.array(text).min(1)]);

export const locatorShape = {
  role: z.string().min(1).optional(),
  name: wording.optional(),
  text: wording.optional(),
  label: wording.optional(),
  testId: text.optional(),
  css: z.string().min(1).optional(),
};

export type Locator = z.output<z.ZodObject<typeof locatorShape>>;

export function checkLocator(locator: Locator, context: z.RefinementCtx): void {
  const kinds = [locator.role, locator.text, locator.label, locator.testId, locator.css];
  if (kinds.filter((kind) => kind !== undefined).length === 1 && (!locator.name || locator.role)) return;
  context.addIssue({
    code: 'custom',
    message: 'A locator is one of `{ role, name }`, `{ text }`, `{ label }`, `{ testId }` and `{ css }`.',
  });
}

export const locator = z.strictObject(locatorShape).superRefine(checkLocator);
