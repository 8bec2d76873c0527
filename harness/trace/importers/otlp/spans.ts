import * as z from 'zod';
import { isList, isObject, parseJson, valueAt, type JsonObject } from '../../../base/json.js';
import { objectsIn } from '../common/envelope.js';
import { anything, maybeText, parse } from '../common/shapes.js';

export interface SpanEvent {
  name: string;
  /** Its attributes, and its body if it is a log record. */
  fields: JsonObject;
}

export interface Span {
  traceId: string;
  id: string;
  parent: Span | undefined;
  name: string;
  /** In nanoseconds. */
  start: number;
  end: number;
  attributes: JsonObject;
  events: SpanEvent[];
  /** Set if it ended in an error. It may be empty. */
  error: string | undefined;
}

const list = <T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const text = maybeText.transform((value) => value ?? '');
const time = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => Number(value) || 0);
const attributes = z.array(z.unknown()).nullish().transform(fieldsOf);

const span = z.object({
  traceId: text,
  spanId: text,
  parentSpanId: text,
  name: text,
  startTimeUnixNano: time,
  endTimeUnixNano: time,
  attributes,
  events: list(z.object({ name: text, attributes })),
  status: z.object({ code: anything, message: maybeText }).nullish(),
});
const scopes = list(z.object({ spans: list(span) }));
const resources = list(z.object({ scopeSpans: scopes, instrumentationLibrarySpans: scopes }));
const logRecord = z.object({ traceId: text, spanId: text, eventName: maybeText, attributes, body: anything });
const document = z.object({
  resourceSpans: resources,
  batches: resources,
  resourceLogs: list(z.object({ scopeLogs: list(z.object({ logRecords: list(logRecord) })) })),
});

/** Whether a value is an export of OTLP. A collector writes logs and metrics to the same file as spans. */
export function isExport(value: unknown): boolean {
  if (!isObject(value) || 'messages' in value) return false;
  const inner = unwrapped(value);
  return ['resourceSpans', 'batches', 'resourceLogs', 'resourceMetrics'].some((key) =>
    isList(valueAt(inner, key)),
  );
}

/** The spans of some exports, each once and in the order in which they began, with their log records as events. */
export function spansIn(exports: unknown[]): Span[] {
  const documents = exports.map((each) => parse(document, unwrapped(each)));
  const all = documents
    .flatMap(({ resourceSpans, batches }) => [...resourceSpans, ...batches])
    .flatMap((resource) => [...resource.scopeSpans, ...resource.instrumentationLibrarySpans])
    .flatMap(({ spans }) => spans);
  const keyed = all.map((each, index) => [`${each.traceId} ${each.spanId || `#${index}`}`, each] as const);
  const byKey = new Map(keyed.map(([key, each]) => [key, spanOf(each)]));
  for (const [key, { traceId, parentSpanId }] of keyed) {
    const child = byKey.get(key);
    if (child) child.parent = byKey.get(`${traceId} ${parentSpanId}`);
  }
  const records = documents.flatMap(({ resourceLogs }) =>
    resourceLogs.flatMap(({ scopeLogs }) => scopeLogs.flatMap(({ logRecords }) => logRecords)),
  );
  for (const { traceId, spanId, eventName, attributes: fields, body } of records) {
    const name = eventName ?? fields['event.name'];
    const given = jsonOf(valueOf(body));
    if (typeof name === 'string')
      byKey
        .get(`${traceId} ${spanId}`)
        ?.events.push({ name, fields: { ...fields, ...(isObject(given) && given) } });
  }
  return [...byKey.values()].toSorted((a, b) => a.start - b.start || b.end - a.end);
}

export function ancestorsOf(child: Span): Span[] {
  const found = new Set<Span>();
  for (let each = child.parent; each && each !== child && !found.has(each); each = each.parent)
    found.add(each);
  return [...found];
}

/** The first of these attributes that holds text. */
export function textIn({ attributes: all }: Span, ...keys: string[]): string | undefined {
  return keys
    .map((key) => all[key])
    .find((value): value is string => typeof value === 'string' && value !== '');
}

/** An attribute may hold a structure, or the JSON of one. */
export function jsonOf(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;
}

/** Tempo's second API puts the export under `trace`. */
function unwrapped(value: unknown): unknown {
  return valueAt(value, 'trace') ?? value;
}

function spanOf(given: z.infer<typeof span>): Span {
  const { status, events, attributes: fields } = given;
  const thrown = events.find(({ name }) => name === 'exception')?.attributes['exception.message'];
  const failed = status?.code === 2 || status?.code === 'STATUS_CODE_ERROR' || Boolean(fields['error.type']);
  const reasons = [status?.message, thrown, fields['error.type']];
  return {
    traceId: given.traceId,
    id: given.spanId,
    parent: undefined,
    name: given.name,
    start: given.startTimeUnixNano,
    end: Math.max(given.startTimeUnixNano, given.endTimeUnixNano),
    attributes: fields,
    events: events.map((event) => ({ name: event.name, fields: event.attributes })),
    error: failed
      ? (reasons.find((each): each is string => typeof each === 'string' && each !== '') ?? '')
      : undefined,
  };
}

function fieldsOf(pairs: unknown): JsonObject {
  return Object.fromEntries(
    objectsIn(pairs).flatMap(({ key, value }) => (typeof key === 'string' ? [[key, valueOf(value)]] : [])),
  );
}

/** OTLP's `AnyValue` as plain data. */
function valueOf(value: unknown): unknown {
  if (!isObject(value)) return value;
  const { stringValue, boolValue, intValue, doubleValue, bytesValue, arrayValue, kvlistValue } = value;
  if (isObject(arrayValue)) return objectsIn(arrayValue['values']).map(valueOf);
  if (isObject(kvlistValue)) return fieldsOf(kvlistValue['values']);
  const isExact = typeof intValue === 'string' && Number.isSafeInteger(Number(intValue));
  return (
    stringValue ?? boolValue ?? doubleValue ?? bytesValue ?? (isExact ? Number(intValue) : intValue) ?? null
  );
}
