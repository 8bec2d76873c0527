import { valueAt } from '../../base/json.js';
import { show } from '../../base/text.js';
import { readerFor } from '../../language/reader.js';
import { describeLocator } from '../../suite/patterns/locator.js';
import type { Binding } from '../../suite/schema/expect.js';
import { visibleFields } from '../../trace/element-state.js';
import { eventsOf, type ElementState, type EventOf } from '../../trace/events.js';
import { dataOf } from '../../trace/outcome.js';
import type { Check } from '../findings.js';
import type { StepView } from '../timeline.js';

/** A field of a result, and the place on the page that should show it. */
export interface BoundField {
  binding: Binding;
  /** From the step's last result that has the field. */
  field: { result: EventOf<'result'>; value: unknown } | undefined;
  observed: EventOf<'observation'> | undefined;
}

export function boundFieldsIn(step: StepView): BoundField[] {
  return (step.spec?.expect?.binds ?? []).map((binding) => {
    const fields = step.calls.flatMap(({ event, result, status }) => {
      const fits = (binding.tool ?? event.tool) === event.tool && status?.is !== 'failed';
      const value =
        fits && result?.status === 'completed' ? valueAt(dataOf(result.output), binding.result) : undefined;
      return result && value !== undefined ? [{ result, value }] : [];
    });
    const locator = describeLocator(binding.shows);
    const observed = eventsOf(step.events, 'observation').find(
      (event) => event.of === 'binding' && event.locator === locator,
    );
    return { binding, field: fields.at(-1), observed };
  });
}

/** The text of an element, with the values of its visible fields. */
export function textAt(sight: ElementState): string {
  return [sight.text ?? '', ...visibleFields(sight).flatMap(({ values }) => values)].join(' ').trim();
}

/** The page must show the values that the tool returned. Grounding checks the answer against them. */
export const checkBindings: Check = ({ stepsToCheck, rules }, log) => {
  for (const step of stepsToCheck) {
    if (!step.complete || log.hasFinding(step, 'selection', 'arguments', 'execution')) continue;
    for (const { binding, field, observed } of boundFieldsIn(step)) {
      const [path, place] = [`\`${binding.result}\``, describeLocator(binding.shows)];
      const where = {
        step,
        evidence: [field?.result ?? step.start, observed],
        details: { paths: [binding.result] },
      };
      const fail = (message: string, nextFix: string): void =>
        log.fail({ check: 'execution.binding', message, nextFix, ...where });
      if (!field) {
        fail(
          `No result of this step has ${path}, which is bound to ${place}.`,
          "Put that field back into the tool's result, or correct the binding's path.",
        );
      } else if (!observed) {
        log.skip('execution.binding', `The trace has no observation of ${place}.`);
      } else if (!observed.sight.visible) {
        fail(
          `${path} should be shown at ${place}, but ${observed.sight.problem}.`,
          `Make the page show ${path} where a person can see it.`,
        );
      } else {
        const text = textAt(observed.sight);
        const agrees = readerFor(rules.words).pageShows(text, field.value);
        if (agrees === undefined)
          log.skip('execution.binding', `Whether ${show(text)} shows ${show(field.value)} can't be told.`);
        if (agrees !== false) continue;
        fail(
          `The result has ${path}: ${show(field.value)}, but the page shows ${show(text)} at ${place}.`,
          `Use the same data for ${place} and for the tool's result, and update the page before the tool returns.`,
        );
      }
    }
  }
};
