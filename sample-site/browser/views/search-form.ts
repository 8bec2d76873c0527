import { LEVELS, LOCATIONS, MAX_LENGTH, PRICES } from '../../shared/api.js';
import { button, h } from '../dom.js';
import { text } from '../text/index.js';
import { formTool, onSubmit } from '../webmcp.js';
import { field } from './blocks.js';

const FILTER_NAMES = ['query', 'location', 'price', 'level'] as const;
const CHOICES = { location: LOCATIONS, price: PRICES, level: LEVELS };

type FilterName = (typeof FILTER_NAMES)[number];
export type Filters = Partial<Record<FilterName, string>>;

export interface SearchForm {
  element: HTMLFormElement;
  clearField: (name: FilterName) => void;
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

/** The search form, which is also the `search_events` tool. */
export function searchForm(search: (filters: Filters) => Promise<object>): SearchForm {
  const controls = {
    query: h('input', {
      type: 'search',
      name: 'query',
      maxlength: MAX_LENGTH.query,
      toolparamdescription: text.tools.search.query,
    }),
    location: select('location'),
    price: select('price'),
    level: select('level'),
  };
  const element = h(
    'form',
    {
      class: 'card search-form',
      role: 'search',
      autocomplete: 'off',
      ...formTool('search_events', text.tools.search.description),
    },
    ...FILTER_NAMES.map((name) => field(text.search.fields[name], controls[name])),
    h('button', { class: 'button primary' }, text.search.submit),
  );

  function clearField(name: FilterName): void {
    controls[name].value = '';
  }

  onSubmit(element, (byAgent) => {
    const filters = readFilters(new FormData(element));
    // The browser fills only the fields that a call names, and fires no event for a value that is already
    // there. So "left out" looks just like "same again", unless the fields are empty before the next call.
    // `reset()` would cancel this call. The chips go on showing the filters.
    if (byAgent) FILTER_NAMES.forEach(clearField);
    return search(filters);
  });
  return { element, clearField };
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
    { name, toolparamdescription: text.tools.search[name] },
    h('option', { value: '' }, text.search.any),
    ...CHOICES[name].map((value) => h('option', { value }, text.values[value])),
  );
}
