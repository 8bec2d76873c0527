import type { JsonObject } from '../../base/json.js';
import { BY_FORMAT } from '../../suite/sample-values.js';
import type { BrowserSession } from '../session.js';

/** A form's schema leaves out that a field takes an email address, a date after some day or a step. This asks the form. */
export async function formExamples({ catalog, targets }: BrowserSession, name: string): Promise<JsonObject> {
  const entry = catalog.find(name);
  const realm = entry?.tool.kind === 'form' ? targets.documentIn(entry.frameId) : undefined;
  const usual = Object.fromEntries(Object.entries(BY_FORMAT).map(([format, make]) => [format, make()]));
  const expression = `(${acceptedValues.toString()})(...${JSON.stringify([entry?.tool.name, usual])})`;
  return (realm && (await targets.evaluate<JsonObject>(realm, expression))) ?? {};
}

/** A value for each field that would refuse plain text. It is sent as source text. */
function acceptedValues(toolName: string, usual: Record<string, string>): JsonObject {
  const form = [...document.querySelectorAll('form')].find(
    (each) => each.getAttribute('toolname') === toolName,
  );
  const valueFor = (field: Element): unknown => {
    if (field instanceof HTMLSelectElement && !field.multiple)
      return [...field.options].find((option) => option.value !== '' && !option.matches(':disabled'))?.value;
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return undefined;
    const isNumber = ['number', 'range'].includes(field.type);
    const first = isNumber ? '1' : usual[field.type];
    if (first === undefined) {
      const text = 'sample'
        .padEnd(Math.min(field.minLength, 10_000), 'x')
        .slice(0, field.maxLength > 0 ? field.maxLength : undefined);
      return text === 'sample' || field.hasAttribute('pattern') ? undefined : text;
    }
    const probe = field.cloneNode() as HTMLInputElement;
    for (const candidate of [first, probe.min, probe.max]) {
      probe.value = candidate;
      if (probe.validity.stepMismatch) probe.stepUp();
      if (probe.value !== '' && probe.validity.valid) return isNumber ? probe.valueAsNumber : probe.value;
    }
    return undefined;
  };
  return Object.fromEntries(
    [...(form?.elements ?? [])].map((field) => [field.getAttribute('name') ?? '', valueFor(field)]),
  );
}
