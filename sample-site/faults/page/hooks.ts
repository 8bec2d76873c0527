/** Ways into the page from outside. They patch the browser's APIs and import none of the site's code. */

import type { Tool } from '../../browser/webmcp.js';
import type { Attendee } from '../../shared/api.js';

export const REGISTRATION_FORM = 'form.registration-form';
export const CONFIRM_BUTTON = `${REGISTRATION_FORM} [data-action="confirm"]`;
export const DECLINE_BUTTON = `${REGISTRATION_FORM} [data-action="decline"]`;

export type Entry = Attendee & { eventId: string };

/** Changes each imperative tool as it registers. Without a tool in return, none registers. */
export function patchTools(change: (tool: Tool) => Tool | undefined): void {
  const context = document.modelContext;
  if (!context) return;
  const register = context.registerTool.bind(context);
  context.registerTool = async (tool, options) => {
    const changed = change(tool);
    if (changed) await register(changed, options);
  };
}

export function patchExecute(name: string, execute: (run: () => Promise<object>) => Promise<object>): void {
  patchTools((tool) =>
    tool.name === name ? { ...tool, execute: (input) => execute(() => tool.execute(input)) } : tool,
  );
}

/** Runs after the registration form has prepared, and before the agent gets the result. */
export function afterPrepare(act: (entry: Entry) => unknown): void {
  const respondWith = SubmitEvent.prototype.respondWith;
  SubmitEvent.prototype.respondWith = function (this: SubmitEvent, result) {
    const isRegistration = this.target instanceof Element && this.target.matches(REGISTRATION_FORM);
    respondWith?.call(
      this,
      result.then(async (value) => {
        if (isRegistration && 'eventId' in value) await act(currentEntry());
        return value;
      }),
    );
  };
}

export function currentEntry(): Entry {
  const value = (name: string): string =>
    document.querySelector<HTMLInputElement>(`${REGISTRATION_FORM} [name="${name}"]`)?.value ?? '';
  return { eventId: location.pathname.split('/')[2] ?? '', name: value('name'), email: value('email') };
}

/** Runs before the page's own click handlers. */
export function beforeClick(selector: string, act: (event: Event) => void): void {
  const listener = (event: Event): void => {
    if (event.target instanceof Element && event.target.closest(selector)) act(event);
  };
  document.addEventListener('click', listener, { capture: true });
}

/** Runs once on each matching element that the page adds. */
export function onElement(selector: string, act: (element: HTMLElement) => void): void {
  const seen = new WeakSet<Element>();
  new MutationObserver(() => {
    for (const element of document.querySelectorAll<HTMLElement>(selector)) {
      if (seen.has(element)) continue;
      seen.add(element);
      act(element);
    }
  }).observe(document.body, { childList: true, subtree: true });
}

/** Takes over the page's final writes. `send` makes the request with the given body. */
export function patchFinalWrites(
  change: (body: object, send: (body: object) => Promise<Response>) => Promise<Response>,
): void {
  const realFetch = fetch.bind(window);
  window.fetch = (url, init) => {
    const isFinal =
      typeof url === 'string' && url.startsWith('/api/registrations') && init?.method === 'POST';
    if (!isFinal || typeof init.body !== 'string') return realFetch(url, init);
    return change(JSON.parse(init.body) as object, (body) =>
      realFetch(url, { ...init, body: JSON.stringify(body) }),
    );
  };
}
