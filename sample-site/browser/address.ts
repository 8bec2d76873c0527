import { requireElement } from './dom.js';

const LAST_SEARCH = 'last-search';

/** Puts a search in the address, so that it can be shared and is there after Back or a reload. */
export function keepSearch(query: string): void {
  sessionStorage.setItem(LAST_SEARCH, query);
  const current = new URLSearchParams(location.search);
  current.delete('lang');
  if (query !== current.toString()) history.replaceState(null, '', query ? `?${query}` : location.pathname);
  updateLanguageSwitch();
}

/** The list as this tab last showed it. */
export function listAddress(): string {
  const query = sessionStorage.getItem(LAST_SEARCH);
  return query ? `/events?${query}` : '/events';
}

/** The switch leads to the same address in the other language. */
export function updateLanguageSwitch(): void {
  const link = requireElement('.language-switch');
  const query = new URLSearchParams(location.search);
  query.set('lang', link.lang);
  link.setAttribute('href', `?${query.toString()}`);
}
