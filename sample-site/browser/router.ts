import { matchRoute, type Route } from '../shared/routes.js';
import { updateLanguageSwitch } from './address.js';
import { h, requireElement } from './dom.js';
import { text } from './text/index.js';
import { clearToast } from './views/toast.js';
import { offerTools, type Tool } from './webmcp.js';

export interface Page {
  title: string;
  content: HTMLElement;
  /** The imperative tools of this page. A form tool comes and goes with its form. */
  tools: Tool[];
}

/** `signal` aborts when the visitor leaves the page. */
type LoadPage = (route: Route, signal: AbortSignal) => Promise<Page>;

export async function startRouter(loadPage: LoadPage): Promise<void> {
  const main = requireElement('main');
  let visit = new AbortController();
  let shownPath = '';

  async function show({ moveFocus }: { moveFocus: boolean }): Promise<void> {
    // The old page's tools go first, so an agent is never offered one that no longer applies.
    visit.abort();
    visit = new AbortController();
    const { signal } = visit;
    shownPath = location.pathname;
    clearToast();
    main.replaceChildren(h('p', { class: 'loading' }, text.loading));

    const route = matchRoute(location.pathname);
    markSection(route);
    updateLanguageSwitch();
    const page = await loadPage(route, signal);
    if (signal.aborted) return;

    document.title = `${page.title} · Lantern`;
    main.replaceChildren(page.content);
    offerTools(page.tools, signal);
    // Without a page load, this is what tells a screen reader that the page has changed.
    if (moveFocus) main.querySelector('h1')?.focus({ preventScroll: true });
  }

  document.addEventListener('click', (event) => {
    const link = routedLink(event);
    if (!link) return;
    event.preventDefault();
    if (link.href !== location.href) history.pushState(null, '', link.href);
    scrollTo(0, 0);
    void show({ moveFocus: true });
  });
  addEventListener('popstate', () => {
    // Following the skip link also fires this event.
    if (location.pathname !== shownPath || !location.hash) void show({ moveFocus: true });
  });

  await show({ moveFocus: false });
}

/** The clicked link, unless the browser should follow it: a new tab, an anchor, another site or language. */
function routedLink(event: MouseEvent): HTMLAnchorElement | undefined {
  if (event.button !== 0 || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey)
    return undefined;
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  return link?.origin === location.origin && !link.hash && !link.hreflang && !link.target ? link : undefined;
}

function markSection(route: Route): void {
  const section = 'eventId' in route ? '/events' : `/${route.page}`;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('.site-header nav a')) {
    if (link.pathname !== section) link.removeAttribute('aria-current');
    else link.setAttribute('aria-current', 'eventId' in route ? 'true' : 'page');
  }
}
