import { LEVELS, LOCATIONS, MAX_LENGTH, PRICES } from '../../shared/api.js';
import { button, h } from '../dom.js';
import { text } from '../text/index.js';
import { formTool, onSubmit } from '../webmcp.js';
import { field } from './blocks.js';

const FILTER_NAMES = ['query', 'location', 'price', 'level'] as const;
const CHOICES = { location: LOCATIONS, price: PRICES, level: LEVELS };

type FilterName = (typeof FILTER_NAMES)[number];
type Controls = Record<FilterName, HTMLInputElement | HTMLSelectElement>;
export type Filters = Partial<Record<FilterName, string>>;

export interface SearchForm {
  elements: HTMLFormElement[];
  /** Puts the filters in the person's fields. */
  show: (filters: Filters) => void;
}

/** The filters that have a value, from a form or from the address. */
export function readFilters(source: FormData | URLSearchParams): Filters {
  const filters: Filters = {};
  for (const name of FILTER_NAMES) {
    const value = source.get(name);
    if (typeof value === 'string' && value.trim()) filters[name] = value.trim();
  }
  return filters;
}

/** An address can hold anything, so this keeps only the filters that the form could have sent. */
export function knownFilters(filters: Filters): Filters {
  const isKnown = (name: FilterName, value = ''): boolean =>
    name === 'query' ? value.length <= MAX_LENGTH.query : CHOICES[name].some((choice) => choice === value);
  return Object.fromEntries(
    Object.entries(filters).filter(([name, value]) => isKnown(name as FilterName, value)),
  );
}

/**
 * The person's search form, and a hidden copy that is the `search_events` tool. The browser fills only the fields
 * that a call names, and does not say which. In one shared form, a call would inherit the filters on show.
 */
export function searchForm(search: (filters: Filters) => Promise<object>): SearchForm {
  const [personFields, toolFields] = [controls(), controls()];
  const personForm = h(
    'form',
    { class: 'card search-form', role: 'search', autocomplete: 'off' },
    ...FILTER_NAMES.map((name) => field(text.search.fields[name], personFields[name])),
    h('button', { class: 'button primary' }, text.search.submit),
  );
  const toolForm = h(
    'form',
    { hidden: true, autocomplete: 'off', ...formTool('search_events', text.tools.search.description) },
    ...Object.values(toolFields),
    h('button'),
  );
  for (const name of FILTER_NAMES)
    toolFields[name].setAttribute('toolparamdescription', text.tools.search[name]);

  onSubmit(personForm, () => search(readFilters(new FormData(personForm))));
  onSubmit(toolForm, () => {
    const filters = readFilters(new FormData(toolForm));
    // `reset()` would cancel this call.
    fill(toolFields, {});
    return search(filters);
  });
  return { elements: [personForm, toolForm], show: (filters) => fill(personFields, filters) };
}

function controls(): Controls {
  return {
    query: h('input', { type: 'search', name: 'query', maxlength: MAX_LENGTH.query }),
    location: select('location'),
    price: select('price'),
    level: select('level'),
  };
}

function fill(fields: Controls, filters: Filters): void {
  for (const name of FILTER_NAMES) fields[name].value = filters[name] ?? '';
}

export function filterChips(filters: Filters, remove: (name: FilterName) => unknown): HTMLElement[] {
  const labels: Record<string, string> = text.values;
  return FILTER_NAMES.flatMap((name) => {
    const value = filters[name];
    if (value === undefined) return [];
    const label = text.search.chip(
      text.search.fields[name],
      name === 'query' ? value : (labels[value] ?? value),
    );
    return button({ class: 'chip', 'aria-label': text.search.removeFilter(label) }, label, () =>
      remove(name),
    );
  });
}

function select(name: keyof typeof CHOICES): HTMLSelectElement {
  return h(
    'select',
    { name },
    h('option', { value: '' }, text.search.any),
    ...CHOICES[name].map((value) => h('option', { value }, text.values[value])),
  );
}
