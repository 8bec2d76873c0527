import type { EventSummary } from '../../shared/api.js';
import { keepSearch } from '../address.js';
import { searchEvents } from '../api.js';
import { h } from '../dom.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { getEventDetailsTool, saveEventTool } from '../tools/event-tools.js';
import { failureAlert, pageHeading } from '../views/blocks.js';
import { eventCard } from '../views/event-views.js';
import { filterChips, knownFilters, readFilters, searchForm, type Filters } from '../views/search-form.js';

export async function eventsPage(signal: AbortSignal): Promise<Page> {
  const form = searchForm(search);
  const status = h('p', { role: 'status', tabindex: -1 });
  const chips = h('div', { class: 'chips' });
  const problem = h('div');
  const results = h('div');
  let shown: EventSummary[] = [];
  let latestSearch = 0;

  async function search(filters: Filters): Promise<object> {
    const thisSearch = ++latestSearch;
    form.show(filters);
    const result = await searchEvents(filters);
    // A slow answer must not replace a newer one, or change the address of another page.
    if (thisSearch === latestSearch && !signal.aborted) {
      problem.replaceChildren(...(result.ok ? [] : [failureAlert(result)]));
      if (result.ok) {
        showFilters(filters);
        showEvents(result.events);
      }
    }
    return result.ok ? { ok: true, count: result.count, filters, events: result.events } : result;
  }

  function showFilters(filters: Filters): void {
    chips.replaceChildren(
      ...filterChips(filters, (name) => {
        const { [name]: _removed, ...rest } = filters;
        status.focus();
        return search(rest);
      }),
    );
    keepSearch(new URLSearchParams(filters).toString());
  }

  function showEvents(events: EventSummary[]): void {
    shown = events;
    status.textContent = text.search.found(events.length);
    results.replaceChildren(
      events.length > 0
        ? h('ul', { class: 'event-grid' }, ...events.map((event) => eventCard(event)))
        : h('p', { class: 'empty' }, text.search.nothing),
    );
  }

  function refreshCard(fresh: EventSummary): void {
    const old = shown.find(({ id }) => id === fresh.id);
    if (old && (old.seatsLeft !== fresh.seatsLeft || old.status !== fresh.status)) {
      showEvents(shown.map((event) => (event === old ? fresh : event)));
    }
  }

  const asked = readFilters(new URLSearchParams(location.search));
  const known = knownFilters(asked);
  await search(known);
  if (Object.keys(known).length < Object.keys(asked).length)
    problem.append(h('p', { class: 'notice' }, text.search.badAddress));
  return {
    title: text.search.title,
    content: h(
      'div',
      {},
      pageHeading(text.search.title),
      h('p', { class: 'lead' }, text.search.lead),
      ...form.elements,
      problem,
      h('div', { class: 'result-bar' }, status, chips),
      results,
    ),
    tools: [getEventDetailsTool({ onRead: refreshCard }), saveEventTool({})],
  };
}
