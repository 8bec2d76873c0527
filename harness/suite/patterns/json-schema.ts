import { Ajv, type Options, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { firstLineOf } from '../../base/errors.js';
import { getOrAdd } from '../../base/group.js';
import { leaves } from '../../base/json.js';
import { testPattern } from '../../base/regex.js';

const MAX_CACHED = 500;

/** A page's patterns run under a time limit. Some are valid only with a form's flag, `v`, and some only with none. */
function timedRegExp(source: string, flags: string): { test: (text: string) => boolean; toString(): string } {
  const withFlags = (tried: string): RegExp | undefined => {
    try {
      return new RegExp(source, tried);
    } catch {
      return undefined;
    }
  };
  const pattern = withFlags(flags) ?? withFlags('v') ?? new RegExp(source);
  return { test: (text) => testPattern(pattern, text), toString: () => String(pattern) };
}

const OPTIONS: Options = {
  // Real pages use unknown keywords and formats, which are only annotations.
  strict: false,
  logger: false,
  meta: false,
  validateSchema: false,
  allErrors: true,
  ownProperties: true,
  multipleOfPrecision: 9,
  code: { regExp: Object.assign(timedRegExp, { code: 'timedRegExp' }) },
  // Forms and most sites take a time with no zone, which the strict formats refuse.
  formats: { date: fullFormats.date, email: fullFormats.email, uri: fullFormats.uri, uuid: fullFormats.uuid },
};

const validators = new Map<string, ValidateFunction | string>();

/** A JSON Schema from a page or a suite, compiled, or why it can't be. */
export function validatorFor(schema: Record<string, unknown>): ValidateFunction | string {
  if (validators.size > MAX_CACHED) validators.clear();
  return getOrAdd(validators, JSON.stringify(schema), () => compile(schema));
}

function compile({
  $schema: _draft,
  $async: _async,
  ...schema
}: Record<string, unknown>): ValidateFunction | string {
  let problem = '';
  // Pages rarely name their draft. The two drafts differ only in schemas that one of them can't compile.
  for (const Draft of [Ajv2020, Ajv]) {
    try {
      return new Draft({ ...OPTIONS, formats: { ...OPTIONS.formats, ...patternFormats(schema) } }).compile(
        schema,
      );
    } catch (error) {
      problem = firstLineOf(error);
    }
  }
  return problem;
}

/** For a time, month, week or colour field, Chromium puts a regular expression in `format`. */
export function isPatternFormat(format: unknown): format is string {
  return typeof format === 'string' && /^\^.*\$$/.test(format);
}

function patternFormats(schema: unknown): Options['formats'] {
  const sources = leaves(schema).flatMap(([key, value]) =>
    key === 'format' && isPatternFormat(value) ? value : [],
  );
  return Object.fromEntries(sources.map((source) => [source, timedRegExp(source, 'u').test]));
}

let metaValidators: Ajv[] | undefined;

/** How a schema breaks the rules of JSON Schema itself, in every draft. This is stricter than `validatorFor`. */
export function schemaProblem({ $schema: _draft, ...schema }: Record<string, unknown>): string | undefined {
  metaValidators ??= [Ajv2020, Ajv].map((Draft) => new Draft({ strict: false, logger: false }));
  const errors = metaValidators.map((ajv) =>
    ajv.validateSchema(schema) === true ? undefined : ajv.errors?.[0],
  );
  const [first] = errors;
  if (first && !errors.includes(undefined))
    return `\`${first.instancePath.slice(1).replaceAll('/', '.')}\` ${first.message}`;
  const compiled = validatorFor(schema);
  return typeof compiled === 'string' ? compiled : undefined;
}
