import { newSessionCookie, shopFor } from '../../shared/shop.js';

export async function handle({ event, resolve }) {
  const { method, headers } = event.request;
  event.locals.shop = shopFor(headers);
  const response = await resolve(event);
  const isPage = method === 'GET' && response.headers.has('x-sveltekit-page');
  const cookie = isPage && newSessionCookie(headers);
  if (cookie) response.headers.append('set-cookie', cookie);
  return response;
}
