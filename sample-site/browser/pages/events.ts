import type { EventSummary } from '../../shared/api.js';
import { searchEvents } from '../api.js';
import { h } from '../dom.js';
import type { Page } from '../router.js';
import { text } from '../text/index.js';
import { getEventDetailsTool, saveEventTool } from '../tools/event-tools.js';
import { failureAlert, pageHeading } from '../views/blocks.js';
import { eventCard } from '../views/event-views.js';
import { filterChips, readFilters, searchForm, type Filters } from '../views/search-form.js';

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
        form.clearField(name);
        status.focus();
        return search(rest);
      }),
    );
    keepInAddress(filters);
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

  await search(readFilters(new URLSearchParams(location.search)));
  return {
    title: text.search.title,
    content: h(
      'div',
      {},
      pageHeading(text.search.title),
      h('p', { class: 'lead' }, text.search.lead),
      form.element,
      problem,
      h('div', { class: 'result-bar' }, status, chips),
      results,
    ),
    tools: [getEventDetailsTool({ onRead: refreshCard }), saveEventTool({})],
  };
}

/** So that a search can be shared, and is still there after the Back button. */
function keepInAddress(filters: Filters): void {
  const query = new URLSearchParams(filters).toString();
  const current = new URLSearchParams(readFilters(new URLSearchParams(location.search))).toString();
  if (query !== current) history.replaceState(null, '', query ? `?${query}` : location.pathname);
}
