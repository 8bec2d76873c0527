import type { EventSummary } from '../../shared/api.js';
import { listSaved } from '../api.js';
import { button, h } from '../dom.js';
import type { Page } from '../router.js';
import { unsave } from '../saving.js';
import { text } from '../text/index.js';
import { emptyState, pageHeading } from '../views/blocks.js';
import { eventCard } from '../views/event-views.js';
import { problemPage } from './problem.js';

export async function savedPage(): Promise<Page> {
  const loaded = await listSaved();
  if (!loaded.ok) return problemPage(loaded);

  const heading = pageHeading(text.saving.title);
  const list = h('div');
  let events = loaded.events;

  function show(): void {
    list.replaceChildren(
      events.length > 0
        ? h('ul', { class: 'event-grid' }, ...events.map((event) => eventCard(event, removeButton(event))))
        : emptyState(text.saving.nothing),
    );
  }

  function removeButton({ id, title }: EventSummary): HTMLElement {
    return button({ 'aria-label': `${text.saving.remove}: ${title}` }, text.saving.remove, () =>
      unsave(id, title, () => {
        events = events.filter((event) => event.id !== id);
        show();
        heading.focus();
      }),
    );
  }

  show();
  return { title: text.saving.title, content: h('div', {}, heading, list), tools: [] };
}
