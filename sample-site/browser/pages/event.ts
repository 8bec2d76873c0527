import type { EventDetails } from '../../shared/api.js';
import { listAddress } from '../address.js';
import { getEvent } from '../api.js';
import { button, h } from '../dom.js';
import type { Page } from '../router.js';
import { save, unsave } from '../saving.js';
import { text } from '../text/index.js';
import { getEventDetailsTool, saveEventTool } from '../tools/event-tools.js';
import { backLink, pageHeading } from '../views/blocks.js';
import { eventFacts, eventTags, seatNotice } from '../views/event-views.js';
import { problemPage } from './problem.js';

export async function eventPage(eventId: string): Promise<Page> {
  const loaded = await getEvent(eventId);
  if (!loaded.ok) return problemPage(loaded);
  const { title, description } = loaded.event;

  let saved = false;
  const summary = h('div');
  const saveButton = button({}, '', () =>
    saved ? unsave(eventId, title, showSaved) : save(eventId, showSaved),
  );

  function showSaved(isSaved: boolean): void {
    saved = isSaved;
    saveButton.textContent = saved ? text.saving.remove : text.saving.save;
  }

  function showEvent(event: EventDetails): void {
    summary.replaceChildren(...eventFacts(event), nextStep(event));
    showSaved(event.saved);
  }

  showEvent(loaded.event);
  return {
    title,
    content: h(
      'div',
      {},
      backLink(listAddress(), text.backToList),
      pageHeading(title),
      eventTags(loaded.event),
      h(
        'div',
        { class: 'columns' },
        h('section', { class: 'card about' }, h('h2', {}, text.event.about), h('p', {}, description)),
        h('section', { class: 'card summary', 'aria-label': text.event.facts }, summary, saveButton),
      ),
    ),
    tools: [
      getEventDetailsTool({ pageEventId: eventId, onRead: showEvent }),
      saveEventTool({ pageEventId: eventId, onChange: showSaved }),
    ],
  };
}

function nextStep({ id, status, registered }: EventDetails): HTMLElement {
  if (registered) return seatNotice();
  return status === 'open'
    ? h('a', { class: 'button primary', href: `/events/${id}/register` }, text.event.register)
    : h('p', { class: 'notice' }, text.event.unavailable[status]);
}
